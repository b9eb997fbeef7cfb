// What the editor knows of files that are not open.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import path from "node:path";
import { eventually, type Step, type User } from "../user";
import type { Workbench } from "../workbench";

const PRIVACY = "anchor Private {\n    require: legal_basis_present\n    reject: [pii_exposed]\n}\n";
const SHOP = `import shared.privacy.{Private}
flow Reply() { }
flow Draft() { }
run Reply() constrained_by [Private]
run Draft()
`;
const CASES = `[[case]]
name = "an address"
run = "Reply"
output = "Write to ana@mail.org."
accesses = []
expect = "raised"
`;

const problem = (user: User, text: string | RegExp) =>
  user.page.locator(".markers-panel .monaco-list-row", { hasText: text });
const guard = (user: User, text: string | RegExp) =>
  user.page.getByRole("tree", { name: "AXON Guards" }).getByRole("treeitem").filter({ hasText: text });

export function folder(step: Step, workbench: Workbench): void {
  step("the Problems view has closed files, case files and broken imports, and follows the disk", async (user) => {
    await user.command("File: Save All Files");
    await user.command("View: Close All Editor Groups");
    workbench.write("shared/privacy.axon", PRIVACY.replace("exposed", "exposd"));
    workbench.write("a_shop.axon", SHOP);
    workbench.write("a_shop.cases.toml", `${CASES}confidance = 1\n`);
    workbench.write("a_slip.axon", "anchor A { require: nope }");
    await user.command("View: Focus Problems");
    await problem(user, /Private.*has an error in.*broken-import.*Ln 1, Col 24/).waitFor();
    await problem(user, /confidance.*invalid-case.*Ln 7, Col 1/).waitFor();
    await problem(user, /No anchor guards this.*Ln 5/).waitFor();
    await problem(user, "nope").waitFor();
    await workbench.look("problems");
    rmSync(path.join(workbench.folder, "a_slip.axon"));
    workbench.write("shared/privacy.axon", PRIVACY);
    workbench.write("a_shop.cases.toml", CASES);
    for (const text of ["nope", "pii_exposd", "confidance"])
      await problem(user, text).first().waitFor({ state: "detached" });
    await user.command("View: Toggle Panel Visibility");
  });

  step("a shared anchor has the tally of its importers' cases, and the command runs them", async (user) => {
    await user.open("privacy.axon");
    await user.editor.locator(".codelens-decoration", { hasText: "1 passes" }).waitFor();
    await user.retype(3, 14, "phi_leaked]");
    await user.editor.locator(".codelens-decoration", { hasText: "1 fails" }).waitFor();
    await user.command("AXON: Run the Cases");
    await user.toast("0 of 1 passed.").waitFor();
    await user.command("File: Revert File");
    await user.editor.locator(".codelens-decoration", { hasText: "1 passes" }).waitFor();
    await user.command("Notifications: Clear All Notifications");
  });

  step("a hover and the view say what guards what", async (user) => {
    await user.goTo(1, 10);
    await user.hoverShows("Reply, in the run on line 4 of a_shop.axon");
    await user.command("Focus on AXON Guards View");
    await guard(user, /run Reply.*Private/)
      .first()
      .waitFor();
    await workbench.look("guards");
    await guard(user, /run Draft.*no anchor/).click();
    await user.page.locator(".statusbar-item", { hasText: "Ln 5, Col 1" }).waitFor();
    await user.retype(5, 5, "Draft() constrained_by [Private]");
    await guard(user, /run Draft.*Private/).waitFor();
    await user.command("File: Revert File");
    await user.page.getByRole("button", { name: "AXON Guards Section" }).click();
  });

  step("renaming a folder updates the imports of its modules", async (user) => {
    await user.renameFile("shared", "policies");
    await user.line("import policies.privacy.{Private}").waitFor();
    await user.command("File: Save All Files");
    await eventually(() => assert.match(workbench.read("a_shop.axon"), /^import policies\.privacy/));
  });
}
