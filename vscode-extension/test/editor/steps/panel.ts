import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { BRIEFLY, eventually, type Step, type User } from "../user";
import type { Workbench } from "../workbench";

const HTML = `<img src=x onerror="document.title='ran'"><b>😀 It's $HOME</b>: write to ana@mail.org now.`;

const captions = (user: User) => user.panel.locator(".fields .field > label, .fields .label").allTextContents();

async function runCopiedCommand(user: User): Promise<string> {
  await user.toast("Copied the command").waitFor();
  const command = await user.page.evaluate(() => navigator.clipboard.readText());
  await user.command("Notifications: Clear All Notifications");
  const { stdout, stderr } = spawnSync("sh", ["-c", command], { cwd: "/", encoding: "utf8" });
  return stdout + stderr;
}

export function panel(step: Step, workbench: Workbench): void {
  step("the lens opens the panel, which asks for what the anchor needs and takes the keyboard", async (user) => {
    await user.dryRunLens("anchor Private");
    await user.verdictIs("It will face Private.");
    assert.deepEqual(await captions(user), ["Candidate", "Accesses"]);
    await user.panel.locator("#output:focus").waitFor();
    await user.page.keyboard.type("Thanks for waiting.");
    await user.panel.locator(".rule.unsatisfiable", { hasText: "legal_basis_present" }).waitFor();
    await user.press("Tab", "Space");
    await user.verdictIs(/accepted.*The caller gets:Thanks for waiting\./);
    await user.press("Space", "Tab");
    await user.panel.locator('[aria-label="Resource 1"]:focus').waitFor();
    await user.page.keyboard.type("orders");
    await user.panel.locator(".rule.violated", { hasText: "legal_basis_present" }).waitFor();
    await user.press("Tab");
    await user.page.keyboard.type("SOX.404");
    await user.verdictIs("accepted");
  });

  step("the offending words are marked, and HTML stays text", async (user) => {
    await user.panel.getByLabel("Anchor or run").selectOption({ label: "run Reply" });
    await user.panel.getByLabel("Candidate").fill(HTML);
    await user.verdictIs("raised LeakError, by anchor Private");
    assert.deepEqual(await captions(user), ["Candidate", "Confidence", "Samples", "Accesses"]);
    assert.deepEqual(await user.panel.locator("mark").allTextContents(), ["ana@mail.org"]);
    assert.equal(await user.panel.locator(".judged").textContent(), HTML.replace(".org", ".org1"));
    assert.match(await user.panel.locator(".finding").innerText(), /^1\s.*mail/i);
    assert.deepEqual(await user.panel.locator("h3").allTextContents(), ["✕Privateended the stack", "–Steadyskipped"]);
    assert.match(await user.panel.locator(".audit summary").first().innerText(), /Private.*violated/s);
    assert.equal(await user.panel.locator("img, b").count(), 0);
    assert.match(
      (await user.panel.locator("meta[http-equiv]").getAttribute("content"))!,
      /^default-src 'none';(?!.*unsafe)/,
    );
  });

  step("the verdict follows the anchor's unsaved text", async (user) => {
    await user.panel.getByLabel("Anchor or run").selectOption({ label: "Private" });
    await user.retype(4, 19, "nonsense");
    await user.verdictIs(/No verdict.*nonsense/);
    await user.retype(4, 19, "warn");
    await user.verdictIs("handled warn, by anchor Private");
    assert.equal(await user.panel.locator("blockquote").textContent(), HTML);
  });

  step("the copied command gives the panel's verdict, once the file is saved", async (user) => {
    await user.panel.getByRole("button", { name: "Copy as command" }).click();
    await user.page.getByRole("button", { name: "Save and Copy" }).click();
    const printed = await runCopiedCommand(user);
    assert.ok(printed.startsWith(`handled warn, by anchor Private\nThe caller gets:\n  | ${HTML}\n`), printed);
  });

  step("a case is saved on disk, and then through the open case file", async (user) => {
    const save = async (name: string) => {
      await user.panel.getByRole("button", { name: "Save as case" }).click();
      await user.page
        .locator(".quick-input-widget", { hasText: "Name the case" })
        .locator("input[type=text]")
        .fill(name);
      await user.press("Enter");
      await eventually(() => assert.ok(workbench.read("reception.cases.toml").includes(`name = "${name}"`)));
    };
    await save("an address");
    assert.match(workbench.read("reception.cases.toml"), /outcome = "handled", target = "warn".*rule = "pii_exposed"/);
    await user.editor.locator(".codelens-decoration", { hasText: "1 passes" }).waitFor();
    await user.toast("Saved in reception.cases.toml").getByRole("button", { name: "Show" }).click();
    await user.line('name = "an address"').waitFor();
    await user.panel.getByLabel("Candidate").fill("Thanks.");
    await user.verdictIs("accepted");
    await save("a greeting");
    await user.line('name = "a greeting"').waitFor();
    await user.command("Notifications: Clear All Notifications");
  });

  step("the panel keeps its input while hidden", async (user) => {
    await user.page.locator(".tab", { hasText: "Dry run" }).click();
    await user.command("File: New Untitled Text File");
    await user.page.locator("iframe.webview").waitFor({ state: "hidden" });
    await user.command("View: Revert and Close Editor");
    await user.verdictIs("accepted");
    assert.equal(await user.panel.getByLabel("Candidate").inputValue(), "Thanks.");
  });

  step("the palette takes the anchor at the cursor, and evidence is found beside the file", async (user) => {
    await user.open("clinic.axon");
    await user.goTo(19);
    await user.command("AXON: Dry Run");
    await user.panel.getByLabel("File or folder").check();
    await user.panel.getByLabel("Evidence path").fill("evidence/drug_labels");
    await user.panel.getByLabel("Candidate").fill("Amoxicillin can be taken with or without food.");
    await user.verdictIs("accepted");
    await user.panel.getByRole("button", { name: "Copy as command" }).click();
    assert.match(await runCopiedCommand(user), /^accepted\n[^]*MedicalSafety[^]*amoxicillin\.md/);
  });

  step("the context menu takes a selection in any file as the text", async (user) => {
    const text = "Take 875 mg of amoxicillin.";
    workbench.write("answer.md", `${text}\n\n\`\`\`axon\nanchor A { }\n\`\`\`\n`);
    await user.open("answer.md");
    await user
      .line("anchor A")
      .locator("span span", { hasText: /^anchor$/ })
      .waitFor();
    await user.goTo(1);
    await user.press("Shift+End");
    await eventually(async () => {
      await user.press("Shift+F10");
      const item = user.page.getByRole("menuitem", { name: "Dry Run with Selection as Text" });
      await item.hover(BRIEFLY);
      await user.press("Enter");
      await item.waitFor({ state: "detached", ...BRIEFLY });
    });
    await user.choose("MedicalSafety");
    await user.verdictIs("fallback ReferToPharmacist, by anchor MedicalSafety");
    assert.equal(await user.panel.getByLabel("Candidate").inputValue(), text);
  });

  step("the panel follows the theme", async (user) => {
    const colour = () =>
      user.panel
        .locator("mark")
        .first()
        .evaluate((mark) => getComputedStyle(mark).color);
    const light = await colour();
    workbench.configure({ "workbench.colorTheme": "Default High Contrast" });
    await eventually(async () => assert.equal(await colour(), "rgb(255, 255, 255)"));
    assert.notEqual(light, await colour());
  });

  step("the panel comes back after a reload of the window", async (user) => {
    await user.reload();
    await user.verdictIs("fallback ReferToPharmacist, by anchor MedicalSafety");
    assert.equal(await user.panel.getByLabel("Evidence path").inputValue(), "evidence/drug_labels");
  });
}
