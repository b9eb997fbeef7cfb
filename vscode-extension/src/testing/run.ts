import * as vscode from "vscode";
import { fileName } from "../documents";
import { messageOf } from "../problem";
import type { CaseVerdict } from "../server/protocol";
import type { Server } from "../server/server";
import { type CaseTree, lineRange, programOf } from "./tree";

export async function runCases(
  tree: CaseTree,
  server: Server,
  request: vscode.TestRunRequest,
  cancellation: vscode.CancellationToken,
): Promise<void> {
  const run = tree.controller.createTestRun(request);
  try {
    if (!request.include) await tree.discover();
    for (const file of new Set(request.include?.map((item) => lineage(item).at(-1)!) ?? tree.files)) {
      if (cancellation.isCancellationRequested) break;
      if (isAmong(file, request.exclude)) continue;
      await runFile(tree, server, request, run, file, cancellation);
    }
  } finally {
    run.end();
  }
}

/** A program's own cases, and those that its importers have for its anchors. Gives their tally. */
export async function runCasesFor(
  tree: CaseTree,
  server: Server,
  program: vscode.Uri,
  cancellation: vscode.CancellationToken,
): Promise<string> {
  const { cases, errors } = await server.ask("runCases", program, {}, cancellation);
  if (!cases.length && !errors.length) return `No saved case tries the anchors of ${fileName(program)}.`;
  const items = new Map<string, { file: vscode.TestItem; cases: vscode.TestItem[] }>();
  for (const uri of new Set([...cases, ...errors].map((each) => each.uri))) {
    const file = tree.add(vscode.Uri.parse(uri));
    items.set(uri, { file, cases: (await tree.load(file)).cases });
  }
  const judged = cases.flatMap((verdict) => {
    const item = items.get(verdict.uri)?.cases[verdict.index];
    return item ? [{ item, verdict }] : [];
  });
  const broken = errors.map((error) => ({ item: items.get(error.uri)!.file, error }));
  const run = tree.controller.createTestRun(new vscode.TestRunRequest([...judged, ...broken].map(({ item }) => item)));
  for (const { item, verdict } of judged) record(run, item, verdict);
  for (const { item, error } of broken) run.errored(item, at(item, error.line, new vscode.TestMessage(error.message)));
  run.end();
  const passed = cases.filter((verdict) => verdict.status === "passed").length;
  const unread = broken.map(({ item }) => ` ${fileName(item.uri!)} has an error, so none of its cases ran.`);
  return `${passed} of ${cases.length} passed.${unread.join("")}`;
}

async function runFile(
  tree: CaseTree,
  server: Server,
  { include, exclude }: vscode.TestRunRequest,
  run: vscode.TestRun,
  file: vscode.TestItem,
  cancellation: vscode.CancellationToken,
): Promise<void> {
  const isWanted = (item: vscode.TestItem) => isAmong(item, include ?? [file]) && !isAmong(item, exclude);
  const giveUp = (reason: string, line: number) =>
    leaves(file)
      .filter(isWanted)
      .forEach((item) => run.errored(item, at(item, line, new vscode.TestMessage(reason))));
  // Listed afresh, because the server picks cases by position and the text may just have changed.
  const { cases, errors } = await tree.load(file);
  if (errors[0]) return giveUp(errors[0].message, errors[0].line);
  cases.filter(isWanted).forEach((item) => run.started(item));
  try {
    const indexes = cases.flatMap((item, index) => (isWanted(item) ? [index] : []));
    const verdicts = await server.ask("runCases", programOf(file.uri!), { indexes }, cancellation);
    verdicts.cases.forEach((verdict) => record(run, cases[verdict.index]!, verdict));
  } catch (failure) {
    if (!cancellation.isCancellationRequested) giveUp(messageOf(failure), 0);
  }
}

function record(
  run: vscode.TestRun,
  item: vscode.TestItem,
  { name, line, status, expected, actual }: CaseVerdict,
): void {
  const summary = status === "refused" ? actual : `Expected ${expected}, got ${actual}`;
  // The output is a terminal, which would obey control characters.
  const printable = `${status}: ${name}${status === "passed" ? "" : `. ${summary}`}`.replace(/\p{Cc}/gu, " ");
  run.appendOutput(`${printable}\r\n`, undefined, item);
  if (status === "passed") run.passed(item);
  else if (status === "failed") run.failed(item, at(item, line, vscode.TestMessage.diff(summary, expected, actual)));
  else run.errored(item, at(item, line, new vscode.TestMessage(summary)));
}

function at(item: vscode.TestItem, line: number, message: vscode.TestMessage): vscode.TestMessage {
  message.location = new vscode.Location(item.uri!, lineRange(line));
  return message;
}

function leaves(item: vscode.TestItem): vscode.TestItem[] {
  return item.children.size ? [...item.children].flatMap(([, child]) => leaves(child)) : [item];
}

function lineage(item: vscode.TestItem): vscode.TestItem[] {
  return item.parent ? [item, ...lineage(item.parent)] : [item];
}

function isAmong(item: vscode.TestItem, chosen: readonly vscode.TestItem[] = []): boolean {
  return lineage(item).some((each) => chosen.includes(each));
}
