// What passes between the extension and the panel's page.
import type { Remedy } from "../problem";
import type { Preview, Selection, Target } from "../server/protocol";
import type { Draft } from "./draft";

/** A step that took something away, and what the fields held on its other side. */
export interface Change {
  what: string;
  fields: Partial<Draft>;
}

/** All that the user chose or typed. */
export interface Form {
  uri: string;
  selection?: Selection;
  draft: Draft;
  undo: Change[];
  redo: Change[];
  /** Counts the changes, so that a report can say which form it is about. */
  revision: number;
}

/** With neither a result nor a refusal, there is no text to judge yet. */
export interface Report extends Preview {
  file: string;
  targets: Target[];
  selection?: Selection;
  remedies?: Remedy[];
}

/** What the form is opened with: a selected text, or a line of a log in place of all that it holds. */
export interface Opening {
  text?: string;
  line?: { number: number; draft: Draft };
}

export type ToPage =
  | ({ type: "open"; uri: string; selection?: Selection } & Opening)
  | { type: "restore"; form: Form }
  | { type: "slow" }
  | { type: "moved"; uri: string }
  | { type: "report"; report: Report; revision: number }
  | { type: "evidencePath"; path: string };

export type FromPage =
  | { type: "ready" }
  | { type: "change" | "copy" | "useHost" | "turnOffHost"; form: Form }
  | { type: "save"; form: Form; asksForVerdict: boolean }
  | { type: "browse"; form: Form; folder: boolean }
  | { type: "remedy"; remedy: Remedy };
