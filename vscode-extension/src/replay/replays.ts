import path from "node:path";
import * as vscode from "vscode";
import type { Subject } from "../dryRun/choose";
import type { OpenLine } from "../dryRun/commands";
import { complain, withoutLinks } from "../notify";
import { messageOf, Problem } from "../problem";
import type { LogSource } from "../server/protocol";
import type { Server } from "../server/server";
import { chooseOptions, chooseSource } from "./source";

type Order = Required<Subject> & LogSource;
type FromReport = { type: "again" | "change" } | { type: "open"; line: number };

/** One replay at a time, and the tab with the last one's report. */
export class Replays {
  private running?: vscode.CancellationTokenSource;
  private shown?: { view: vscode.WebviewPanel; order: Order };

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
    private readonly openLine: OpenLine,
  ) {}

  async start({ uri, selection }: Required<Subject>): Promise<void> {
    const source = await chooseSource(this.memory, vscode.Uri.parse(uri));
    if (source) await this.run({ uri, selection, ...source });
  }

  private async run(order: Order): Promise<void> {
    this.running?.cancel();
    const running = (this.running = new vscode.CancellationTokenSource());
    const { uri, ...asked } = order;
    try {
      const { page } = await withProgress(`Replaying ${path.basename(order.log)}`, running, (onProgress) =>
        this.server.ask("replay", vscode.Uri.parse(uri), asked, running.token, onProgress),
      );
      if (!running.token.isCancellationRequested) this.show(order, page);
    } catch (error) {
      if (error instanceof Problem) throw error;
      if (!running.token.isCancellationRequested) await this.offerAnotherTry(order, messageOf(error));
    }
  }

  private async offerAnotherTry(order: Order, failure: string): Promise<void> {
    if (!(await vscode.window.showErrorMessage(withoutLinks(failure), "Change Options"))) return;
    const source = await chooseOptions(this.memory, order);
    if (source) await this.run({ ...order, ...source });
  }

  private show(order: Order, page: string): void {
    const view = this.shown?.view ?? this.createView();
    this.shown = { view, order };
    view.title = `Replay: ${path.basename(order.log)}`;
    view.webview.html = page;
    view.reveal();
  }

  private createView(): vscode.WebviewPanel {
    const options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [],
      retainContextWhenHidden: true,
      enableFindWidget: true,
    };
    // In the first column, so that the dry run opens beside it.
    const view = vscode.window.createWebviewPanel("axon.replay", "Replay", vscode.ViewColumn.One, options);
    view.webview.onDidReceiveMessage((message: FromReport) => this.receive(message).catch(complain));
    view.onDidDispose(() => (this.shown = undefined));
    return view;
  }

  private async receive(message: FromReport): Promise<void> {
    if (!this.shown) return;
    const { order } = this.shown;
    if (message.type !== "open") return message.type === "again" ? this.run(order) : this.start(order);
    const { uri, ...asked } = order;
    const reading = new vscode.CancellationTokenSource();
    try {
      const line = await withProgress(`Reading line ${message.line} of ${path.basename(order.log)}`, reading, () =>
        this.server.ask("logLine", vscode.Uri.parse(uri), { ...asked, line: message.line }, reading.token),
      );
      this.openLine(order, message.line, line);
    } catch (error) {
      if (!reading.token.isCancellationRequested) throw error;
    }
  }
}

function withProgress<Answer>(
  title: string,
  source: vscode.CancellationTokenSource,
  work: (onProgress: (percentage: number, message: string) => void) => Promise<Answer>,
): Thenable<Answer> {
  const options = { location: vscode.ProgressLocation.Notification, title: withoutLinks(title), cancellable: true };
  return vscode.window.withProgress(options, (progress, cancellation) => {
    cancellation.onCancellationRequested(() => source.cancel());
    let shown = 0;
    return work((percentage, message) => {
      progress.report({ increment: percentage - shown, message });
      shown = percentage;
    });
  });
}
