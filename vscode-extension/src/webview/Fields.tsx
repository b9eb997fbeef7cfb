import { type Draft, mainField } from "../dryRun/draft";
import type { Form } from "../dryRun/messages";
import { legalBases } from "./catalog.json";
import { Group, Line, Lines, Rows } from "./controls";
import { Evidence } from "./Evidence";

export interface FieldProps {
  form: Form;
  edit: (draft: Partial<Draft>, what?: string) => void;
}

/** Only the fields that the stack reads. */
export function Fields({ form, needs, edit }: FieldProps & { needs: string[] }) {
  const { draft } = form;
  const text = (field: "input" | "output", label: string, placeholder: string) => (
    <div class={field === mainField(needs) ? "field main" : "field"}>
      <label for={field}>{label}</label>
      <Lines
        kind="judged"
        id={field}
        placeholder={placeholder}
        value={draft[field]}
        set={(value) => edit({ [field]: value })}
      />
    </div>
  );
  return (
    <div class="fields">
      {needs.includes("input") && text("input", "Input", "What the model is sent")}
      {needs.includes("output") && text("output", "Candidate", "What the model might answer")}
      {needs.includes("confidence") && <Confidence form={form} edit={edit} />}
      {needs.includes("evidence") && <Evidence form={form} edit={edit} />}
      {needs.includes("samples") && (
        <Group title="Samples" hint="other outputs for the same input">
          <Rows noun="sample" rows={draft.samples} blank="" set={(samples, what) => edit({ samples }, what)}>
            {(row, set, index) => <Lines label={`Text of sample ${index + 1}`} value={row} set={set} />}
          </Rows>
        </Group>
      )}
      {needs.includes("accesses") && <Accesses form={form} edit={edit} />}
      {needs.includes("retries") && <Retries form={form} edit={edit} hasConfidence={needs.includes("confidence")} />}
    </div>
  );
}

function Confidence({ form: { draft }, edit }: FieldProps) {
  const set = (confidence: string) => edit({ confidence });
  return (
    <Group title="Confidence" hint="if empty, the one that the candidate states">
      <div class="row confidence">
        <Line
          label="Confidence, from 0 to 1"
          placeholder="0 to 1"
          inputMode="decimal"
          value={draft.confidence}
          set={set}
        />
        <input
          type="range"
          aria-label="Confidence slider"
          min={0}
          max={1}
          step={0.01}
          value={Number(draft.confidence.replace(",", ".")) || 0}
          onInput={(event) => set(event.currentTarget.value)}
        />
      </div>
    </Group>
  );
}

function Retries({ form: { draft }, edit, hasConfidence }: FieldProps & { hasConfidence: boolean }) {
  const blank = { text: "", confidence: "" };
  return (
    <Group title="Retries" hint="what the model answers when asked again">
      <Rows noun="retry" rows={draft.retries} blank={blank} set={(retries, what) => edit({ retries }, what)}>
        {(row, set, index) => (
          <>
            <Lines
              kind="judged"
              label={`Text of retry ${index + 1}`}
              value={row.text}
              set={(text) => set({ ...row, text })}
            />
            {hasConfidence && (
              <Line
                label={`Own confidence of retry ${index + 1}`}
                placeholder="Confidence"
                inputMode="decimal"
                value={row.confidence}
                set={(confidence) => set({ ...row, confidence })}
              />
            )}
          </>
        )}
      </Rows>
    </Group>
  );
}

function Accesses({ form, edit }: FieldProps) {
  const { nothingWasRead } = form.draft;
  const choice = (
    <label class="choice">
      <input type="checkbox" checked={nothingWasRead} onChange={() => edit({ nothingWasRead: !nothingWasRead })} />
      No data was read
    </label>
  );
  return (
    <Group title="Accesses" hint={choice}>
      {!nothingWasRead && <AccessRows form={form} edit={edit} />}
    </Group>
  );
}

function AccessRows({ form: { draft }, edit }: FieldProps) {
  return (
    <>
      <Rows
        noun="access"
        rows={draft.accesses}
        blank={{ resource: "", basis: "" }}
        set={(accesses, what) => edit({ accesses }, what)}
      >
        {(row, set, index) => (
          <>
            <Line
              label={`Resource ${index + 1}`}
              placeholder="Resource"
              value={row.resource}
              set={(resource) => set({ ...row, resource })}
            />
            <Line
              label={`Legal basis ${index + 1}`}
              placeholder="Legal basis"
              list="bases"
              value={row.basis}
              set={(basis) => set({ ...row, basis })}
            />
          </>
        )}
      </Rows>
      <datalist id="bases">
        {legalBases.map((basis) => (
          <option value={basis} />
        ))}
      </datalist>
    </>
  );
}
