import { type Draft, EMPTY_DRAFT, mainField } from "../dryRun/draft";
import type { Form, Report, ToPage } from "../dryRun/messages";
import type { Selection } from "../server/protocol";

export interface State {
  form?: Form;
  report?: Report;
  /** The revision of the form that the report is about. */
  reported?: number;
  /** The fields on show. They stay while an anchor is half typed and its stack has no needs. */
  needs: string[];
  /** A selected text, until a report says which field it belongs in. */
  incoming?: string;
  /** Counts the times that the panel was opened, each of which moves the focus to the text. */
  openings: number;
}

export type Action = ToPage | { type: "edit"; draft: Partial<Draft> } | { type: "select"; selection: Selection };

export function reduce(state: State, action: Action): State {
  const { form } = state;
  if (action.type === "open") {
    const isSameFile = action.uri === form?.uri;
    const selection = action.selection ?? (isSameFile ? form.selection : undefined);
    const opened = {
      uri: action.uri,
      selection,
      draft: form?.draft ?? EMPTY_DRAFT,
      revision: (form?.revision ?? 0) + 1,
    };
    const report = isSameFile ? state.report : undefined;
    return { ...state, form: opened, report, incoming: action.text, openings: state.openings + 1 };
  }
  if (!form) return state;
  const change = (changes: Partial<Form>) => ({ ...form, ...changes, revision: form.revision + 1 });
  const edit = (draft: Partial<Draft>) => change({ draft: { ...form.draft, ...draft } });
  switch (action.type) {
    case "edit":
      return { ...state, form: edit(action.draft) };
    case "evidencePath":
      return { ...state, form: edit({ evidencePath: action.path }) };
    case "select":
      return { ...state, form: change({ selection: action.selection }) };
    case "report": {
      const { report, revision } = action;
      const shown = { ...state, report, reported: revision, needs: report.needs.length ? report.needs : state.needs };
      if (revision !== form.revision) return shown;
      if (!form.selection && report.selection) return { ...shown, form: change({ selection: report.selection }) };
      if (state.incoming === undefined) return shown;
      return { ...shown, incoming: undefined, form: edit({ [mainField(report.needs)]: state.incoming }) };
    }
  }
}
