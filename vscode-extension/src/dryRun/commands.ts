// The ways into the dry-run panel: a lens, the palette, a menu, or a window that is restored.
import * as vscode from "vscode";
import { complain, withoutLinks } from "../notify";
import { messageOf } from "../problem";
import type { LogLine } from "../server/protocol";
import type { Server } from "../server/server";
import { chooseJudge, chooseProgram, type Subject, subjectAtCursor } from "./choose";
import { draftOf } from "./logLine";
import type { Opening } from "./messages";
import { DryRunPanel } from "./panel";
import { FormStore } from "./store";

const VIEW_TYPE = "axon.dryRun";

export type OpenLine = (subject: Subject, number: number, line: LogLine) => void;

export function registerDryRun(
  context: vscode.ExtensionContext,
  server: Server,
  log: vscode.LogOutputChannel,
): { subscriptions: vscode.Disposable[]; openLine: OpenLine } {
  const file = vscode.Uri.joinPath(context.storageUri ?? context.globalStorageUri, "dry-run.json").fsPath;
  const store = new FormStore(file, (error) => log.warn(`The dry run's draft was not kept: ${messageOf(error)}`));
  let panel: DryRunPanel | undefined;

  function adopt(view: vscode.WebviewPanel): DryRunPanel {
    view.onDidDispose(() => (panel = undefined));
    return (panel = new DryRunPanel(view, context.extensionUri, server, store));
  }

  /** A tab that was hidden when the window loaded is not restored until shown, and no API shows it. */
  function createInPlaceOfSleeper(): DryRunPanel {
    const sleepers = vscode.window.tabGroups.all.flatMap((group) => group.tabs).filter(isDryRunTab);
    const column = sleepers[0]?.group.viewColumn ?? vscode.ViewColumn.Beside;
    const options = { retainContextWhenHidden: true, enableFindWidget: true };
    void vscode.window.tabGroups.close(sleepers, true);
    return adopt(vscode.window.createWebviewPanel(VIEW_TYPE, "Dry run", column, options));
  }

  function show(subject: Subject | undefined, opening?: Opening): void {
    if (!subject) return;
    const shown = panel ?? createInPlaceOfSleeper();
    shown.view.reveal();
    shown.send({ type: "open", uri: subject.uri, selection: subject.selection, ...opening });
  }

  const openLine: OpenLine = (subject, number, line) => {
    show(subject, { line: { number, draft: draftOf(line.case) } });
    if (line.note) void vscode.window.showWarningMessage(withoutLinks(line.note));
  };

  async function open(given?: Subject): Promise<void> {
    show(given ?? (await subjectAtCursor(server)) ?? (panel && store.form) ?? (await chooseProgram()));
  }

  async function openWithSelection(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    // A text field turns CRLF into LF, and the text that is judged must be the one on show.
    const text = editor?.document.getText(editor.selection).replaceAll("\r\n", "\n");
    return text ? show(await chooseJudge(server, "the selected text", store.form), { text }) : open();
  }

  function follow({ files }: vscode.FileRenameEvent): void {
    const form = store.form;
    const move = files.find(({ oldUri }) => `${form?.uri}/`.startsWith(`${oldUri.toString()}/`));
    if (!form || !move) return;
    const uri = move.newUri.toString() + form.uri.slice(move.oldUri.toString().length);
    store.keep({ ...form, uri });
    panel?.send({ type: "moved", uri });
  }

  const subscriptions = [
    // A lens passes its subject; a menu passes the URI of the active editor.
    vscode.commands.registerCommand("axon.openDryRun", (given?: Subject | vscode.Uri) =>
      open(given instanceof vscode.Uri ? undefined : given).catch(complain),
    ),
    vscode.commands.registerCommand("axon.dryRunSelection", () => openWithSelection().catch(complain)),
    vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (view) => Promise.resolve(void (panel || !store.form ? view.dispose() : adopt(view))),
    }),
    vscode.workspace.onDidRenameFiles(follow),
    { dispose: () => store.flush() },
  ];
  return { subscriptions, openLine };
}

function isDryRunTab({ input }: vscode.Tab): boolean {
  // The editor puts a prefix of its own on the type.
  return input instanceof vscode.TabInputWebview && input.viewType.endsWith(VIEW_TYPE);
}
