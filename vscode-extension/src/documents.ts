import * as vscode from "vscode";

export const PROGRAMS = [
  { language: "axon", scheme: "file" },
  { language: "axon", scheme: "untitled" },
];

/** Files whose unsaved text the server needs, though it offers no features in them. */
export const COMPANIONS = [
  { scheme: "file", pattern: "**/*.cases.toml" },
  { scheme: "file", pattern: "**/axon-lsp.toml" },
];

export function isProgram(document: vscode.TextDocument): boolean {
  return vscode.languages.match(PROGRAMS, document) > 0;
}

export function fileName(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf("/") + 1);
}

/** In a label, `$(name)` would become an icon. */
export function asLabel(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
}

/** Calls `listener` when a file that the server reads is edited or closed, or one matching `glob` changes on disk. */
export function watchSources(glob: string, listener: (uri: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(glob);
  const inEditor = (document: vscode.TextDocument) => {
    if (vscode.languages.match([...PROGRAMS, ...COMPANIONS], document)) listener(document.uri);
  };
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(listener),
    watcher.onDidChange(listener),
    watcher.onDidDelete(listener),
    vscode.workspace.onDidChangeTextDocument((edit) => edit.contentChanges.length && inEditor(edit.document)),
    vscode.workspace.onDidCloseTextDocument(inEditor),
  );
}
