// Which program, and which of its anchors or runs, a dry run is about.
import * as vscode from "vscode";
import { asLabel, isProgram } from "../documents";
import { Problem } from "../problem";
import type { Selection } from "../server/protocol";
import type { Server } from "../server/server";

/** Of a larger folder, only the open programs' anchors are listed, with a way to the other files. */
const MOST_FILES_LISTED = 30;

export interface Subject {
  uri: string;
  selection?: Selection;
}

/** With no selection where the cursor is in no anchor or run: the panel then keeps the one it has. */
export async function subjectAtCursor(server: Server): Promise<Subject | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !isProgram(editor.document)) return undefined;
  const { line } = editor.selection.start;
  // If the server is not running, the panel says so.
  const targets = await server.ask("targets", editor.document.uri, {}).catch(() => []);
  const target = targets.find(({ range }) => range.start.line <= line && line <= range.end.line);
  return { uri: editor.document.uri.toString(), selection: target?.selection };
}

export async function chooseProgram(): Promise<Subject | undefined> {
  const choices = unique([...openPrograms(), ...(await programsOnDisk())]).map((uri) => ({ uri, label: pathOf(uri) }));
  if (!choices.length) throw new Problem("Open an .axon file first: a dry run judges a text with its anchors.");
  if (choices.length === 1) return choices[0];
  return vscode.window.showQuickPick(choices, { placeHolder: "The AXON file whose anchors judge the text" });
}

/** Asks which anchor or run is to judge `what`. The last one used comes first. */
export async function chooseJudge(server: Server, what: string, last?: Subject): Promise<Subject | undefined> {
  const onDisk = await programsOnDisk();
  const areMany = onDisk.length > MOST_FILES_LISTED;
  const uris = unique([...(last ? [last.uri] : []), ...openPrograms(), ...(areMany ? [] : onDisk)]);
  const chosen = await pick(await judgesIn(server, uris), what, last, areMany);
  if (chosen !== "elsewhere") return chosen;
  const program = await chooseProgram();
  const inProgram = program && (await pick(await judgesIn(server, [program.uri]), what, last, false));
  return inProgram === "elsewhere" ? undefined : inProgram;
}

type Judge = vscode.QuickPickItem & { subject: Subject | "elsewhere" };

async function judgesIn(server: Server, uris: string[]): Promise<Judge[]> {
  const ofFile = async (uri: string) => {
    const targets = await server.ask("targets", vscode.Uri.parse(uri), {}).catch((error) => {
      // The last program may be gone, which is no obstacle; a server that has stopped is.
      if (error instanceof Problem) throw error;
      return [];
    });
    return targets.map(({ label, selection }) => ({ label, description: pathOf(uri), subject: { uri, selection } }));
  };
  return (await Promise.all(uris.map(ofFile))).flat();
}

async function pick(
  judges: Judge[],
  what: string,
  last: Subject | undefined,
  hasMore: boolean,
): Promise<Judge["subject"] | undefined> {
  const lastUsed = JSON.stringify({ uri: last?.uri, selection: last?.selection });
  const rank = (judge: Judge) => Number(JSON.stringify(judge.subject) !== lastUsed);
  const choices = judges.toSorted((one, other) => rank(one) - rank(other));
  if (hasMore) choices.push({ label: "In another file…", alwaysShow: true, subject: "elsewhere" });
  if (!choices.length) throw new Problem(`There is no anchor to judge ${what} with. Write one in an .axon file.`);
  const options = { placeHolder: `The anchor or run that judges ${what}`, matchOnDescription: true };
  return (choices.length === 1 ? choices[0] : await vscode.window.showQuickPick(choices, options))?.subject;
}

function openPrograms(): string[] {
  return vscode.workspace.textDocuments.filter(isProgram).map((document) => document.uri.toString());
}

async function programsOnDisk(): Promise<string[]> {
  return (await vscode.workspace.findFiles("**/*.axon")).map((uri) => uri.toString()).sort();
}

function unique(uris: string[]): string[] {
  return [...new Set(uris)];
}

function pathOf(uri: string): string {
  return asLabel(vscode.workspace.asRelativePath(vscode.Uri.parse(uri)));
}
