import * as vscode from "vscode";
import { debounce } from "../debounce";
import { watchSources } from "../documents";
import { complain, REMEDY_COMMANDS } from "../notify";
import type { Server } from "../server/server";
import { chooseEvidence, copyAsCommand, saveAsCase } from "./actions";
import type { Form, FromPage, ToPage } from "./messages";
import { loadPage } from "./page";
import { judge } from "./report";

const PROGRAMS_AND_EVIDENCE = "**/*.{axon,toml,jsonl,txt,text,md,markdown}";

/** The extension's end of the dry-run panel: it judges the page's form whenever that or a source changes. */
export class DryRunPanel {
  form?: Form;
  private isDisposed = false;
  /** Messages that wait for the page to load; undefined once it has. */
  private waiting?: ToPage[] = [];

  constructor(
    readonly view: vscode.WebviewPanel,
    extension: vscode.Uri,
    private readonly server: Server,
  ) {
    const subscriptions = vscode.Disposable.from(
      view.webview.onDidReceiveMessage((message: FromPage) => this.receive(message).catch(complain)),
      view.onDidChangeViewState(this.refresh),
      server.onDidChangeState(this.refresh),
      watchSources(PROGRAMS_AND_EVIDENCE, this.refresh),
    );
    view.onDidDispose(() => {
      this.isDisposed = true;
      subscriptions.dispose();
    });
    const icon = (theme: string) => vscode.Uri.joinPath(extension, "icons", `anchor-${theme}.svg`);
    view.iconPath = { light: icon("light"), dark: icon("dark") };
    loadPage(view.webview, extension);
  }

  send(message: ToPage): void {
    if (this.waiting) this.waiting.push(message);
    else if (!this.isDisposed) void this.view.webview.postMessage(message);
  }

  private readonly refresh = debounce(60, async () => {
    const form = this.form;
    if (!form || this.isDisposed || !this.view.visible) return;
    const { report } = await judge(this.server, form);
    if (!this.isDisposed) this.view.title = `Dry run: ${report.file}`;
    this.send({ type: "report", report, revision: form.revision });
  });

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      case "ready": {
        const waiting = this.waiting ?? [];
        this.waiting = undefined;
        return waiting.forEach((each) => this.send(each));
      }
      case "change":
        this.form = message.form;
        return this.refresh();
      case "save":
        return saveAsCase(this.server, message.form);
      case "copy":
        return copyAsCommand(this.server, message.form);
      case "browse": {
        const path = await chooseEvidence(message.form, message.folder);
        return path ? this.send({ type: "evidencePath", path }) : undefined;
      }
      case "remedy":
        return vscode.commands.executeCommand(...REMEDY_COMMANDS[message.remedy]);
    }
  }
}
