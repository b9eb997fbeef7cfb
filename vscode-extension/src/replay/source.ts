// Asks for a log and for what it needs, and remembers both.
import * as vscode from "vscode";
import { asLabel } from "../documents";
import { Problem } from "../problem";
import type { LogSource } from "../server/protocol";

const KEY = "axon.recentLogs";
const MOST_REMEMBERED = 20;
const MOST_LISTED = 200;
const TITLE = "Replay a log";

export async function chooseSource(memory: vscode.Memento, program: vscode.Uri): Promise<LogSource | undefined> {
  const recent = memory.get<LogSource[]>(KEY, []);
  const log = await chooseLog(recent, program);
  if (!log) return undefined;
  // A new log is most likely another day's of the last one.
  const { options = "" } = recent.find((each) => each.log === log) ?? recent[0] ?? {};
  return chooseOptions(memory, { log, options });
}

export async function chooseOptions(memory: vscode.Memento, source: LogSource): Promise<LogSource | undefined> {
  const options = await vscode.window.showInputBox({
    title: TITLE,
    prompt:
      "Options, if the log needs any: --map, --accesses, --evidence, --confidence, --label, --by, --sweep, --against.",
    placeHolder: "--map output=response.text --label helpful --accesses '[]'",
    value: source.options,
    valueSelection: [source.options.length, source.options.length],
    ignoreFocusOut: true,
  });
  if (options === undefined) return undefined;
  if (options.includes("--against") && !vscode.workspace.isTrusted)
    throw new Problem("--against runs git in this folder, so it needs one that you trust.", ["Manage Workspace Trust"]);
  const chosen = { log: source.log, options: options.trim() };
  const others = memory.get<LogSource[]>(KEY, []).filter(({ log }) => log !== chosen.log);
  await memory.update(KEY, [chosen, ...others].slice(0, MOST_REMEMBERED));
  return chosen;
}

async function chooseLog(recent: LogSource[], program: vscode.Uri): Promise<string | undefined> {
  const found = await vscode.workspace.findFiles("**/*.{jsonl,ndjson,jsonl.gz,ndjson.gz}", undefined, MOST_LISTED);
  const logs = new Set([...recent.map(({ log }) => log), ...found.map((uri) => uri.fsPath).sort()]);
  const choices = [...logs].map((log) => ({
    label: asLabel(vscode.workspace.asRelativePath(log)),
    description: asLabel(recent.find((each) => each.log === log)?.options ?? ""),
    log,
  }));
  const elsewhere = { label: "Another file…", alwaysShow: true, log: undefined };
  const options = { title: TITLE, placeHolder: "A JSONL log, with one answer a line" };
  const chosen = await vscode.window.showQuickPick([...choices, elsewhere], options);
  if (chosen !== elsewhere) return chosen?.log;
  const defaultUri = program.scheme === "file" ? vscode.Uri.joinPath(program, "..") : undefined;
  return (await vscode.window.showOpenDialog({ title: TITLE, defaultUri }))?.[0]?.fsPath;
}
