// Replaying a log.
import assert from "node:assert/strict";
import { BRIEFLY, eventually, type Step, type User } from "../user";
import type { Workbench } from "../workbench";

const HOSTILE = '<img src=x onerror="document.title=1"> [a](command:axon.showLog) Write to dana.reyes@mail.org.';
const MAPPED = "--map output=reply.text --accesses '[]'";

const optionsBox = (user: User) => user.page.getByPlaceholder("--map output=response.text");
const report = (user: User) => user.webview(/^Replay of/);
const reportShows = (user: User, text: string | RegExp) =>
  eventually(async () => (await report(user)).getByText(text).filter({ visible: true }).first().waitFor(BRIEFLY));

async function answer(user: User, log: string | undefined, options: string): Promise<void> {
  if (log) await user.choose(log);
  await optionsBox(user).fill(options);
  await user.press("Enter");
}

export function replay(step: Step, workbench: Workbench): void {
  step("a lens replays a log through the unsaved text", async (user) => {
    workbench.write("logs/theirs.jsonl", `${JSON.stringify({ reply: { text: HOSTILE } })}\n`);
    workbench.write("logs/long.jsonl", workbench.read("logs/help_center.jsonl").repeat(2000));
    await user.command("View: Close All Editor Groups");
    await user.open("help_center.axon");
    await user.retype(7, 19, "warn");
    await user.lens("Replay a log", 'run Answer("How');
    await user.page.getByPlaceholder("A JSONL log").waitFor();
    await workbench.look("replay-log");
    await answer(user, "logs/help_center.jsonl", "--label helpful --sweep confidence_floor");
    await reportShows(user, "24 lines of help_center.jsonl, through FromOurPages, SafeToSend");
    await workbench.look("replay-report");
    await (await report(user)).getByText("line 3", { exact: true }).click();
    await reportShows(user, "handled warn, by anchor FromOurPages");
  });

  step("a line opens in the dry run, with the same verdict", async (user) => {
    await (await report(user)).getByLabel("Open line 3 in the dry run").click();
    const panel = await user.webview(/^Dry run$/);
    await panel.locator('.verdict[aria-busy="false"] .banner', { hasText: "handled warn" }).waitFor();
    const line = JSON.parse(workbench.read("logs/help_center.jsonl").split("\n")[2]!) as Record<string, string>;
    assert.deepEqual(
      [await panel.locator("#input").inputValue(), await panel.locator("#output").inputValue()],
      [line.input, line.output],
    );
    await workbench.look("replay-line");
  });

  step("a log that needs options says so, and its text stays masked text until a line is opened", async (user) => {
    await (await report(user)).getByRole("button", { name: "Other log or options…" }).click();
    await answer(user, "logs/theirs.jsonl", "");
    const complaint = user.toast(/No line of theirs\.jsonl could be judged.*--map output=KEY/);
    await complaint.waitFor();
    await workbench.look("replay-bad");
    await complaint.getByRole("button", { name: "Change Options" }).click();
    await answer(user, undefined, MAPPED);
    await reportShows(user, /<img src=x/);
    const page = await report(user);
    assert.deepEqual([await page.locator("img").count(), (await page.content()).includes("dana")], [0, false]);
    await page.getByLabel("Line", { exact: true }).fill("1");
    await user.press("Enter");
    const panel = await user.webview(/^Dry run$/);
    await eventually(async () => assert.equal(await panel.locator("#output").inputValue(), HOSTILE));
  });

  step("the options are remembered, and a long replay shows progress and can be cancelled", async (user) => {
    await user.open("help_center.axon");
    await user.goTo(5);
    await user.command("AXON: Replay a Log");
    await user.choose("logs/long.jsonl");
    assert.equal(await optionsBox(user).inputValue(), MAPPED);
    await answer(user, undefined, "");
    const progress = user.toast(/Replaying long\.jsonl: [\d,]+ lines/);
    await progress.waitFor();
    await workbench.look("replay-progress");
    await progress.getByRole("button", { name: "Cancel" }).click();
    await progress.waitFor({ state: "detached" });
    assert.equal(await user.editor.locator(".tab", { hasText: "Replay: theirs.jsonl" }).count(), 1);
    await user.open("help_center.axon");
    await user.command("File: Revert File");
  });
}
