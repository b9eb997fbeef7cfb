import { render } from "preact";
import { useEffect, useReducer } from "preact/hooks";
import { mainField } from "../dryRun/draft";
import type { ToPage } from "../dryRun/messages";
import { Fields } from "./Fields";
import { Header } from "./Header";
import { host, post } from "./host";
import { reduce } from "./state";
import { Verdict } from "./Verdict";

function Panel() {
  const [state, dispatch] = useReducer(reduce, { form: host.getState(), needs: ["output"], openings: 0 });
  const { form, report, needs, openings } = state;
  const isCurrent = state.reported === form?.revision;
  const main = mainField(needs);

  useEffect(() => {
    addEventListener("message", (event: MessageEvent<ToPage>) => dispatch(event.data));
    post({ type: "ready" });
  }, []);
  useEffect(() => {
    if (!form) return;
    host.setState(form);
    post({ type: "change", form });
  }, [form]);
  useEffect(() => {
    if (openings) document.getElementById(main)?.focus();
  }, [openings]);

  if (!form) return null;
  return (
    <main>
      <Header form={form} report={report} select={(selection) => dispatch({ type: "select", selection })} />
      <Fields form={form} needs={needs} edit={(draft) => dispatch({ type: "edit", draft })} />
      <div class="verdict" aria-busy={!isCurrent}>
        {report ? <Verdict report={report} /> : <p class="hint">Waiting for the AXON server…</p>}
      </div>
    </main>
  );
}

render(<Panel />, document.body);
