// Starts code-server with the packaged extension, and Chromium on it. The tests and the screenshots share this.
import { execFileSync, spawn } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";
import which from "which";

export const PROJECT = path.resolve(__dirname, "../../..");
export const SERVER = process.env.AXON_SERVER ?? path.join(PROJECT, ".venv/bin/axon-lsp");
export const PATIENCE = 90_000;

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "testing.saveBeforeTest": false,
  "git.enabled": false,
  "explorer.compactFolders": false,
  "security.workspace.trust.startupPrompt": "never",
};

export class Workbench {
  private readonly scratch = mkdtempSync(path.join(tmpdir(), "axon-"));
  /** The open folder: a copy of examples/. */
  readonly folder = path.join(this.scratch, "examples");
  /** An empty folder on the editor's PATH. */
  readonly bin = path.join(this.scratch, "bin");
  page!: Page;
  private readonly cleanups: (() => unknown)[] = [
    () => rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 }),
  ];

  constructor(settings: object) {
    cpSync(path.join(PROJECT, "examples"), this.folder, { recursive: true });
    mkdirSync(this.bin);
    this.writeSettings("User", { ...SETTINGS, ...settings });
  }

  read(name: string): string {
    return readFileSync(path.join(this.folder, name), "utf8");
  }

  write(name: string, text: string, mode = 0o644): void {
    mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
    writeFileSync(path.join(this.folder, name), text, { mode });
  }

  /** Replaces the settings of machine scope, which a running window watches. */
  configure(settings: object): void {
    this.writeSettings("Machine", settings);
  }

  async start({ trusted = true, alsoOnPath = [] as string[], width = 1400, height = 900, scale = 1 }): Promise<void> {
    const url = await this.serve(trusted, alsoOnPath);
    const browser = await chromium.launch({
      executablePath: process.env.AXON_CHROMIUM ?? which.sync("chromium"),
      args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    this.cleanups.push(() => browser.close());
    const permissions = ["clipboard-read", "clipboard-write"];
    this.page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale, permissions });
    this.page.setDefaultTimeout(PATIENCE);
    await this.page.goto(`${url}?folder=${this.folder}`);
  }

  /** With AXON_PICTURES set to a folder, keeps a picture of the window there, for a person to look at. */
  async look(name: string): Promise<void> {
    const folder = process.env.AXON_PICTURES;
    if (folder) await this.page.screenshot({ path: path.join(folder, `${name}.png`), animations: "disabled" });
  }

  async close(): Promise<void> {
    for (const cleanup of this.cleanups.reverse()) await cleanup();
  }

  private writeSettings(scope: string, settings: object): void {
    const folder = path.join(this.scratch, "data", scope);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, "settings.json"), JSON.stringify(settings));
  }

  private async serve(trusted: boolean, alsoOnPath: string[]): Promise<string> {
    const program = process.env.AXON_CODE_SERVER ?? path.join(PROJECT, ".tools/code-server/bin/code-server");
    const inherited = (process.env.PATH ?? "")
      .split(path.delimiter)
      .filter((each) => !existsSync(path.join(each, "axon-lsp")));
    // code-server needs its own Node first. The rest of the environment stays, for pip's sake.
    const PATH = [path.dirname(program), ...alsoOnPath, this.bin, ...inherited].join(path.delimiter);
    // Without VSCODE_CLI, the editor would take its PATH from a login shell.
    const env = { ...process.env, PATH, VSCODE_CLI: "1", XDG_DATA_HOME: this.scratch, EXTENSIONS_GALLERY: "{}" };
    const places = { config: "config.yaml", "user-data-dir": "data", "extensions-dir": "extensions" };
    const own = Object.entries(places).map(([option, name]) => `--${option}=${path.join(this.scratch, name)}`);
    execFileSync(program, [...own, "--install-extension", path.join(PROJECT, "vscode-extension/axon.vsix")], { env });
    const options = [
      "--bind-addr=127.0.0.1:0",
      "--auth=none",
      "--disable-telemetry",
      "--disable-update-check",
      "--disable-proxy",
    ];
    if (trusted) options.push("--disable-workspace-trust");
    const server = spawn(program, [...own, ...options], {
      env,
      cwd: this.folder,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const stop = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, "SIGKILL");
    process.once("exit", stop);
    this.cleanups.push(() => (process.off("exit", stop), stop()));
    return new Promise((resolve, reject) => {
      server.once("exit", (status) => reject(new Error(`code-server ended with status ${status}.`)));
      createInterface({ input: server.stdout }).on("line", (line) => {
        const url = /listening on (http:\S+)/.exec(line)?.[1];
        if (url) resolve(url);
      });
    });
  }
}
