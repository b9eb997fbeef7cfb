import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { Problem } from "../problem";

// Most of the libraries' modules are never imported, so compiling them all would only lengthen the wait.
const PIP_OPTIONS = ["--no-input", "--no-user", "--no-compile", "--disable-pip-version-check"];

export interface Observer {
  signal: AbortSignal;
  progress: (step: string) => void;
  log: (line: string) => void;
}

/** A virtual environment of the extension's own, for the wheel that it carries. */
export class PrivateEnvironment {
  private readonly folder: string;
  private readonly stamp: string;

  constructor(
    private readonly storage: string,
    private readonly wheelFolder: string,
  ) {
    this.folder = path.join(storage, "server");
    this.stamp = path.join(this.folder, "installed-wheel.sha256");
  }

  get server(): string {
    return this.program("axon-lsp");
  }

  get state(): "absent" | "outdated" | "ready" {
    if (!existsSync(this.stamp) || !existsSync(this.server)) return "absent";
    return readFileSync(this.stamp, "utf8") === this.digest() ? "ready" : "outdated";
  }

  async install(python: string, observer: Observer): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
    observer.progress("making a private environment");
    await this.run(python, ["-I", "-m", "venv", this.folder], observer);
    // Always by path: a package of the same name in an index is a stranger's.
    await this.run(
      this.program("python"),
      ["-I", "-u", "-m", "pip", "install", ...PIP_OPTIONS, this.wheel()],
      observer,
    );
    // Written last, so that an interrupted install never passes for a whole one.
    await writeFile(this.stamp, this.digest());
  }

  private program(name: string): string {
    return path.join(this.folder, process.platform === "win32" ? `Scripts/${name}.exe` : `bin/${name}`);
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
