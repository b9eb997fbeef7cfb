// Which server to start, and how to get one.
import * as vscode from "vscode";
import { Problem } from "../problem";
import { PrivateEnvironment } from "./environment";
import { configuredProgram, findOnPath, type Found } from "./programs";
import { choosePython, PYTHON_NAMES } from "./python";

export interface Program {
  path: string;
  origin: "setting" | "PATH" | "private environment";
}

export class Setup {
  private readonly environment: PrivateEnvironment;
  /** Where programs start. In an open folder, Python and its version managers would obey that folder's files. */
  readonly cwd: string;

  constructor(context: vscode.ExtensionContext) {
    this.cwd = context.extensionPath;
    this.environment = new PrivateEnvironment(context.globalStorageUri.fsPath, context.asAbsolutePath("dist"));
  }

  async locate(): Promise<Program> {
    const configured = setting("axon.server.path");
    if (configured) return { path: configured, origin: "setting" };
    const { usable, inWorkspace } = onPath("axon-lsp");
    if (usable[0]) return { path: usable[0], origin: "PATH" };
    const state = this.environment.state;
    if (state === "ready") return { path: this.environment.server, origin: "private environment" };
    await this.python();
    const offer =
      state === "outdated"
        ? "The AXON extension carries a new server. Install it in place of the old one?"
        : "AXON needs its language server. Install it in a private environment? pip will download its libraries.";
    const passedOver = inWorkspace[0]
      ? ` ${inWorkspace[0]} is in the open folder, so it runs only if the setting axon.server.path names it.`
      : "";
    throw new Problem(offer + passedOver, ["Install", "Open Settings"]);
  }

  async install(log: vscode.LogOutputChannel): Promise<void> {
    const options = {
      location: vscode.ProgressLocation.Notification,
      title: "Installing the AXON server",
      cancellable: true,
    };
    await vscode.window.withProgress(options, async (progress, cancellation) => {
      const abort = new AbortController();
      cancellation.onCancellationRequested(() => abort.abort());
      try {
        await this.environment.install(await this.python(), {
          signal: abort.signal,
          progress: (message) => progress.report({ message }),
          log: (line) => log.info(line),
        });
      } catch (error) {
        throw abort.signal.aborted ? new Problem("The AXON server's install was cancelled.", ["Install"]) : error;
      }
    });
  }

  private python(): Promise<string> {
    const configured = setting("axon.python.path");
    return choosePython(configured ? [configured] : PYTHON_NAMES.flatMap((name) => onPath(name).usable), this.cwd);
  }
}

function setting(name: string): string | undefined {
  return configuredProgram(name, vscode.workspace.getConfiguration().get(name));
}

function onPath(name: string): Found {
  return findOnPath(name, vscode.workspace.workspaceFolders?.map((folder) => folder.uri.fsPath) ?? []);
}
