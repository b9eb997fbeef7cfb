import { type Draft, EMPTY_DRAFT, mainField } from "../dryRun/draft";
import type { Change, Form, Report, ToPage } from "../dryRun/messages";
import type { Selection } from "../server/protocol";

const MOST_UNDONE = 20;

export interface State {
  form?: Form;
  report?: Report;
  /** The revision of the form that the report is about. */
  reported?: number;
  /** A new verdict is long in coming, as from a host file that hangs, so the last one must not pass for it. */
  isSlow?: boolean;
  /** The fields on show. They stay while an anchor is half typed and its stack has no needs. */
  needs: string[];
  /** A selected text, until a report says which field it belongs in. */
  incoming?: string;
  /** Counts the times that the panel was opened, each of which moves the focus to the text. */
  openings: number;
  /** Whether nothing has been typed since the last change that can be undone, so that Ctrl+Z means that one. */
  isUndoNext?: boolean;
}

export type Action =
  | ToPage
  /** With `what`, as in `removing chunk 2`, it takes something away and can be undone. */
  | { type: "edit"; draft: Partial<Draft>; what?: string }
  | { type: "select"; selection: Selection }
  | { type: "undo" | "redo" };

export function reduce(state: State, action: Action): State {
  const { form } = state;
  if (action.type === "restore") return { ...state, form: action.form };
  if (action.type === "open") {
    const isSameFile = action.uri === form?.uri;
    const selection = action.selection ?? (isSameFile ? form.selection : undefined);
    const blank = { draft: EMPTY_DRAFT, undo: [], redo: [], revision: 0, uri: action.uri };
    const opened = changed(form ?? blank, { uri: action.uri, selection });
    const report = isSameFile ? state.report : undefined;
    const shown = { ...state, form: opened, report, incoming: action.text, openings: state.openings + 1 };
    return action.line ? edited(shown, opened, action.line.draft, `opening line ${action.line.number}`) : shown;
  }
  if (!form) return state;
  switch (action.type) {
    case "edit":
      return edited(state, form, action.draft, action.what);
    case "evidencePath":
      return edited(state, form, { evidencePath: action.path });
    case "slow":
      return { ...state, isSlow: true };
    case "moved":
      return { ...state, form: changed(form, { uri: action.uri }) };
    case "select":
      return { ...state, form: changed(form, { selection: action.selection }) };
    case "undo":
    case "redo":
      return { ...state, form: reversed(form, action.type), isUndoNext: false };
    case "report":
      return reported(state, form, action.report, action.revision);
  }
}

function changed(form: Form, changes: Partial<Form>): Form {
  return { ...form, ...changes, revision: form.revision + 1 };
}

function edited(state: State, form: Form, fields: Partial<Draft>, what?: string): State {
  const draft = { ...form.draft, ...fields };
  const history = what ? { undo: [...form.undo, before(form, { what, fields })].slice(-MOST_UNDONE), redo: [] } : {};
  return { ...state, form: changed(form, { draft, ...history }), isUndoNext: what !== undefined };
}

/** It swaps the fields, so whatever was typed in them since comes back with the opposite step. */
function reversed(form: Form, step: "undo" | "redo"): Form {
  const change = form[step].at(-1);
  if (!change) return form;
  const opposite = step === "undo" ? "redo" : "undo";
  const history = { [step]: form[step].slice(0, -1), [opposite]: [...form[opposite], before(form, change)] };
  return changed(form, { draft: { ...form.draft, ...change.fields }, ...history });
}

function before(form: Form, { what, fields }: Change): Change {
  return { what, fields: Object.fromEntries(Object.entries(form.draft).filter(([name]) => name in fields)) };
}

function reported(state: State, form: Form, report: Report, revision: number): State {
  const needs = report.needs.length ? report.needs : state.needs;
  const shown = { ...state, report, reported: revision, needs, isSlow: false };
  if (revision !== form.revision) return shown;
  if (report.selection && JSON.stringify(report.selection) !== JSON.stringify(form.selection))
    return { ...shown, form: changed(form, { selection: report.selection }) };
  if (state.incoming === undefined) return shown;
  const field = mainField(needs);
  const isLoss = ![state.incoming, ""].includes(form.draft[field]);
  const what = isLoss ? `replacing the ${field === "input" ? "input" : "candidate"}` : undefined;
  return edited({ ...shown, incoming: undefined }, form, { [field]: state.incoming }, what);
}
