// The ways into a replay: a lens, the palette or a menu.
import * as vscode from "vscode";
import { chooseJudge, type Subject, subjectAtCursor } from "../dryRun/choose";
import type { OpenLine } from "../dryRun/commands";
import { complain } from "../notify";
import type { Server } from "../server/server";
import { Replays } from "./replays";

export function registerReplay(
  context: vscode.ExtensionContext,
  server: Server,
  openLine: OpenLine,
): vscode.Disposable {
  const replays = new Replays(server, context.workspaceState, openLine);

  async function replay(given?: Subject): Promise<void> {
    const near = given ?? (await subjectAtCursor(server));
    const subject = near?.selection ? near : await chooseJudge(server, "the log", near);
    if (subject?.selection) await replays.start({ uri: subject.uri, selection: subject.selection });
  }

  // A lens passes its subject; a menu passes the URI of the active editor.
  return vscode.commands.registerCommand("axon.replay", (given?: Subject | vscode.Uri) =>
    replay(given instanceof vscode.Uri ? undefined : given).catch(complain),
  );
}
