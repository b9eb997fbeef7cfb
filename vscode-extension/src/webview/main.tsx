import { render } from "preact";
import { useEffect, useLayoutEffect, useReducer } from "preact/hooks";
import { mainField } from "../dryRun/draft";
import type { ToPage } from "../dryRun/messages";
import { Fields } from "./Fields";
import { Header } from "./Header";
import { History } from "./History";
import { post } from "./host";
import { reduce } from "./state";
import { Verdict } from "./Verdict";

function Panel() {
  const [state, dispatch] = useReducer(reduce, { needs: ["output"], openings: 0 });
  const { form, report, needs, openings } = state;
  const isCurrent = state.reported === form?.revision && !state.isSlow;
  const main = mainField(needs);

  useEffect(() => {
    addEventListener("message", (event: MessageEvent<ToPage>) => dispatch(event.data));
    post({ type: "ready" });
  }, []);
  // At once, and not after the next paint, which never comes if the tab is closed or hidden first.
  useLayoutEffect(() => form && post({ type: "change", form }), [form]);
  useEffect(() => {
    if (openings) document.getElementById(main)?.focus();
  }, [openings]);

  function undoByKey(event: KeyboardEvent): void {
    if (!(state.isUndoNext && (event.ctrlKey || event.metaKey) && event.key === "z" && !event.shiftKey)) return;
    event.preventDefault();
    event.stopPropagation();
    dispatch({ type: "undo" });
  }

  if (!form) return null;
  return (
    <main onKeyDown={undoByKey}>
      <Header form={form} report={report} select={(selection) => dispatch({ type: "select", selection })} />
      <div class="form">
        <History form={form} dispatch={dispatch} />
        <Fields form={form} needs={needs} edit={(draft, what) => dispatch({ type: "edit", draft, what })} />
      </div>
      <div class="verdict" aria-busy={!isCurrent}>
        {report ? (
          <Verdict form={form} report={report} isSlow={state.isSlow} />
        ) : (
          <p class="hint">Waiting for the AXON server…</p>
        )}
      </div>
    </main>
  );
}

render(<Panel />, document.body);
