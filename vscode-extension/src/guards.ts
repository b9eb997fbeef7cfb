// The "AXON Guards" view: each run and endpoint of the open folders, with its anchors.
import * as vscode from "vscode";
import { debounce } from "./debounce";
import { watchSources } from "./documents";
import { messageOf } from "./problem";
import type { FileGuards, Guard, Named } from "./server/protocol";
import type { Server } from "./server/server";

type Row = vscode.TreeItem & { children?: Row[] };

const WARNING = new vscode.ThemeIcon("warning", new vscode.ThemeColor("list.warningForeground"));

export function registerGuards(server: Server): vscode.Disposable[] {
  let rows: Row[] = [];
  const changes = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<Row>("axon.guards", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getTreeItem: (row) => row,
      getChildren: (row) => (row ? row.children : rows),
    },
  });
  const refresh = debounce(300, async () => {
    if (!view.visible) return;
    try {
      const { files, note } = await server.ask("guards", undefined, {});
      const unguarded = files.flatMap((file) => file.guards).filter((guard) => !guard.isGuarded).length;
      rows = files.length ? [...files.map(fileRow), noteRow(note)] : [];
      view.description = unguarded ? `${unguarded} unguarded` : undefined;
      view.message = files.length ? undefined : "There is no flow in the open folders.";
    } catch (error) {
      [rows, view.description, view.message] = [[], undefined, messageOf(error)];
    }
    changes.fire();
  });
  // A folder that comes or goes is reported under its own name, not those of the files in it.
  const folders = vscode.workspace.createFileSystemWatcher("**/*", false, true, false);
  refresh();
  return [
    view,
    changes,
    folders,
    folders.onDidCreate(refresh),
    folders.onDidDelete(refresh),
    view.onDidChangeVisibility(refresh),
    server.onDidChangeState(refresh),
    watchSources("**/{*.axon,axon-lsp.toml}", refresh),
    vscode.workspace.onDidChangeWorkspaceFolders(refresh),
  ];
}

/** Not the view's message, which would take most of its room in the Explorer. */
function noteRow(note: string): Row {
  return {
    label: note.replaceAll("`", ""),
    tooltip: new vscode.MarkdownString(note),
    iconPath: new vscode.ThemeIcon("info"),
  };
}

function fileRow({ uri, guards, unstarted, doubt }: FileGuards): Row {
  const resourceUri = vscode.Uri.parse(uri);
  const children = [
    ...(doubt ? [{ label: "May be incomplete", description: doubt, tooltip: doubt, iconPath: WARNING }] : []),
    ...guards.map((guard) => guardRow(uri, guard)),
    ...unstarted.map((flow) => ({
      label: `flow ${flow.name}`,
      description: "no run or endpoint starts it",
      iconPath: new vscode.ThemeIcon("circle-slash"),
      command: goTo(flow),
    })),
  ];
  const label = vscode.workspace.asRelativePath(resourceUri);
  const collapsibleState = vscode.TreeItemCollapsibleState.Expanded;
  return { id: uri, label, resourceUri, iconPath: vscode.ThemeIcon.File, collapsibleState, children };
}

function guardRow(uri: string, { kind, label, summary, line, isGuarded, anchors }: Guard): Row {
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  return {
    label,
    description: summary,
    tooltip: `${label}: ${summary}`,
    iconPath: isGuarded ? new vscode.ThemeIcon(kind === "run" ? "shield" : "globe") : WARNING,
    command: goTo({ uri, line }),
    collapsibleState: anchors.length ? Collapsed : None,
    children: anchors.map((anchor, index) => ({
      label: `${index + 1}. ${anchor.name}`,
      description: anchor.fault ?? undefined,
      iconPath: anchor.fault ? WARNING : undefined,
      command: goTo(anchor),
    })),
  };
}

function goTo({ uri, line }: Pick<Named, "uri" | "line">): vscode.Command | undefined {
  if (uri === null || line === null) return undefined;
  const selection = new vscode.Range(line, 0, line, 0);
  return { title: "Open", command: "vscode.open", arguments: [vscode.Uri.parse(uri), { selection }] };
}
