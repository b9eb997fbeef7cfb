import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { FormStore } from "../../src/dryRun/store";
import { type Action, reduce, type State } from "../../src/webview/state";

const selection = { anchors: ["A"] };
const after = (state: State, ...actions: Action[]) => actions.reduce(reduce, state);
const opened = after({ needs: ["output"], openings: 0 }, { type: "open", uri: "a", selection });

function withSelectedText(state: State, text: string, needs: string[]): State {
  const waiting = after(state, { type: "open", uri: "a", selection, text });
  const report = { file: "a", targets: [], stack: ["A"], needs, selection };
  return after(waiting, { type: "report", report, revision: waiting.form!.revision });
}

test("a selected text goes in the field that the stack judges", () => {
  const { input, output } = withSelectedText(opened, "Who am I?", ["input", "accesses"]).form!.draft;
  assert.deepEqual([input, output], ["Who am I?", ""]);
});

test("undoing a replacement loses neither text, nor what was typed elsewhere since", () => {
  const replaced = withSelectedText(after(opened, { type: "edit", draft: { output: "mine" } }), "theirs", ["output"]);
  assert.equal(replaced.form!.undo.at(-1)!.what, "replacing the candidate");
  const undone = after(replaced, { type: "edit", draft: { output: "theirs!", confidence: "1" } }, { type: "undo" });
  assert.deepEqual([undone.form!.draft.output, undone.form!.draft.confidence], ["mine", "1"]);
  assert.equal(after(undone, { type: "redo" }).form!.draft.output, "theirs!");
});

test("the form comes back from its file, and a broken file is no form", (context) => {
  const folder = mkdtempSync(path.join(tmpdir(), "axon-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const file = path.join(folder, "storage", "form.json");
  const load = () => new FormStore(file, (error) => assert.ifError(error));
  const [store, form] = [load(), after(opened, { type: "edit", draft: { output: "😀" } }).form!];
  store.keep(form);
  store.flush();
  assert.deepEqual(load().form, form);
  writeFileSync(file, "{");
  assert.equal(load().form, undefined);
});
