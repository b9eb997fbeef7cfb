import * as vscode from "vscode";
import { messageOf, Problem, type Remedy } from "./problem";

export const REMEDY_COMMANDS: Record<Remedy, [command: string, ...args: string[]]> = {
  Install: ["axon.installServer"],
  "Restart Server": ["axon.restartServer"],
  "Show Log": ["axon.showLog"],
  "Open Settings": ["workbench.action.openSettings", "@ext:axon-lsp.axon"],
  "Manage Workspace Trust": ["workbench.trust.manage"],
};

/** A notification turns `[a](command:b)` into a link that runs a command, and a file's name can spell that. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "] (");
}

export async function complain(error: unknown): Promise<void> {
  const remedies = error instanceof Problem ? error.remedies : [];
  const show = remedies[0] === "Install" ? vscode.window.showInformationMessage : vscode.window.showErrorMessage;
  const chosen = await show(withoutLinks(messageOf(error)), ...remedies);
  if (chosen) await vscode.commands.executeCommand(...REMEDY_COMMANDS[chosen]);
}
