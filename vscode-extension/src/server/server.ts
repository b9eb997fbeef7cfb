import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { ExecuteCommandRequest, WorkDoneProgress } from "vscode-languageclient/node";
import { Hosts } from "../host/hosts";
import { complain } from "../notify";
import { messageOf, Problem } from "../problem";
import { Connection } from "./connection";
import type { Commands } from "./protocol";
import { type Program, Setup } from "./setup";

export type State =
  | { kind: "starting" | "installing" }
  | { kind: "running"; program: Program; version: string }
  | { kind: "stopped"; problem: Problem };

/** The language server, across installs, restarts and crashes. */
export class Server {
  state: State = { kind: "starting" };
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.changes.event;
  readonly hosts = new Hosts();
  private readonly setup: Setup;
  private connection?: Connection;
  private installing?: Promise<void>;
  /** Starts take turns. */
  private queue = Promise.resolve();

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    this.setup = new Setup(context);
    context.subscriptions.push(
      this.hosts,
      this.hosts.onDidChange(() => this.sendHosts()),
    );
  }

  restart(): Promise<void> {
    return this.startAfter(() => Promise.resolve());
  }

  /** A server that runs goes on running until the new one is whole, and for good if that never comes. */
  install(): Promise<void> {
    return (this.installing ??= this.installAndSwitch().finally(() => (this.installing = undefined)));
  }

  async stop(): Promise<void> {
    const connection = this.connection;
    this.connection = undefined;
    await connection?.stop();
  }

  /** Waits for a start that is under way. */
  async ask<Name extends keyof Commands>(
    name: Name,
    uri: vscode.Uri | undefined,
    argument: Parameters<Commands[Name]>[0],
    token?: vscode.CancellationToken,
    onProgress?: (percentage: number, message: string) => void,
  ): Promise<ReturnType<Commands[Name]>> {
    if (this.state.kind === "installing") await this.installing;
    await this.queue;
    if (this.state.kind === "stopped") throw this.state.problem;
    if (!this.connection) throw new Problem("The AXON server is restarting. Try again in a moment.");
    const params = { command: `axon.internal.${name}`, arguments: [{ uri: uri?.toString(), ...argument }] };
    const { client } = this.connection;
    const workDoneToken = onProgress && randomUUID();
    const listening =
      workDoneToken &&
      client.onProgress(WorkDoneProgress.type, workDoneToken, (news) => {
        if (news.kind === "report") onProgress(news.percentage ?? 0, news.message ?? "");
      });
    try {
      const answer: unknown = await client.sendRequest(ExecuteCommandRequest.type, { ...params, workDoneToken }, token);
      return answer as ReturnType<Commands[Name]>;
    } finally {
      listening?.dispose();
    }
  }

  /** A server that is not running is told when it starts. */
  private sendHosts(): void {
    const client = this.connection?.client;
    if (client?.isRunning())
      client.sendNotification("axon/setHosts", { hosts: this.hosts.inUse }).catch(() => undefined);
  }

  private async installAndSwitch(): Promise<void> {
    if (this.state.kind === "stopped") this.enter({ kind: "installing" });
    try {
      await this.setup.install(this.log);
    } catch (error) {
      return this.state.kind === "installing" ? this.fail(asProblem(error)) : void complain(asProblem(error));
    }
    // Only once the old server has stopped: Windows deletes no file that is in use.
    await this.startAfter(() => this.setup.environment.removeOthers());
  }

  private startAfter(prepare: () => Promise<void>): Promise<void> {
    // Out of turn, so that a start which hangs does not hold up the restart that would cure it.
    const stopped = this.stop();
    return (this.queue = this.queue.then(async () => {
      try {
        await Promise.all([stopped, this.stop()]);
        await prepare();
        await this.start();
      } catch (error) {
        this.fail(asProblem(error));
      }
    }));
  }

  private async start(): Promise<void> {
    this.enter({ kind: "starting" });
    const program = await this.setup.locate();
    this.log.info(`Starting ${program.path} (${program.origin})`);
    const connection = (this.connection = new Connection(program.path, this.setup.cwd, this.log));
    const failure = await connection.start();
    if (this.connection !== connection) return;
    if (failure) {
      await this.stop();
      const isPrivate = program.origin === "private environment";
      const advice = isPrivate ? "Install it afresh." : `Check that ${program.path} runs in a terminal.`;
      const message = `The AXON server did not start (${failure}). ${advice} The log has what it printed.`;
      throw new Problem(message, ["Show Log", isPrivate ? "Install" : "Open Settings", "Restart Server"]);
    }
    this.sendHosts();
    this.enter({ kind: "running", program, version: connection.client.initializeResult?.serverInfo?.version ?? "" });
    void connection.ended.then((how) => {
      if (this.connection !== connection) return;
      const message = `The AXON server stopped (${how}). Restart it; if it stops again, the log may say why.`;
      this.fail(new Problem(message, ["Restart Server", "Show Log"]));
    });
  }

  private fail(problem: Problem): void {
    this.log.warn(problem.message);
    this.enter({ kind: "stopped", problem });
    void complain(problem);
  }

  private enter(state: State): void {
    this.state = state;
    this.changes.fire();
  }
}

function asProblem(error: unknown): Problem {
  return error instanceof Problem ? error : new Problem(messageOf(error), ["Show Log", "Restart Server"]);
}
