import { defaultSource, type Draft } from "../dryRun/draft";
import { Group, Line, Lines, Rows } from "./controls";
import type { FieldProps } from "./Fields";
import { post } from "./host";

const ORIGINS: [Draft["evidenceFrom"], string][] = [
  ["chunks", "Typed here"],
  ["path", "File or folder"],
  ["nothing", "Nothing retrieved"],
];

export function Evidence({ form, edit }: FieldProps) {
  const { evidenceFrom, chunks, evidencePath } = form.draft;
  const choices = ORIGINS.map(([origin, label]) => (
    <label class="choice">
      <input
        type="radio"
        name="evidence"
        checked={origin === evidenceFrom}
        onChange={() => edit({ evidenceFrom: origin })}
      />
      {label}
    </label>
  ));
  return (
    <Group title="Evidence" hint={choices}>
      {evidenceFrom === "chunks" && (
        <Rows
          noun="chunk"
          rows={chunks}
          blank={{ source: "", text: "" }}
          set={(rows, what) => edit({ chunks: rows }, what)}
        >
          {(row, set, index) => (
            <div class="chunk">
              <Lines
                kind="name"
                label={`Source ${index + 1}`}
                placeholder={defaultSource(index)}
                value={row.source}
                set={(source) => set({ text: row.text, source })}
              />
              <Lines
                label={`Chunk ${index + 1}`}
                placeholder="What was retrieved"
                value={row.text}
                set={(text) => set({ ...row, text })}
              />
              {row.document && <span class="hint document">A part of {row.document}</span>}
            </div>
          )}
        </Rows>
      )}
      {evidenceFrom === "path" && (
        <div class="row">
          <Line
            label="Evidence path"
            placeholder="Relative to the .axon file"
            value={evidencePath}
            set={(path) => edit({ evidencePath: path })}
          />
          <button onClick={() => post({ type: "browse", form, folder: false })}>File…</button>
          <button onClick={() => post({ type: "browse", form, folder: true })}>Folder…</button>
        </div>
      )}
    </Group>
  );
}
