// The panel on a long answer with many chunks, and all the ways in which what was typed there could be lost.
import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { eventually, type Step, type User } from "../user";
import type { Workbench } from "../workbench";

const PROGRAM = `anchor Backed {
    require: evidence_backed
    reject: [pii_exposed]
}

anchor Gate { require: legal_basis_present reject: [pii_exposed] enforce: on_input }
anchor Both { require: legal_basis_present reject: [pii_exposed] enforce: always }
anchor Sure { require: confidence_floor on_violation: retry }
persona Nurse { confidence_threshold: 0.8 }
flow Rate() { }
run Rate() as Nurse constrained_by [Sure]
`;
const FACTS = Array.from({ length: 10 }, (_, index) => `Parcels for zone ${index + 1} leave the depot at noon.`);
const PAGE = FACTS.join("\n\n");
const ANSWER = [PAGE, PAGE, "😀 Write to ana@mail.org today.", PAGE, "Or call bo@mail.org instead.", PAGE].join("\n\n");
const sourceOf = (index: number) =>
  `https://help.example/en/articles/shipping-and-delivery/domestic-zones/zone-${index + 1}-cut-off-times.html`;

const tabs = (user: User) => user.page.locator(".tab", { hasText: "Dry run" });

/** Whether it is what a click on its first line would hit: not scrolled away, and not covered. */
function isInView(element: Locator): Promise<boolean> {
  return element.evaluate((found) => {
    const { left, top, height } = found.getClientRects()[0]!;
    return found.contains(document.elementFromPoint(left + 3, top + Math.min(height / 2, 8)));
  });
}

async function holdsTheDraft(user: User): Promise<void> {
  await user.verdictIs("raised AnchorBreachError, by anchor Backed");
  assert.equal(await user.panel.getByLabel("Candidate").inputValue(), ANSWER);
  assert.equal(await user.panel.getByLabel("Chunk 10", { exact: true }).inputValue(), FACTS[9]);
  assert.equal(await tabs(user).count(), 1);
}

export function drafts(step: Step, workbench: Workbench): void {
  step("on a long answer the verdict, the first mark and whole source names are in view", async (user) => {
    workbench.write("depot.axon", PROGRAM);
    await user.open("depot.axon");
    await user.dryRunLens("anchor Backed");
    await user.verdictIs(/Backed/);
    await user.panel.getByRole("button", { name: "Clear", exact: true }).click();
    for (const [index, fact] of FACTS.entries()) {
      if (index) await user.panel.getByRole("button", { name: "Add chunk" }).click();
      await user.panel.getByLabel(`Source ${index + 1}`, { exact: true }).fill(sourceOf(index));
      await user.panel.getByLabel(`Chunk ${index + 1}`, { exact: true }).fill(fact);
    }
    await user.panel.getByLabel("Candidate").fill(ANSWER);
    await holdsTheDraft(user);
    await user.panel.getByRole("button", { name: "Add chunk" }).scrollIntoViewIfNeeded();
    for (const shown of ["h1", "mark"]) assert.ok(await isInView(user.panel.locator(shown).first()), shown);
    const source = user.panel.getByLabel("Source 10", { exact: true });
    assert.ok(await source.evaluate((field) => field.scrollHeight <= field.clientHeight + 1));
    await workbench.look("long-answer");
  });

  step("a click on a finding shows its words and selects them in the field, and a mark leads back", async (user) => {
    const finding = user.panel.locator("button.finding").last();
    await finding.click();
    const mark = user.panel.locator("mark", { hasText: "bo@mail.org" }).last();
    assert.ok(await isInView(mark));
    assert.ok(await isInView(user.panel.locator("h1")));
    const selected = await user.panel
      .locator("#output:focus")
      .evaluate((field: HTMLTextAreaElement) => field.value.slice(field.selectionStart, field.selectionEnd));
    assert.equal(selected, "bo@mail.org");
    await workbench.look("finding-clicked");
    await mark.click();
    assert.ok(await isInView(finding));
  });

  step("the draft outlasts a reload under another tab, and there is still one panel", async (user) => {
    await tabs(user).click();
    await user.openHere("host.py");
    await user.reload();
    await user.dryRunLens("anchor Backed");
    await holdsTheDraft(user);
  });

  step("it outlasts closing the tab", async (user) => {
    await tabs(user).click();
    await user.command("View: Close All Editors in Group");
    await tabs(user).waitFor({ state: "detached" });
    await user.dryRunLens("anchor Backed");
    await holdsTheDraft(user);
  });

  step("a removed chunk and a replaced candidate can be brought back", async (user) => {
    await user.panel.getByLabel("Remove chunk 10").click();
    await user.panel.getByRole("button", { name: "Undo removing chunk 10" }).click();
    await user.open("answer.md");
    await user.dryRunFirstLine("Backed");
    await user.panel.getByRole("button", { name: "Undo replacing the candidate" }).waitFor();
    await workbench.look("undo");
    await user.panel.locator("#output:focus").waitFor();
    await user.press("Control+z");
    await eventually(() => holdsTheDraft(user));
  });

  step("a selection fills the input of an anchor that judges inputs, and an input alone is judged", async (user) => {
    await user.dryRunFirstLine("Gate");
    await user.panel.getByLabel("No data was read").check();
    await user.verdictIs("accepted");
    assert.equal(await user.panel.getByLabel("Input").inputValue(), "Take 875 mg of amoxicillin.");
    await user.panel.getByLabel("Anchor or run").selectOption({ label: "Both" });
    await user.panel.getByLabel("Candidate").fill("");
    await user.panel.getByLabel("Input").fill("I am ana@mail.org");
    await user.verdictIs("raised AnchorBreachError, by anchor Both");
  });

  step("a lens gives its anchor the persona's floor, and a retry has its own confidence", async (user) => {
    await user.open("depot.axon");
    await user.dryRunLens("anchor Sure");
    await user.verdictIs("It will face Sure.");
    await user.panel.getByLabel("Candidate").fill("Soon.");
    await user.panel.getByLabel("Confidence, from 0 to 1").fill("0.5");
    await user.panel.getByRole("button", { name: "Add retry" }).click();
    await user.panel.getByLabel("Text of retry 1").fill("Now.");
    await user.verdictIs("raised AnchorBreachError");
    await user.panel.getByLabel("Own confidence of retry 1").fill("0.8");
    await user.verdictIs("accepted, on a retry");
    await workbench.look("retry");
  });

  step("a case can be saved with the verdict that it should get", async (user) => {
    await user.panel.getByRole("button", { name: "Save with another verdict" }).click();
    await user.choose("raised AnchorBreachError by Sure (confidence_floor)");
    await user.page.locator(".quick-input-widget", { hasText: "It will expect: raised" }).waitFor();
    await user.press("Enter");
    await user.editor.locator(".codelens-decoration", { hasText: "1 fails" }).first().waitFor();
    assert.match(workbench.read("depot.cases.toml"), /persona = "Nurse"[^]*rule = "confidence_floor"/);
  });

  step("the panel follows its anchor and its file through a rename, and the case file moves too", async (user) => {
    await user.goTo(8, 9);
    await user.press("F2");
    await user.page.locator(".rename-box input:focus").fill("Certain");
    await user.press("Enter");
    await user.panel.locator("h3", { hasText: "Certain" }).first().waitFor();
    await user.command("File: Save All Files");
    await user.renameFile("depot.axon", "dispatch.axon");
    await user.page.locator(".tab", { hasText: "Dry run: dispatch.axon" }).waitFor();
    await user.verdictIs("accepted, on a retry");
    await eventually(() => assert.match(workbench.read("dispatch.cases.toml"), /anchors = \["Certain"\]/));
  });

  step("code is readable in Light High Contrast", async (user) => {
    workbench.configure({ "workbench.colorTheme": "Default High Contrast Light" });
    await user.panel.locator("body.vscode-high-contrast-light").waitFor();
    await user.panel.getByLabel("Confidence, from 0 to 1").fill("85");
    await user.verdictIs("No verdict");
    const background = await user.panel.locator(".banner code").evaluate((code) => getComputedStyle(code).background);
    assert.match(background, /\/ 0\.09\)/);
    await workbench.look("light-high-contrast");
    workbench.configure({});
    await user.panel.getByRole("button", { name: "Clear", exact: true }).click();
  });
}
