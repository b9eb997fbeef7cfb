import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import type * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { COMPANIONS, PROGRAMS } from "../documents";
import { launch } from "./launch";

const START_SECONDS = 60;

class Client extends lsp.LanguageClient {
  /** The server then pushes diagnostics. The library would pull them only for tabs, and drop them as a tab closes. */
  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    delete params.capabilities.textDocument?.diagnostic;
  }

  /** The library's own pop-ups say nothing that a user can act on, so its errors go to the log alone. */
  override error(message: string, data?: unknown): void {
    // Its stack traces would push what the server printed out of view.
    super.error(
      data instanceof Error ? `${message} (${data.message})` : message,
      data instanceof Error ? undefined : data,
      false,
    );
  }
}

/** One server process, from its start to its end. */
export class Connection {
  readonly client: lsp.LanguageClient;
  /** How the process ended, as in `exit status 1`. */
  readonly ended: Promise<string>;
  private readonly child: ChildProcessWithoutNullStreams;

  constructor(program: string, cwd: string, log: vscode.LogOutputChannel) {
    const child = (this.child = launch(program, ["--stdio"], cwd));
    createInterface({ input: child.stderr }).on("line", (line) => log.warn(line));
    this.ended = new Promise((resolve) => {
      child.on("error", (error) => resolve(error.message));
      child.on("exit", (status, signal) => resolve(signal ? `signal ${signal}` : `exit status ${status}`));
    });
    this.client = new Client("axon", "AXON", () => Promise.resolve({ reader: child.stdout, writer: child.stdin }), {
      documentSelector: PROGRAMS,
      outputChannel: log,
      initializationOptions: {
        dryRunCommand: "axon.openDryRun",
        replayCommand: "axon.replay",
        hostCommand: "AXON: Use a Host File",
      },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
        closed: () => ({ action: lsp.CloseAction.DoNotRestart, handled: true, message: "The connection closed." }),
      },
    });
  }

  /** Undefined once the server answers; otherwise why it does not. */
  async start(): Promise<string | undefined> {
    const started = this.client.start().then(
      () => this.syncCompanions(),
      // A process that has died knows better than the broken pipe why.
      (error: Error) => after(1, error.message),
    );
    return Promise.race([started, this.ended, after(START_SECONDS, `no answer in ${START_SECONDS} seconds`)]);
  }

  async stop(): Promise<void> {
    if (this.client.isRunning()) await this.client.dispose().catch(() => undefined);
    this.child.kill("SIGKILL");
    await this.ended;
  }

  /** Not in the client's selector, which would also make the server TOML's formatter. */
  private syncCompanions(): undefined {
    const registerOptions = { documentSelector: COMPANIONS, syncKind: lsp.TextDocumentSyncKind.Incremental } as const;
    const registration = { id: "axon/companions", registerOptions };
    this.client.getFeature(lsp.DidOpenTextDocumentNotification.method).register(registration);
    this.client.getFeature(lsp.DidChangeTextDocumentNotification.method).register(registration);
    this.client.getFeature(lsp.DidCloseTextDocumentNotification.method).register(registration);
  }
}

function after(seconds: number, value: string): Promise<string> {
  return setTimeout(seconds * 1000, value, { ref: false });
}
