import * as vscode from "vscode";
import { asLabel } from "../documents";
import { messageOf } from "../problem";
import type { CaseFile, SavedCase } from "../server/protocol";
import type { Server } from "../server/server";

export function programOf(cases: vscode.Uri): vscode.Uri {
  return cases.with({ path: cases.path.replace(/\.cases\.toml$/, ".axon") });
}

export function lineRange(line: number): vscode.Range {
  return new vscode.Range(line, 0, line, 0);
}

/** The Test Explorer's items: each case file, under it each anchor or run, and under those the cases. */
export class CaseTree {
  constructor(
    readonly controller: vscode.TestController,
    private readonly server: Server,
  ) {}

  get files(): vscode.TestItem[] {
    return [...this.controller.items].map(([, file]) => file);
  }

  async discover(): Promise<void> {
    const uris = await vscode.workspace.findFiles("**/*.cases.toml", "**/{node_modules,.*}/**");
    const found = new Set(uris.map((uri) => this.file(uri)));
    this.controller.items.replace([...found]);
    for (const file of found) await this.load(file);
  }

  add(uri: vscode.Uri): vscode.TestItem {
    const file = this.file(uri);
    this.controller.items.add(file);
    return file;
  }

  /** Brings a file's items up to date, and gives its cases in the order of the file. */
  async load(file: vscode.TestItem): Promise<CaseFile<vscode.TestItem>> {
    const listing = await this.server
      .ask("listCases", programOf(file.uri!), {})
      .catch((error): CaseFile<SavedCase> => ({
        cases: [],
        errors: [{ uri: file.id, message: messageOf(error), line: 0 }],
      }));
    file.error = listing.errors[0]?.message;
    // The items stay while the file is half typed, so that the tree does not fold up at every keystroke.
    if (listing.errors.length) return { ...listing, cases: [] };
    const groups = new Map<string, { item: vscode.TestItem; members: vscode.TestItem[] }>();
    const namesakes = new Map<string, number>();
    const cases = listing.cases.map((saved) => {
      const group = groups.get(saved.group) ?? { item: this.child(file, saved.group, saved.group), members: [] };
      groups.set(saved.group, group);
      // An id that does not hang on the position keeps a case's result when another is put above it.
      namesakes.set(saved.name, (namesakes.get(saved.name) ?? 0) + 1);
      const item = this.child(group.item, `${namesakes.get(saved.name)} ${saved.name}`, saved.name);
      item.range = lineRange(saved.line);
      group.members.push(item);
      return item;
    });
    groups.forEach(({ item, members }) => item.children.replace(members));
    file.children.replace([...groups.values()].map(({ item }) => item));
    return { ...listing, cases };
  }

  private file(uri: vscode.Uri): vscode.TestItem {
    const id = uri.toString();
    return (
      this.controller.items.get(id) ??
      this.controller.createTestItem(id, asLabel(vscode.workspace.asRelativePath(uri)), uri)
    );
  }

  private child(parent: vscode.TestItem, key: string, label: string): vscode.TestItem {
    const id = JSON.stringify(key); // An id may not hold NUL.
    return parent.children.get(id) ?? this.controller.createTestItem(id, asLabel(label), parent.uri);
  }
}
