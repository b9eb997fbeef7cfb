import * as vscode from "vscode";
import { debounce } from "../debounce";
import { watchSources } from "../documents";
import { complain, REMEDY_COMMANDS } from "../notify";
import type { Server } from "../server/server";
import { chooseEvidence, copyAsCommand, saveAsCase } from "./actions";
import type { FromPage, ToPage } from "./messages";
import { loadPage } from "./page";
import { judge } from "./report";
import type { FormStore } from "./store";

const WHAT_BEARS_ON_A_VERDICT = "**/*.{axon,toml,py,jsonl,txt,text,md,markdown}";
const SLOW_MILLISECONDS = 1500;

/** The extension's end of the dry-run panel: it judges the page's form whenever that or a source changes. */
export class DryRunPanel {
  /** By selection. The one before a rename stays too, since the page may not have taken up the new name yet. */
  private bookmarks = new Map<string, unknown>();
  private judging?: vscode.CancellationTokenSource;
  private isDisposed = false;
  /** Messages that wait for the page to load; undefined once it has. */
  private waiting?: ToPage[] = [];

  constructor(
    readonly view: vscode.WebviewPanel,
    extension: vscode.Uri,
    private readonly server: Server,
    private readonly store: FormStore,
  ) {
    const subscriptions = vscode.Disposable.from(
      view.webview.onDidReceiveMessage((message: FromPage) => this.receive(message).catch(complain)),
      view.onDidChangeViewState(this.refresh),
      server.onDidChangeState(this.refresh),
      server.hosts.onDidChange(() => this.startAfresh()),
      watchSources(WHAT_BEARS_ON_A_VERDICT, (uri) => {
        // Not for any other file, or a log that keeps growing would never let a long run finish.
        if (uri.toString() === store.form?.uri || uri.path.endsWith(".py")) this.startAfresh();
        else this.refresh();
      }),
    );
    view.onDidDispose(() => {
      this.isDisposed = true;
      this.judging?.cancel();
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
    const form = this.store.form;
    if (!form || this.isDisposed || !this.view.visible) return;
    const { token } = (this.judging = new vscode.CancellationTokenSource());
    const asked = JSON.stringify(form.selection);
    const slow = setTimeout(() => this.send({ type: "slow" }), SLOW_MILLISECONDS);
    const { report, bookmark } = await judge(this.server, form, this.bookmarks.get(asked), token);
    clearTimeout(slow);
    if (token.isCancellationRequested) return;
    this.bookmarks = new Map([[asked, this.bookmarks.get(asked)]]).set(JSON.stringify(report.selection), bookmark);
    if (!this.isDisposed) this.view.title = `Dry run: ${report.file}`;
    this.send({ type: "report", report, revision: form.revision });
  });

  private startAfresh(): void {
    this.judging?.cancel();
    this.refresh();
  }

  private async receive(message: FromPage): Promise<void> {
    switch (message.type) {
      case "ready": {
        const waiting = this.waiting ?? [];
        this.waiting = undefined;
        if (this.store.form) this.send({ type: "restore", form: this.store.form });
        return waiting.forEach((each) => this.send(each));
      }
      case "change":
        this.store.keep(message.form);
        return this.startAfresh();
      case "useHost":
      case "turnOffHost":
        return vscode.commands.executeCommand(`axon.${message.type}`, vscode.Uri.parse(message.form.uri));
      case "save":
        return saveAsCase(this.server, message.form, message.asksForVerdict);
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
