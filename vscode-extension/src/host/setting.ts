// Reads the setting axon.hosts, in such a way that no folder chooses a host file by being opened.
import { homedir } from "node:os";
import path from "node:path";
import type { Host } from "../server/protocol";

export interface Reading {
  /** Each with its key in the setting. */
  hosts: (Host & { key: string })[];
  faults: string[];
}

/** Only the entries that bear on the open folders. A relative file starts at its entry's folder, never at an open one. */
export function readHosts(setting: unknown, openFolders: string[]): Reading {
  const reading: Reading = { hosts: [], faults: [] };
  for (const [key, entry] of Object.entries(setting && typeof setting === "object" ? setting : {})) {
    const folder = withHome(key);
    const { file, python } = (entry ?? {}) as Record<string, unknown>;
    const inFolder = (given: string) => path.resolve(folder, withHome(given));
    if (!path.isAbsolute(folder)) {
      reading.faults.push(
        `In the setting axon.hosts, "${key}" is not the absolute path of a folder, so it is ignored.`,
      );
    } else if (!openFolders.some((open) => isWithin(folder, open) || isWithin(open, folder))) {
      continue;
    } else if (typeof file !== "string" || !file || !(python === undefined || typeof python === "string")) {
      reading.faults.push(`In the setting axon.hosts, "${key}" needs a value such as { "file": "rules.py" }.`);
    } else {
      const host = { key, folder: path.resolve(folder), file: inFolder(file) };
      reading.hosts.push(python ? { ...host, python: inFolder(python) } : host);
    }
  }
  return reading;
}

export function isWithin(file: string, folder: string): boolean {
  const route = path.relative(folder, file);
  return route.split(path.sep)[0] !== ".." && !path.isAbsolute(route);
}

/** From the folder if it lies in there. */
export function shortPath(file: string, folder: string): string {
  return isWithin(file, folder) ? path.relative(folder, file) : file;
}

function withHome(given: string): string {
  return given.replace(/^~(?=[/\\]|$)/, homedir);
}
