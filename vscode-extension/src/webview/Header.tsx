import type { Form, Report } from "../dryRun/messages";
import type { Selection, Target } from "../server/protocol";
import { post } from "./host";

const GROUPS: [Target["kind"], string][] = [
  ["anchor", "Anchors"],
  ["import", "Imported anchors"],
  ["run", "Runs"],
];

export function Header({
  form,
  report,
  select,
}: {
  form: Form;
  report?: Report;
  select: (selection: Selection) => void;
}) {
  const targets = report?.targets ?? [];
  const chosen = JSON.stringify(form.selection);
  const isListed = targets.some((target) => JSON.stringify(target.selection) === chosen);
  const hasVerdict = report?.result !== undefined;
  return (
    <header>
      <div class="field">
        <label for="target">Anchor or run</label>
        <select
          id="target"
          value={chosen}
          onChange={(event) => select(JSON.parse(event.currentTarget.value) as Selection)}
        >
          {form.selection && !isListed && <option value={chosen}>{nameOf(form.selection)}</option>}
          {GROUPS.filter(([kind]) => targets.some((target) => target.kind === kind)).map(([kind, label]) => (
            <optgroup key={kind} label={label}>
              {targets
                .filter((target) => target.kind === kind)
                .map((target) => (
                  <option value={JSON.stringify(target.selection)}>{labelOf(target)}</option>
                ))}
            </optgroup>
          ))}
        </select>
      </div>
      <div class="buttons">
        <button
          class="primary"
          disabled={!hasVerdict}
          onClick={() => post({ type: "save", form, asksForVerdict: false })}
        >
          Save as case
        </button>
        <button disabled={!hasVerdict} onClick={() => post({ type: "save", form, asksForVerdict: true })}>
          Save with another verdict…
        </button>
        <button disabled={!hasVerdict} onClick={() => post({ type: "copy", form })}>
          Copy as command
        </button>
      </div>
      {report?.host && (
        <p class="hint host" title={report.host}>
          Judged with the host file <code>{report.host.split(/[/\\]/).at(-1)}</code>{" "}
          <button class="link" onClick={() => post({ type: "turnOffHost", form })}>
            Turn off
          </button>
        </p>
      )}
    </header>
  );
}

function labelOf({ label, selection }: Target): string {
  return "anchors" in selection && selection.persona ? `${label} as ${selection.persona}` : label;
}

function nameOf(selection: Selection): string {
  return "run" in selection ? `run ${selection.run}` : selection.anchors.join(", ");
}
