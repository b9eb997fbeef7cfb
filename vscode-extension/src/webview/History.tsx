import { EMPTY_DRAFT } from "../dryRun/draft";
import type { Form } from "../dryRun/messages";
import type { Action } from "./state";

export function History({ form, dispatch }: { form: Form; dispatch: (action: Action) => void }) {
  const [undo, redo] = [form.undo.at(-1), form.redo.at(-1)];
  const isEmpty = JSON.stringify(form.draft) === JSON.stringify(EMPTY_DRAFT);
  return (
    <div class="history">
      {undo && (
        <button class="link" title={`Undo ${undo.what}`} onClick={() => dispatch({ type: "undo" })}>
          Undo {undo.what}
        </button>
      )}
      {redo && (
        <button class="link" title={`Redo ${redo.what}`} onClick={() => dispatch({ type: "redo" })}>
          Redo
        </button>
      )}
      <button
        class="link"
        disabled={isEmpty}
        onClick={() => dispatch({ type: "edit", draft: EMPTY_DRAFT, what: "clearing" })}
      >
        Clear
      </button>
    </div>
  );
}
