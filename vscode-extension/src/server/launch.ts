import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import path from "node:path";

export function isBatchFile(program: string): boolean {
  return /\.(bat|cmd)$/i.test(program);
}

/** Node starts no batch file, such as a shim of pyenv-win, except through cmd.exe. `args` must need no quoting there. */
export function commandLine(program: string, args: string[], platform = process.platform): [string, string[]] {
  if (platform !== "win32" || !isBatchFile(program)) return [program, args];
  const shell = path.win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "cmd.exe");
  return [shell, ["/d", "/s", "/c", `""${program}" ${args.join(" ")}"`]];
}

export function launch(program: string, args: string[], cwd: string, timeout?: number): ChildProcessWithoutNullStreams {
  const [file, words] = commandLine(program, args);
  return spawn(file, words, { cwd, timeout, windowsHide: true, windowsVerbatimArguments: file !== program });
}
