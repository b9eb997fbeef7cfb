import type { Case, Selection } from "../server/protocol";

/** The panel's form as typed. It keeps the fields that the present stack does not read, for when another does. */
export interface Draft {
  input: string;
  output: string;
  confidence: string;
  evidenceFrom: "chunks" | "path" | "nothing";
  /** A chunk from a log may be a part of a `document`, whose name a citation can give too. */
  chunks: { source: string; text: string; document?: string }[];
  evidencePath: string;
  samples: string[];
  accesses: { resource: string; basis: string }[];
  /** Unlike no rows, which is accesses not given. */
  nothingWasRead: boolean;
  retries: { text: string; confidence: string }[];
  /** The fields that a log's line gave, which count whether or not the stack needs them. */
  alsoShown: string[];
}

export const EMPTY_DRAFT: Draft = {
  input: "",
  output: "",
  confidence: "",
  evidenceFrom: "chunks",
  chunks: [{ source: "", text: "" }],
  evidencePath: "",
  samples: [""],
  accesses: [{ resource: "", basis: "" }],
  nothingWasRead: false,
  retries: [],
  alsoShown: [],
};

/** The text that a stack is mainly about. */
export function mainField(needs: string[]): "input" | "output" {
  return needs.includes("input") && !needs.includes("output") ? "input" : "output";
}

/** The case with those fields that the stack `needs` and that are filled in. */
export function toCase(selection: Selection, draft: Draft, needs: string[]): Case {
  const fields = {
    input: draft.input || undefined,
    output: draft.output || undefined,
    confidence: confidence(draft.confidence),
    evidence: evidence(draft),
    samples: unlessEmpty(draft.samples.filter(Boolean)),
    accesses: draft.nothingWasRead ? [] : unlessEmpty(accesses(draft)),
    retries: unlessEmpty(draft.retries.filter(({ text }) => text).map((each) => retry(each, needs))),
  };
  const given = Object.entries(fields).filter(([key, value]) => needs.includes(key) && value !== undefined);
  return { ...selection, ...Object.fromEntries(given) };
}

/** What is no number goes as typed, for the server to refuse in its own words. */
function confidence(written: string): number | string | undefined {
  const typed = written.trim();
  if (!typed) return undefined;
  return /^-?(\d+[.,]?\d*|[.,]\d+)$/.test(typed) ? Number(typed.replace(",", ".")) : typed;
}

function accesses(draft: Draft): object[] {
  return draft.accesses
    .map(({ resource, basis }) => ({ resource: resource.trim(), legal_basis: basis.trim() || undefined }))
    .filter((access) => access.resource || access.legal_basis);
}

function retry(typed: Draft["retries"][number], needs: string[]): unknown {
  const own = needs.includes("confidence") ? confidence(typed.confidence) : undefined;
  return own === undefined ? typed.text : { output: typed.text, confidence: own };
}

function evidence(draft: Draft): unknown {
  if (draft.evidenceFrom === "nothing") return [];
  if (draft.evidenceFrom === "path") return draft.evidencePath.trim() || undefined;
  const named = draft.chunks.map(({ source, text, document }, index) => ({
    id: source.trim() || defaultSource(index),
    ...(document && { source: document }),
    text,
  }));
  return unlessEmpty(named.filter((chunk) => chunk.text.trim()));
}

export function defaultSource(index: number): string {
  return `source${index + 1}`;
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length ? items : undefined;
}
