import assert from "node:assert/strict";
import { eventually, type Step, type User } from "../user";
import type { Workbench } from "../workbench";

const row = (user: User, label: string) => user.page.locator(`.test-explorer .monaco-list-row[aria-label*="${label}"]`);

export function explorer(step: Step, workbench: Workbench): void {
  step("the Test Explorer runs all cases, by file and anchor, on unsaved text", async (user) => {
    await user.open("reception.axon");
    await user.retype(4, 19, "escalate");
    await user.command("Focus on Test Explorer View");
    await row(user, "reception.cases.toml").waitFor();
    await user.command("Test: Run All Tests");
    await user.page.getByRole("button", { name: /^(Trust|Continue)/ }).click();
    await row(user, "clinic.cases.toml (Passed)").waitFor();
    await row(user, "reception.cases.toml (Failed)")
      .locator(".monaco-tl-twistie")
      .click({ modifiers: ["Alt"] });
    await row(user, "an address (Failed)").waitFor();
    await row(user, "a greeting (Passed)").waitFor();
    assert.equal(await row(user, "Private (Failed)").getAttribute("aria-level"), "2");
    assert.doesNotMatch(workbench.read("reception.axon"), /escalate/);
  });

  step("a failure shows expected against actual, at the case's line", async (user) => {
    await row(user, "an address (Failed)").dblclick();
    const line = workbench.read("reception.cases.toml").split("\n").indexOf("[[case]]") + 1;
    await user.page.locator(".statusbar-item", { hasText: `Ln ${line}, Col 1` }).waitFor();
    const side = (name: string, text: string) =>
      user.page.locator(`.editor.${name} .view-line`, { hasText: text }).first();
    await side("modified", "escalate").waitFor();
    await user.page
      .locator(".monaco-diff-editor .view-line", { hasText: "warn" })
      .first()
      .waitFor({ state: "attached" });
  });

  step("the failed ones run again, and one runs alone on the case file's unsaved text", async (user) => {
    await user.open("reception.axon");
    await user.retype(4, 19, "warn");
    await user.command("Test: Rerun Failed Tests");
    await row(user, "an address (Passed)").waitFor();

    await user.open("reception.cases.toml");
    await user.retype(
      workbench.read("reception.cases.toml").split("\n").indexOf('expect = "accepted"') + 1,
      10,
      '"raised"',
    );
    await row(user, "a greeting").hover();
    await row(user, "a greeting").getByRole("button", { name: "Run Test", exact: true }).click();
    await row(user, "a greeting (Failed)").waitFor();
    await eventually(async () => assert.match(await user.page.locator(".result-summary").innerText(), /0\/1/));
  });
}
