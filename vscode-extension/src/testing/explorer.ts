import * as vscode from "vscode";
import { debounce } from "../debounce";
import { isProgram, watchSources } from "../documents";
import { complain, withoutLinks } from "../notify";
import type { Server } from "../server/server";
import { runCases, runCasesFor } from "./run";
import { CaseTree } from "./tree";

export function registerTests(server: Server): vscode.Disposable[] {
  const controller = vscode.tests.createTestController("axon", "AXON cases");
  const tree = new CaseTree(controller, server);
  const rediscover = debounce(300, () => tree.discover());
  const edited = new Set<vscode.TestItem>();
  const reload = debounce(300, async () => {
    for (const file of edited) {
      edited.delete(file);
      await tree.load(file);
    }
  });

  function changed(uri: vscode.Uri): void {
    // Any program may import the one that changed.
    controller.invalidateTestResults();
    const file = controller.items.get(uri.toString().replace(/\.axon$/, ".cases.toml"));
    if (file) edited.add(file);
    reload();
  }

  async function runForActiveProgram(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !isProgram(document)) return;
    const options = { location: vscode.ProgressLocation.Notification, title: "Running AXON cases", cancellable: true };
    const tally = await vscode.window.withProgress(options, (_, cancellation) =>
      runCasesFor(tree, server, document.uri, cancellation).catch((error) => {
        if (!cancellation.isCancellationRequested) throw error;
      }),
    );
    if (tally && (await vscode.window.showInformationMessage(withoutLinks(tally), "Show Results")))
      await vscode.commands.executeCommand("testing.showMostRecentOutput");
  }

  controller.refreshHandler = () => tree.discover();
  const run = (request: vscode.TestRunRequest, token: vscode.CancellationToken) =>
    runCases(tree, server, request, token);
  controller.createRunProfile("Run", vscode.TestRunProfileKind.Run, run, true);
  const created = vscode.workspace.createFileSystemWatcher("**/*.cases.toml", false, true, true);
  // A deleted folder is reported under its own name, not those of the files in it.
  const deleted = vscode.workspace.createFileSystemWatcher("**/*", true, true, false);
  return [
    controller,
    vscode.commands.registerCommand("axon.runCases", () => runForActiveProgram().catch(complain)),
    created,
    deleted,
    created.onDidCreate(rediscover),
    deleted.onDidDelete((uri) => tree.files.some((file) => file.id.startsWith(uri.toString())) && rediscover()),
    watchSources("**/{*.axon,*.cases.toml,axon-lsp.toml}", changed),
    server.hosts.onDidChange(() => controller.invalidateTestResults()),
    vscode.workspace.onDidRenameFiles(rediscover),
    vscode.workspace.onDidChangeWorkspaceFolders(rediscover),
    server.onDidChangeState(() => server.state.kind === "running" && rediscover()),
  ];
}
