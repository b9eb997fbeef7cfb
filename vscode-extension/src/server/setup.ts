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
  readonly environment: PrivateEnvironment;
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
    const { state, server } = this.environment;
    if (state === "ready" && server) return { path: server, origin: "private environment" };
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
        throw abort.signal.aborted
          ? new Problem("The AXON server's install was cancelled. Nothing was changed.", ["Install"])
          : error;
      }
    });
  }

  private python(): Promise<string> {
    const configured = setting("axon.python.path");
    if (configured) return choosePython([configured], this.cwd);
    const found = PYTHON_NAMES.map(onPath);
    const passedOver = found.flatMap(({ inWorkspace }) => inWorkspace)[0];
    return choosePython(
      found.flatMap(({ usable }) => usable),
      this.cwd,
      passedOver,
    );
  }
}

function setting(name: string): string | undefined {
  return configuredProgram(name, vscode.workspace.getConfiguration().get(name));
}

function onPath(name: string): Found {
  return findOnPath(name, vscode.workspace.workspaceFolders?.map((folder) => folder.uri.fsPath) ?? []);
}
