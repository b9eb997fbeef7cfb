import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { Problem } from "../problem";

// Most of the libraries' modules are never imported, so compiling them all would only lengthen the wait.
const PIP_OPTIONS = ["--no-input", "--no-user", "--no-compile", "--disable-pip-version-check"];
const PREFIX = "server";

export interface Observer {
  signal: AbortSignal;
  progress: (step: string) => void;
  log: (line: string) => void;
}

/** Which environment is in use, and the digest of the wheel in it. */
interface Installed {
  folder: string;
  wheel: string;
}

/**
 * A virtual environment of the extension's own, for the wheel that it carries. One cannot be moved, so each install
 * gets a folder of its own, and a record names the last that was finished.
 */
export class PrivateEnvironment {
  private readonly record: string;

  constructor(
    private readonly storage: string,
    private readonly wheelFolder: string,
  ) {
    this.record = path.join(storage, "installed.json");
  }

  get server(): string | undefined {
    const folder = this.installed()?.folder;
    return folder && programIn(path.join(this.storage, folder), "axon-lsp");
  }

  get state(): "absent" | "outdated" | "ready" {
    if (!this.server || !existsSync(this.server)) return "absent";
    return this.installed()?.wheel === this.digest() ? "ready" : "outdated";
  }

  /** If it fails or is cancelled, the environment in use is as it was. */
  async install(python: string, observer: Observer): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const folder = await mkdtemp(path.join(this.storage, `${PREFIX}-`));
    try {
      observer.progress("making a private environment");
      await this.run(python, ["-I", "-m", "venv", folder], observer);
      // Always by path: a package of the same name in an index is a stranger's.
      const pip = ["-I", "-u", "-m", "pip", "install", ...PIP_OPTIONS, this.wheel()];
      await this.run(programIn(folder, "python"), pip, observer);
      const installed: Installed = { folder: path.basename(folder), wheel: this.digest() };
      await writeFile(path.join(folder, "installed.json"), JSON.stringify(installed));
      await rename(path.join(folder, "installed.json"), this.record);
    } catch (error) {
      await remove(folder);
      throw error;
    }
  }

  async removeOthers(): Promise<void> {
    const kept = this.installed()?.folder;
    const others = readdirSync(this.storage).filter((name) => name.startsWith(PREFIX) && name !== kept);
    for (const name of others) await remove(path.join(this.storage, name));
  }

  private installed(): Installed | undefined {
    try {
      return JSON.parse(readFileSync(this.record, "utf8")) as Installed;
    } catch {
      return undefined;
    }
  }

  private wheel(): string {
    const name = readdirSync(this.wheelFolder).find((file) => file.endsWith(".whl"));
    if (!name) throw new Problem("This copy of the extension carries no server. Build it with `make vsix`.");
    return path.join(this.wheelFolder, name);
  }

  private digest(): string {
    return createHash("sha256").update(readFileSync(this.wheel())).digest("hex");
  }

  private async run(program: string, args: string[], { signal, progress, log }: Observer): Promise<void> {
    log([program, ...args].join(" "));
    const child = spawn(program, args, {
      cwd: this.storage,
      signal,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
    });
    let reason = "";
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        log(line);
        if (/^error: /i.test(line)) reason = ` ${line.slice("error: ".length).replace(/\.$/, "")}.`;
        const fetched = /^Collecting ([\w.-]+)/.exec(line);
        if (fetched) progress(`fetching ${fetched[1]}`);
        if (line.startsWith("Installing collected")) progress("installing");
      });
    }
    const [status] = (await once(child, "close")) as [number | null];
    if (status !== 0) {
      const advice = args.includes("pip") ? "Check that pip can reach your package index, then try" : "Try";
      throw new Problem(`The AXON server was not installed.${reason} ${advice} again.`, ["Show Log", "Install"]);
    }
  }
}

function programIn(environment: string, name: string): string {
  return path.join(environment, process.platform === "win32" ? `Scripts/${name}.exe` : `bin/${name}`);
}

/** What cannot go now, being in use, goes after the next install. */
function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
}
