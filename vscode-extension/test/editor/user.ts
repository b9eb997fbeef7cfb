// What a user does and sees in the workbench.
import { setTimeout } from "node:timers/promises";
import type { Frame, FrameLocator, Locator, Page } from "playwright-core";
import { PATIENCE, type Workbench } from "./workbench";

export type Step = (name: string, act: (user: User) => void | Promise<void>) => void;

/** Tries until `attempt` stops throwing, for what no locator can wait on. */
export async function eventually<Value>(attempt: () => Value | Promise<Value>): Promise<Value> {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(200);
    }
  }
}

/** For one try inside `eventually`. */
export const BRIEFLY = { timeout: 4000 };

export class User {
  constructor(private readonly workbench: Workbench) {}

  get page(): Page {
    return this.workbench.page;
  }

  get panel(): FrameLocator {
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
  }

  /** The page with this title, for when there are two. */
  async webview(title: RegExp): Promise<Frame> {
    return eventually(async () => {
      for (const frame of this.page.frames()) if (title.test(await frame.title())) return frame;
      throw new Error(`There is no page with the title ${title}.`);
    });
  }

  /** The first editor group. */
  get editor(): Locator {
    return this.page.locator(".editor-group-container").first();
  }

  line(text: string): Locator {
    return this.editor.locator(".view-line", { hasText: text });
  }

  toast(text: string | RegExp): Locator {
    return this.page.locator(".notification-toast", { hasText: text }).first();
  }

  serverIs(state: string, timeout = PATIENCE): Promise<void> {
    return this.page.locator(`.statusbar-item[aria-label="AXON server ${state}"]`).waitFor({ timeout });
  }

  /** Waits for the panel to catch up with the form, and to show this outcome. */
  verdictIs(text: string | RegExp): Promise<void> {
    return this.panel.locator('.verdict[aria-busy="false"] .banner', { hasText: text }).waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  command(title: string): Promise<void> {
    return this.pick(`>${title}`, title);
  }

  async open(name: string): Promise<void> {
    if (await this.editor.locator(".tab.active").count()) await this.editor.locator(".tab.active").click();
    await this.openHere(name);
  }

  /** In the group that has the focus. */
  async openHere(name: string): Promise<void> {
    await this.pick(name, name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="${name}"]`).waitFor();
  }

  /** From the list that is on show. */
  choose(label: string): Promise<void> {
    return this.page.locator(".quick-input-widget .monaco-list-row", { hasText: label }).first().click();
  }

  async dryRunFirstLine(anchor: string): Promise<void> {
    await this.goTo(1);
    await this.press("Shift+End");
    await this.command("AXON: Dry Run with Selection as Text");
    await this.page.getByPlaceholder("The anchor or run that judges").fill(anchor);
    await this.choose(anchor);
  }

  /** In the Explorer. The editor asks, each time, before it lets an extension change other files. */
  async renameFile(name: string, newName: string): Promise<void> {
    await this.page.locator(".explorer-folders-view").getByRole("treeitem", { name, exact: true }).click();
    await this.press("F2");
    await this.page.locator(".explorer-folders-view input:focus").fill(newName);
    await this.press("Enter");
    await this.page.getByRole("dialog").getByRole("button", { name: "OK" }).click();
  }

  /** In the first editor group; both count from 1. */
  async goTo(line: number, column = 1): Promise<void> {
    await this.editor.locator(".tab.active").click();
    await this.pick(`:${line}:${column}`, `line ${line}`);
    await this.page.locator(".statusbar-item", { hasText: `Ln ${line}, Col ${column}` }).waitFor();
  }

  /** From that column to the end of the line. */
  async retype(line: number, column: number, text: string): Promise<void> {
    await this.goTo(line, column);
    await this.press("Shift+End", "Backspace");
    await this.page.keyboard.insertText(text);
    await this.press("Escape");
  }

  hoverShows(text: string): Promise<void> {
    return eventually(async () => {
      await this.press("Escape", "Control+k", "Control+i");
      await this.page.locator(".monaco-hover:not(.hidden)", { hasText: text }).waitFor(BRIEFLY);
    });
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), this.command("Developer: Reload Window")]);
  }

  dryRunLens(text: string): Promise<void> {
    return this.lens("Dry run", text);
  }

  /** Above the line that holds `text`. */
  async lens(title: string, text: string): Promise<void> {
    await eventually(async () => {
      const line = (await this.line(text).boundingBox(BRIEFLY))!;
      for (const lens of await this.editor.locator(".codelens-decoration a", { hasText: title }).all()) {
        const box = await lens.boundingBox(BRIEFLY);
        if (box && box.y < line.y && line.y - box.y < 1.5 * line.height) return lens.click(BRIEFLY);
      }
      throw new Error(`There is no lens above "${text}".`);
    });
  }

  private async pick(query: string, label: string): Promise<void> {
    const box = this.page.locator(".quick-input-widget");
    await eventually(async () => {
      await this.press("F1");
      await box.locator("input").fill(query, BRIEFLY);
      await box.locator(".monaco-list-row", { hasText: label }).first().click(BRIEFLY);
    });
  }
}
