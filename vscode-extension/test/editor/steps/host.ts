// A team's own rules.
import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { eventually, type Step, type User } from "../user";
import type { Workbench } from "../workbench";

const RULES = "own_rules/rules.py";
const LONG = "Your order has shipped. ".repeat(8);

const status = (user: User) => user.page.locator('.statusbar-item[aria-label="AXON judges with rules.py"]');
const tally = (user: User, text: string) => user.editor.locator(".codelens-decoration", { hasText: text }).first();
const hasRun = (workbench: Workbench) => existsSync(path.join(workbench.folder, "own_rules/loaded"));

export function untrustedHost(step: Step, workbench: Workbench): void {
  step("in a folder that is not trusted, neither the user's setting nor the command runs a host file", async (user) => {
    workbench.write(RULES, `open(__file__.replace("rules.py", "loaded"), "w")\n${workbench.read(RULES)}`);
    const hosts = { "axon.hosts": { [path.join(workbench.folder, "own_rules")]: { file: "rules.py" } } };
    workbench.configure(hosts);
    workbench.write(
      ".vscode/settings.json",
      JSON.stringify({ ...(JSON.parse(workbench.read(".vscode/settings.json")) as object), ...hosts }),
    );
    await user.open("alerts.axon");
    await tally(user, "3 cannot run").waitFor();
    await user.command("AXON: Use a Host File");
    await user.toast("only in a folder that you trust").waitFor();
    await user.command("Notifications: Clear All Notifications");
    assert.equal(hasRun(workbench), false);
    workbench.configure({});
  });
}

export function host(step: Step, workbench: Workbench): void {
  step("a trusted folder's own settings run no host file, and the dry run says how to choose one", async (user) => {
    await user.command("View: Close All Editor Groups");
    await user.open("alerts.axon");
    await user.dryRunLens("anchor FitsInAText");
    await user.panel.getByLabel("Candidate").fill(LONG);
    await user.verdictIs(/no code behind it.*run AXON: Use a Host File\./);
    await workbench.look("host-refused");
    assert.equal(hasRun(workbench), false);
  });

  step("once chosen, it judges the dry run, the lenses and the tests", async (user) => {
    await user.panel.getByRole("button", { name: "Use a host file…" }).click();
    await user.choose("rules.py");
    await user.page.getByPlaceholder("The Python that has").waitFor();
    await workbench.look("host-python");
    await user.choose("The server's own Python");
    await user.page.getByRole("button", { name: "Run It" }).waitFor();
    await workbench.look("host-prompt");
    await user.page.getByRole("button", { name: "Run It" }).click();
    await user.verdictIs("MessageError");
    await status(user).waitFor();
    await tally(user, "3 pass").waitFor();
    await workbench.look("host-on");
    await user.open("alerts.axon");
    await user.command("AXON: Run the Cases");
    await user.toast("3 of 3 passed.").waitFor();
    await user.command("Notifications: Clear All Notifications");
  });

  step("an edit to it is taken up, also one that ends a hang", async (user) => {
    const rules = workbench.read(RULES);
    workbench.write(RULES, rules.replace("= 160", "= 1600"));
    await user.verdictIs("accepted");
    await tally(user, "2 pass, 1 fails").waitFor();
    workbench.write(RULES, rules.replace("    if len(", '    open("hung", "w")\n    while True: pass\n    if len('));
    await eventually(() => workbench.read("own_rules/hung"));
    await user.panel.getByText("The host file has not answered yet.").waitFor();
    await workbench.look("host-hung");
    workbench.write(RULES, `import theirs\n${rules}`);
    await user.verdictIs(/rules\.py:1: the host file failed with ModuleNotFoundError/);
    await workbench.look("host-broken");
    workbench.write(RULES, rules);
    await user.verdictIs("MessageError");
  });

  step("it outlasts the window, until it is turned off", async (user) => {
    await user.reload();
    await tally(user, "3 pass").waitFor();
    await status(user).click();
    await user.choose("Turn Off");
    await user.verdictIs("no code behind it");
    await status(user).waitFor({ state: "detached" });
    await tally(user, "3 cannot run").waitFor();
    rmSync(path.join(workbench.folder, "own_rules"), { recursive: true });
    await user.command("View: Close All Editor Groups");
  });
}
