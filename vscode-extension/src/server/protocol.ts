// What the server's commands take and give.
import type { Range } from "vscode-languageclient";

export type Selection = { anchors: string[] } | { run: string; persona?: string; run_index?: number };
export type Case = Selection & Record<string, unknown>;

export interface Target {
  kind: "anchor" | "run" | "import";
  label: string;
  selection: Selection;
  range: Range;
}

export type Status = "passed" | "violated" | "unsatisfiable" | "skipped";

/** Offsets count code points. An empty span is on no particular words. */
export interface Span {
  start: number;
  end: number;
}

export interface Moment {
  anchor: string;
  attempt: number;
  phase: "input" | "output";
}

export interface Check extends Moment {
  rule: string;
  status: Status;
  findings: (Span & { message: string })[];
  support?: (Span & { chunks: string[] })[];
  note?: string;
  /** An index into the preview's `texts`. */
  text: number;
}

export interface AuditRow extends Moment {
  sequence: number;
  verdict: Status;
  hash: string;
}

export interface Result {
  outcome: "accepted" | "handled" | "unknown_response" | "fallback" | "raised";
  target: string | null;
  text: string | null;
  anchor: string | null;
  checks: Check[];
  audit: AuditRow[];
  notes?: string[];
}

export interface Preview {
  stack: string[];
  needs: string[];
  refusal?: string;
  result?: Result;
  texts?: string[];
}

export interface SavedCase {
  name: string;
  line: number;
  group: string;
}

export interface CaseVerdict extends SavedCase {
  uri: string;
  index: number;
  status: "passed" | "failed" | "refused";
  expected: string;
  actual: string;
}

export interface CaseFile<Row> {
  errors: { uri: string; message: string; line: number }[];
  cases: Row[];
}

/** By name after `axon.internal.`. Each also takes the program's `uri`. */
export interface Commands {
  targets(argument: object): Target[];
  preview(argument: { case: Case }): Preview;
  saveCase(argument: { case: Case }): { uri: string; line: number; onDisk: boolean };
  listCases(argument: object): CaseFile<SavedCase>;
  runCases(argument: { indexes?: number[] }): CaseFile<CaseVerdict>;
}
