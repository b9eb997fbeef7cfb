// The panel's buttons.
import path from "node:path";
import * as vscode from "vscode";
import { fileName, isProgram, openDocument } from "../documents";
import { withoutLinks } from "../notify";
import { Problem } from "../problem";
import { executable } from "../server/programs";
import type { Server } from "../server/server";
import type { Form } from "./messages";
import { judgedCase } from "./report";
import { dryRunCommand } from "./shellCommand";

export async function saveAsCase(server: Server, form: Form, asksForVerdict: boolean): Promise<void> {
  const program = savedProgram(form, "its cases are kept beside it");
  const { judged, expectations } = await judgedCase(server, form);
  const choices = expectations.map((each, index) => ({ ...each, description: index ? "" : "what it gets now" }));
  const options = { title: "Save as case", placeHolder: "The verdict that the case should get", ignoreFocusOut: true };
  const wanted = asksForVerdict ? await vscode.window.showQuickPick(choices, options) : choices[0];
  if (!wanted) return;
  const name = await vscode.window.showInputBox({
    title: "Save as case",
    prompt: withoutLinks(`Name the case. It will expect: ${wanted.label}.`),
    value: String(judged.output ?? judged.input)
      .trim()
      .split(/\s+/, 8)
      .join(" "),
    ignoreFocusOut: true,
  });
  if (name === undefined) return;
  const unsaved = vscode.workspace.textDocuments.filter((document) => document.isDirty);
  const named = { name: name.trim() || undefined, ...judged, expect: wanted.expect };
  const saved = await server.ask("saveCase", program, { case: named });
  const cases = vscode.Uri.parse(saved.uri);
  const buffer = openDocument(cases);
  // Saving a buffer that was already changed would also save what the user has not chosen to.
  const isOnDisk = saved.onDisk || (buffer && !unsaved.includes(buffer) && (await buffer.save()));
  const news = isOnDisk ? `Saved in ${fileName(cases)}.` : `Added to ${fileName(cases)}, which has unsaved changes.`;
  if (await vscode.window.showInformationMessage(withoutLinks(news), "Show")) {
    const selection = new vscode.Range(saved.line, 0, saved.line, 0);
    await vscode.window.showTextDocument(cases, { selection, viewColumn: vscode.ViewColumn.One });
  }
}

export async function copyAsCommand(server: Server, form: Form): Promise<void> {
  const program = savedProgram(form, "the command reads it from the disk");
  if (!(await saveSources())) return;
  const { judged } = await judgedCase(server, form);
  if (server.state.kind !== "running") return;
  const { origin, path: location } = server.state.program;
  const host = server.hosts.of(program);
  // A host file needs its own Python's packages, and so the axon-lsp that is installed beside them.
  const theirs = host?.python && executable(path.join(path.dirname(host.python), "axon-lsp"));
  const runner = theirs || (origin === "PATH" ? "axon-lsp" : location);
  const command = dryRunCommand(vscode.env.shell, runner, program.fsPath, judged, host?.file);
  await vscode.env.clipboard.writeText(command);
  void vscode.window.showInformationMessage(
    `Copied the command, quoted for ${path.parse(vscode.env.shell).name || "sh"}.`,
  );
}

/** A path from the program's folder, which is how a saved case spells it. */
export async function chooseEvidence(form: Form, folder: boolean): Promise<string | undefined> {
  const home = vscode.Uri.joinPath(savedProgram(form, "evidence is found from its folder"), "..");
  const options = { title: "Evidence", defaultUri: home, canSelectFolders: folder, canSelectFiles: !folder };
  const [chosen] = (await vscode.window.showOpenDialog(options)) ?? [];
  return chosen && (path.relative(home.fsPath, chosen.fsPath).replaceAll(path.sep, "/") || ".");
}

function savedProgram(form: Form, why: string): vscode.Uri {
  const uri = vscode.Uri.parse(form.uri);
  if (uri.scheme !== "file") throw new Problem(`Save ${fileName(uri)} first: ${why}.`);
  return uri;
}

/** The panel judges unsaved text and the command cannot, so their verdicts agree only once the sources are saved. */
async function saveSources(): Promise<boolean> {
  const unsaved = vscode.workspace.textDocuments.filter(
    (document) =>
      document.isDirty && !document.isUntitled && (isProgram(document) || fileName(document.uri) === "axon-lsp.toml"),
  );
  if (!unsaved.length) return true;
  const question = withoutLinks(`Save ${unsaved.map((document) => fileName(document.uri)).join(", ")} first?`);
  const detail = "The command reads the files on disk, so it would not see your changes.";
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, "Save and Copy"))) return false;
  return (await Promise.all(unsaved.map(async (document) => document.save()))).every(Boolean);
}
