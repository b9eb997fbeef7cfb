import * as vscode from "vscode";
import { complain } from "../notify";
import { Problem } from "../problem";
import type { Host } from "../server/protocol";
import { isWithin, type Reading, readHosts, shortPath } from "./setting";

const SETTING = "axon.hosts";

/** The host files that are switched on: by the user's own setting, and only while the workspace is trusted. */
export class Hosts {
  private reading: Reading = { hosts: [], faults: [] };
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly subscriptions = vscode.Disposable.from(
    vscode.workspace.onDidChangeConfiguration(() => this.read()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => this.read()),
    vscode.workspace.onDidChangeWorkspaceFolders(() => this.read()),
  );

  constructor() {
    this.read();
  }

  get inUse(): Host[] {
    return this.reading.hosts;
  }

  /** That of the nearest folder above it. */
  of(program: vscode.Uri): Host | undefined {
    const holders = this.inUse.filter(({ folder }) => isWithin(program.fsPath, folder));
    return holders.sort((one, other) => other.folder.length - one.folder.length)[0];
  }

  turnOn({ folder, file, python }: Host): Thenable<void> {
    const entry = { file: shortPath(file, folder), python: python && shortPath(python, folder) };
    return write({ ...this.settingWithout(folder), [folder]: entry });
  }

  turnOff({ folder }: Host): Thenable<void> {
    return write(this.settingWithout(folder));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private settingWithout(folder: string): object {
    const keys = this.reading.hosts.filter((host) => isWithin(host.folder, folder) && isWithin(folder, host.folder));
    const entries = Object.entries(usersOwn() ?? {});
    return Object.fromEntries(entries.filter(([key]) => !keys.some((host) => host.key === key)));
  }

  private read(): void {
    const folders = vscode.workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];
    const [before, now] = [this.reading, readHosts(vscode.workspace.isTrusted ? usersOwn() : {}, folders)];
    this.reading = now;
    for (const fault of now.faults.filter((each) => !before.faults.includes(each)))
      void complain(new Problem(fault, ["Open Settings"]));
    if (JSON.stringify(now.hosts) !== JSON.stringify(before.hosts)) this.changes.fire();
  }
}

function usersOwn(): object | undefined {
  return vscode.workspace.getConfiguration().inspect<object>(SETTING)?.globalValue;
}

function write(value: object): Thenable<void> {
  const kept = Object.keys(value).length ? value : undefined;
  return vscode.workspace.getConfiguration().update(SETTING, kept, vscode.ConfigurationTarget.Global);
}
