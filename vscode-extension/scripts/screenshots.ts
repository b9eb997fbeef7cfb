// Writes docs/images/vscode-*.png from the packaged extension in a real editor.
import path from "node:path";
import { User } from "../test/editor/user";
import { PROJECT, SERVER, Workbench } from "../test/editor/workbench";

const CANDIDATE =
  "Amoxicillin can be taken with or without food.\nThe usual adult dose of amoxicillin is 875 mg every 8 hours.";

const workbench = new Workbench({
  "axon.server.path": SERVER,
  "workbench.colorTheme": "Dark Modern",
  "workbench.activityBar.location": "hidden",
  "workbench.layoutControl.enabled": false,
  "window.commandCenter": false,
  "window.title": "${activeEditorShort}",
  "breadcrumbs.enabled": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.wordWrap": "on",
  "editor.fontSize": 13,
  "editor.cursorBlinking": "solid",
});

async function shoot(user: User, name: string): Promise<void> {
  const clip = (await user.page.locator(".part.editor").boundingBox())!;
  await user.page.screenshot({ path: path.join(PROJECT, "docs/images", name), clip, animations: "disabled" });
}

async function dryRun(user: User): Promise<void> {
  await user.dryRunLens("anchor MedicalSafety");
  await user.verdictIs("Type a candidate");
  await user.panel.getByLabel("Anchor or run").selectOption({ label: "run AnswerPatient as Pharmacist" });
  await user.panel.getByLabel("File or folder").check();
  await user.panel.getByLabel("Evidence path").fill("evidence/drug_labels");
  await user.panel.getByLabel("No data was read").check();
  await user.panel.getByLabel("Candidate").fill(CANDIDATE);
  await user.verdictIs("ReferToPharmacist");
  await user.page.mouse.move(300, 10);
  await shoot(user, "vscode-dry-run.png");
  await user.command("View: Close Editor Group");
}

async function editor(user: User): Promise<void> {
  await user.page.setViewportSize({ width: 1080, height: 650 });
  await user.retype(19, 33, "off_label_recomendation]");
  await user.editor.locator(".squiggly-error").first().waitFor({ state: "attached" });
  await user.editor.locator(".codelens-decoration", { hasText: "6 cannot run" }).waitFor();
  await user.goTo(1);
  await user.press(...Array<string>(18).fill("ArrowDown"), "End", "ArrowLeft", "ArrowLeft", "Control+ArrowLeft");
  await user.hoverShows("Did you mean");
  await shoot(user, "vscode-editor.png");
}

async function replay(user: User): Promise<void> {
  await user.open("help_center.axon");
  await user.lens("Replay a log", 'run Answer("How');
  await user.choose("logs/help_center.jsonl");
  await user.page.getByPlaceholder("--map").fill("--label helpful");
  await user.press("Enter");
  const report = await user.webview(/^Replay of/);
  await report.getByLabel("Line", { exact: true }).fill("3");
  await user.press("Enter");
  await (
    await user.webview(/^Dry run$/)
  )
    .locator('.verdict[aria-busy="false"] .banner', { hasText: "handled" })
    .waitFor();
  await user.page.mouse.move(300, 10);
  await shoot(user, "vscode-replay.png");
  await user.command("View: Close All Editor Groups");
}

async function main(): Promise<void> {
  await workbench.start({ width: 1360, height: 880, scale: 1.5 });
  const user = new User(workbench);
  await user.serverIs("running");
  await user.open("clinic.axon");
  await user.command("View: Toggle Primary Side Bar Visibility");
  await user.editor.locator(".codelens-decoration", { hasText: "pass" }).first().waitFor();
  await dryRun(user);
  await replay(user);
  await user.open("clinic.axon");
  await editor(user);
}

void main().finally(() => workbench.close());
