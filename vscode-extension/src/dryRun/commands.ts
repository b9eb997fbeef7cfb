// The ways into the dry-run panel: a lens, the palette, a menu, or a window that is restored.
import * as vscode from "vscode";
import { isProgram } from "../documents";
import { complain } from "../notify";
import { Problem } from "../problem";
import type { Selection } from "../server/protocol";
import type { Server } from "../server/server";
import { DryRunPanel } from "./panel";

const VIEW_TYPE = "axon.dryRun";

interface Subject {
  uri: string;
  selection?: Selection;
}

export function registerDryRun(extension: vscode.Uri, server: Server): vscode.Disposable[] {
  let panel: DryRunPanel | undefined;

  function adopt(view: vscode.WebviewPanel): DryRunPanel {
    panel?.view.dispose();
    view.onDidDispose(() => (panel = undefined));
    return (panel = new DryRunPanel(view, extension, server));
  }

  async function open(given: Subject | undefined, text?: string): Promise<void> {
    const subject = given ?? (await subjectAtCursor(server)) ?? panel?.form ?? (await chooseProgram());
    if (!subject) return;
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    const shown =
      panel ?? adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Dry run", vscode.ViewColumn.Beside, options));
    shown.view.reveal();
    shown.send({ type: "open", uri: subject.uri, selection: subject.selection, text });
  }

  return [
    // A lens passes its subject; a menu passes the URI of the active editor.
    vscode.commands.registerCommand("axon.openDryRun", (given?: Subject | vscode.Uri) =>
      open(given instanceof vscode.Uri ? undefined : given).catch(complain),
    ),
    vscode.commands.registerCommand("axon.dryRunSelection", () => {
      const editor = vscode.window.activeTextEditor;
      return open(undefined, editor?.document.getText(editor.selection) || undefined).catch(complain);
    }),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      // A tab that was hidden at the reload is restored only when shown, perhaps after another panel has been opened.
      deserializeWebviewPanel: (view) => Promise.resolve(void (panel ? view.dispose() : adopt(view))),
    }),
  ];
}

/** With no selection where the cursor is in no anchor or run: the panel then keeps the one it has. */
async function subjectAtCursor(server: Server): Promise<Subject | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !isProgram(editor.document)) return undefined;
  const { line } = editor.selection.start;
  // If the server is not running, the panel says so.
  const targets = await server.ask("targets", editor.document.uri, {}).catch(() => []);
  const target = targets.find(({ range }) => range.start.line <= line && line <= range.end.line);
  return { uri: editor.document.uri.toString(), selection: target?.selection };
}

async function chooseProgram(): Promise<Subject | undefined> {
  const open = vscode.workspace.textDocuments.filter(isProgram).map((document) => document.uri);
  const uris = [...open, ...(await vscode.workspace.findFiles("**/*.axon"))];
  const choices = [...new Map(uris.map((uri) => [uri.toString(), vscode.workspace.asRelativePath(uri)]))].map(
    ([uri, label]) => ({ uri, label }),
  );
  if (!choices.length) throw new Problem("Open an .axon file first: a dry run judges a text with its anchors.");
  if (choices.length === 1) return choices[0];
  return vscode.window.showQuickPick(choices, { placeHolder: "The AXON file whose anchors judge the text" });
}
