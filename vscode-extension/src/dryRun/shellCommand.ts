// The `axon-lsp dry-run` line that judges a case, quoted for a shell.
import path from "node:path";
import type { Case } from "../server/protocol";

/** Linux refuses an argument of 128 KiB. `printf` is built into the shell, and has no such limit. */
const LONGEST_ARGUMENT_BYTES = 100_000;

export function dryRunCommand(shell: string, program: string, file: string, judged: Case, host?: string): string {
  // In the panel an evidence path starts at the program's folder; in a shell it would start at the working folder.
  const evidence =
    typeof judged.evidence === "string" ? path.resolve(path.dirname(file), judged.evidence) : judged.evidence;
  // A terminal or a shell's line editor may drop or obey what is not printable ASCII, and a hidden character can matter.
  const json = JSON.stringify({ ...judged, evidence }).replace(/[^ -~]/g, unicodeEscape);
  const name = path.win32
    .basename(shell)
    .toLowerCase()
    .replace(/\.exe$/, "");
  const target = (quote: (word: string) => string) => quote(file) + (host ? ` --host ${quote(host)}` : "");
  if (name === "pwsh" || name === "powershell") {
    // Piped, because Windows PowerShell drops the double quotes from a program's arguments.
    return `${powerShell(json)} | & ${powerShell(program)} dry-run ${target(powerShell)} --case -`;
  }
  if (name === "cmd") return `"${program}" dry-run ${target((word) => `"${word}"`)} --case ${commandPrompt(json)}`;
  const quote = name === "fish" ? fish : posix;
  const command = `${quote(program)} dry-run ${target(quote)} --case`;
  return json.length > LONGEST_ARGUMENT_BYTES ? `printf %s ${quote(json)} | ${command} -` : `${command} ${quote(json)}`;
}

function posix(word: string): string {
  return isPlain(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function fish(word: string): string {
  return isPlain(word) ? word : `'${word.replace(/['\\]/g, "\\$&")}'`;
}

function powerShell(word: string): string {
  return `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`;
}

/** cmd.exe has no quoting that holds around inner quotes, so JSON's own escapes hide all that it would act on. */
function commandPrompt(json: string): string {
  const inert = json.replace(/\\(["\\])|[&|<>^%!()]/g, (found, escaped?: string) => unicodeEscape(escaped ?? found));
  return `"${inert.replaceAll('"', '\\"')}"`;
}

function isPlain(word: string): boolean {
  return /^[\w./-]+$/.test(word);
}

function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
