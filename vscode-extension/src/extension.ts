import * as vscode from "vscode";
import { registerDryRun } from "./dryRun/commands";
import { registerGuards } from "./guards";
import { registerHosts } from "./host/commands";
import { registerReplay } from "./replay/commands";
import { Server } from "./server/server";
import { showStatus } from "./server/status";
import { registerTests } from "./testing/explorer";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("AXON", { log: true });
  const running = (server = new Server(context, log));
  const dryRun = registerDryRun(context, running, log);
  context.subscriptions.push(
    log,
    ...showStatus(running),
    ...registerHosts(running),
    ...dryRun.subscriptions,
    registerReplay(context, running, dryRun.openLine),
    ...registerGuards(running),
    ...registerTests(running),
    vscode.commands.registerCommand("axon.restartServer", () => running.restart()),
    vscode.commands.registerCommand("axon.installServer", () => running.install()),
    vscode.commands.registerCommand("axon.showLog", () => log.show()),
    onSettingChanged("axon.server.path", () => running.restart()),
    onSettingChanged("axon.python.path", () => running.state.kind === "stopped" && running.restart()),
  );
  void vscode.commands.executeCommand("setContext", "axon.isActive", true);
  void running.restart();
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}

/** By value, because the editor also reports a change when a workspace gains trust, as it may at a test run's start. */
function onSettingChanged(name: string, listener: () => unknown): vscode.Disposable {
  const read = () => vscode.workspace.getConfiguration().get(name);
  let value = read();
  return vscode.workspace.onDidChangeConfiguration(() => {
    if (read() === value) return;
    value = read();
    listener();
  });
}
