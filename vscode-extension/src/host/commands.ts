// Switches a host file on and off, and shows in the status bar that one is in use.
import path from "node:path";
import * as vscode from "vscode";
import { asLabel, isProgram } from "../documents";
import { chooseProgram } from "../dryRun/choose";
import { complain } from "../notify";
import { Problem } from "../problem";
import type { Host } from "../server/protocol";
import type { Server } from "../server/server";
import { chooseHost } from "./choose";

const MENU = "axon.showHostMenu";

export function registerHosts(server: Server): vscode.Disposable[] {
  const { hosts } = server;
  const item = vscode.window.createStatusBarItem("axon.host", vscode.StatusBarAlignment.Left);
  item.name = "AXON Host File";
  item.command = MENU;

  function showStatus(): void {
    const [first, ...others] = hosts.inUse;
    void vscode.commands.executeCommand("setContext", "axon.hasHost", first !== undefined);
    if (!first) return item.hide();
    const name = others.length ? `${others.length + 1} host files` : path.basename(first.file);
    item.text = `$(plug) ${asLabel(name)}`;
    item.tooltip = hosts.inUse.map(describe).join("\n");
    item.accessibilityInformation = { label: `AXON judges with ${name}`, role: "button" };
    item.show();
  }

  async function use(given: unknown): Promise<void> {
    const active = vscode.window.activeTextEditor?.document;
    const known = given instanceof vscode.Uri ? given : active && isProgram(active) ? active.uri : undefined;
    const program = known?.toString() ?? (await chooseProgram())?.uri;
    const host = program && (await chooseHost(server, vscode.Uri.parse(program)));
    if (host) await hosts.turnOn(host);
  }

  async function whichHost(given?: unknown): Promise<Host | undefined> {
    if (!hosts.inUse.length) throw new Problem("No host file is in use.");
    const known = given instanceof vscode.Uri ? hosts.of(given) : undefined;
    if (known || hosts.inUse.length === 1) return known ?? hosts.inUse[0];
    const choices = hosts.inUse.map((host) => ({
      label: asLabel(path.basename(host.file)),
      description: asLabel(host.folder),
      host,
    }));
    return (await vscode.window.showQuickPick(choices, { placeHolder: "Which host file" }))?.host;
  }

  async function turnOff(given: unknown): Promise<void> {
    const host = await whichHost(given);
    if (host) await hosts.turnOff(host);
  }

  async function showMenu(): Promise<void> {
    const host = await whichHost();
    if (!host) return;
    const choices = [
      { label: "Turn Off", act: () => hosts.turnOff(host) },
      { label: "Open the File", act: () => vscode.window.showTextDocument(vscode.Uri.file(host.file)) },
      { label: "Choose Another File or Python…", act: () => use(undefined) },
      { label: "Show Log", description: "what it printed", act: () => vscode.commands.executeCommand("axon.showLog") },
    ];
    await (await vscode.window.showQuickPick(choices, { title: "AXON Host File", placeHolder: describe(host) }))?.act();
  }

  showStatus();
  return [
    item,
    hosts.onDidChange(showStatus),
    vscode.commands.registerCommand("axon.useHost", (given: unknown) => use(given).catch(complain)),
    vscode.commands.registerCommand("axon.turnOffHost", (given: unknown) => turnOff(given).catch(complain)),
    vscode.commands.registerCommand(MENU, () => showMenu().catch(complain)),
  ];
}

function describe({ folder, file, python }: Host): string {
  return `${file} judges the AXON files in ${folder}, in ${python ?? "the server's own Python"}.`;
}
