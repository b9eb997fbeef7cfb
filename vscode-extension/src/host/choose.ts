// Asks which host file to run, and in which Python.
import { isAbsolute } from "node:path";
import * as vscode from "vscode";
import { asLabel } from "../documents";
import { Problem } from "../problem";
import type { Host } from "../server/protocol";
import type { Server } from "../server/server";
import { shortPath } from "./setting";

type Choice = vscode.QuickPickItem & { path?: string; asksForPath?: boolean };

export async function chooseHost(server: Server, program: vscode.Uri): Promise<Host | undefined> {
  if (!vscode.workspace.isTrusted)
    throw new Problem("A host file is code, so it runs only in a folder that you trust.", ["Manage Workspace Trust"]);
  if (program.scheme === "file" && !vscode.workspace.getWorkspaceFolder(program))
    throw new Problem("Open this file's folder first: a host file is chosen for a folder.");
  const { folder, files, pythons } = await server.ask("hostChoices", program, {});
  const listed = (paths: string[]) => paths.map((path) => ({ label: asLabel(shortPath(path, folder)), path }));
  const file = await pick(
    [...listed(files), { label: "Another file…", asksForPath: true }],
    "The Python file with your rules, patterns, handlers or support_judge",
    { title: "Host file", defaultUri: vscode.Uri.file(folder), filters: { Python: ["py"] } },
  );
  if (!file?.path) return undefined;
  const own = {
    label: "The server's own Python",
    description: "if the file imports only axon_lsp and the standard library",
  };
  const python = await pick(
    [...listed(pythons), own, { label: "Another Python…", asksForPath: true }],
    "The Python that has the packages which it imports",
  );
  if (!python) return undefined;
  const detail =
    `It will run, with your rights, whenever a text is judged for an AXON file in ${folder}: now, after each change to it, ` +
    `and when you next open this folder. It runs in ${python.path ?? "the server's own Python"}.`;
  const question = `Run ${shortPath(file.path, folder)} for this project?`;
  const agreed = await vscode.window.showWarningMessage(question, { modal: true, detail }, "Run It");
  return agreed ? { folder, file: file.path, python: python.path } : undefined;
}

/** With no `dialog` a path is typed, since a file dialog may follow the link that makes a Python a virtual one. */
async function pick(
  choices: Choice[],
  placeHolder: string,
  dialog?: vscode.OpenDialogOptions,
): Promise<Choice | undefined> {
  const options = { title: "Use a host file", ignoreFocusOut: true };
  const chosen = await vscode.window.showQuickPick(choices, { ...options, placeHolder });
  if (!chosen?.asksForPath) return chosen;
  const validateInput = (typed: string) => (isAbsolute(typed.trim()) ? undefined : "Give an absolute path.");
  const path = dialog
    ? (await vscode.window.showOpenDialog(dialog))?.[0]?.fsPath
    : (await vscode.window.showInputBox({ ...options, prompt: placeHolder, validateInput }))?.trim();
  return path ? { ...chosen, path } : undefined;
}
