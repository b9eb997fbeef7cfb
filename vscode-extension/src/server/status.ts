import * as vscode from "vscode";
import { REMEDY_COMMANDS } from "../notify";
import type { Remedy } from "../problem";
import type { Server, State } from "./server";

const MENU = "axon.showServerMenu";

export function showStatus(server: Server): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("axon.status", vscode.StatusBarAlignment.Left);
  item.name = "AXON Server";
  item.command = MENU;
  const update = () => {
    const { state } = server;
    const icon = { starting: "loading~spin", installing: "loading~spin", running: "check", stopped: "warning" }[
      state.kind
    ];
    item.text = `$(${icon}) AXON`;
    item.tooltip = describe(state);
    item.accessibilityInformation = { label: `AXON server ${state.kind}`, role: "button" };
    item.backgroundColor =
      state.kind === "stopped" ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
  };
  update();
  item.show();
  return [item, server.onDidChangeState(update), vscode.commands.registerCommand(MENU, () => showMenu(server.state))];
}

function describe(state: State): string {
  if (state.kind === "stopped") return state.problem.message;
  if (state.kind === "running") return `axon-lsp ${state.version} (${state.program.origin}): ${state.program.path}`;
  return `The AXON server is ${state.kind}.`;
}

async function showMenu(state: State): Promise<void> {
  const first = state.kind === "stopped" ? state.problem.remedies : [];
  const choices = new Set<Remedy>([...first, "Restart Server", "Show Log", "Open Settings"]);
  const chosen = await vscode.window.showQuickPick([...choices], {
    title: "AXON Server",
    placeHolder: describe(state),
  });
  if (chosen) await vscode.commands.executeCommand(...REMEDY_COMMANDS[chosen as Remedy]);
}
