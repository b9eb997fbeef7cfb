// What the server's commands take and give.
import type { Range } from "vscode-languageclient";

export type Selection = { anchors: string[]; persona?: string } | { run: string; persona?: string; run_index?: number };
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
  /** What was judged, as in `the output, retry 1`. */
  moment: string;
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
  text: string | null;
  checks: Check[];
  audit: AuditRow[];
  notes?: string[];
}

/** A verdict in words. The headline is `outcome`, `target` and `cause`, with nothing between them. */
export interface Wording {
  outcome: string;
  target: string;
  cause: string;
  tone: "good" | "mixed" | "bad";
  consequence: string;
}

export interface Expectation {
  label: string;
  expect: unknown;
}

export interface Preview {
  stack: string[];
  needs: string[];
  /** The host file that judges this program. */
  host?: string;
  refusal?: string;
  /** The refusal is for want of a host file. */
  lacksHost?: boolean;
  result?: Result;
  texts?: string[];
  verdict?: Wording;
  /** What the case could be saved as expecting. The first is what it gets now. */
  expectations?: Expectation[];
}

export interface Named {
  name: string;
  uri: string | null;
  line: number | null;
  fault: string | null;
}

export interface Guard {
  kind: "run" | "endpoint";
  label: string;
  summary: string;
  line: number;
  isGuarded: boolean;
  anchors: Named[];
}

export interface FileGuards {
  uri: string;
  guards: Guard[];
  unstarted: Named[];
  doubt: string | null;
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

/** All are absolute paths. With no `python`, the server's own runs the file. */
export interface Host {
  folder: string;
  file: string;
  python?: string;
}

export interface LogSource {
  log: string;
  /** As on the command line. */
  options: string;
}

export interface LineCase {
  input?: string;
  output?: string;
  confidence?: number;
  evidence?: string | { id: string; source: string; text: string }[];
  samples?: string[];
  accesses?: { resource: string; legal_basis: string | null }[];
  retries?: LineCase[];
}

export interface LogLine {
  case: LineCase;
  /** What the form cannot hold of the line. */
  note?: string;
}

/** By name after `axon.internal.`. Each but `guards` also takes the program's `uri`. */
export interface Commands {
  targets(argument: object): Target[];
  preview(argument: {
    case: Case;
    bookmark?: unknown;
    also?: string[];
  }): Preview & { selection?: Selection; bookmark?: unknown };
  guards(argument: object): { files: FileGuards[]; note: string };
  saveCase(argument: { case: Case }): { uri: string; line: number; onDisk: boolean };
  listCases(argument: object): CaseFile<SavedCase>;
  runCases(argument: { indexes?: number[] }): CaseFile<CaseVerdict>;
  hostChoices(argument: object): { folder: string; files: string[]; pythons: string[] };
  replay(argument: LogSource & { selection: Selection }): { page: string };
  logLine(argument: LogSource & { selection: Selection; line: number }): LogLine;
}
