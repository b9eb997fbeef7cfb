// Finds programs in such a way that no folder chooses one by being opened.
import { lstatSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import which from "which";
import { Problem } from "../problem";

const WINDOWS_SUFFIXES = [".exe", ".com", ".bat", ".cmd"];

export interface Found {
  usable: string[];
  /** Passed over, because they lie in an open folder. */
  inWorkspace: string[];
}

export function findOnPath(name: string, openFolders: string[], searchPath = process.env.PATH ?? ""): Found {
  // Given a bare name, `which` also searches relative entries and, on Windows, the working folder.
  const folders = new Set(searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder)));
  const programs = [...folders].flatMap((folder) => executable(path.join(folder, name)) ?? []);
  // The home folder and those above it are no project: they hold the programs that the user installed.
  const projects = openFolders.filter((folder) => !holds(folder, homedir()));
  const inWorkspace = programs.filter((program) => projects.some((folder) => holds(folder, program)));
  return { usable: programs.filter((program) => !inWorkspace.includes(program)), inWorkspace };
}

/** The program that a setting names, or undefined if it is empty. */
export function configuredProgram(setting: string, value: unknown): string | undefined {
  const given = typeof value === "string" ? value.trim().replace(/^"(.*)"$/, "$1") : "";
  if (!given) return undefined;
  const expanded = given.replace(/^~(?=[/\\])/, homedir);
  const program = path.isAbsolute(expanded) && executable(expanded);
  if (program) return program;
  const fault = path.isAbsolute(expanded) ? "is not a program" : "is not an absolute path";
  throw new Problem(`The setting ${setting} is "${given}", which ${fault}. Correct it or clear it.`, ["Open Settings"]);
}

export function executable(file: string, platform = process.platform): string | null {
  if (platform !== "win32") return which.sync(file, { nothrow: true });
  const hasSuffix = WINDOWS_SUFFIXES.includes(path.extname(file).toLowerCase());
  return (hasSuffix ? [file] : WINDOWS_SUFFIXES.map((suffix) => file + suffix)).find(isFileOrAlias) ?? null;
}

/** An app alias, such as the Store's Python, can be started but not followed, so `stat` and `which` miss it. */
function isFileOrAlias(file: string): boolean {
  try {
    return !lstatSync(file).isDirectory();
  } catch {
    return false;
  }
}

/** By the name or by where its links lead. */
function holds(folder: string, program: string): boolean {
  const spellings = (file: string) => [file, resolved(file)];
  const places = [...spellings(program), resolved(path.dirname(program))];
  return spellings(folder).some((root) =>
    places.some((place) => {
      const route = path.relative(root, place);
      return route.split(path.sep)[0] !== ".." && !path.isAbsolute(route);
    }),
  );
}

function resolved(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return file;
  }
}
