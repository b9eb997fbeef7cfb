import * as vscode from "vscode";
import { fileName } from "../documents";
import { messageOf, Problem } from "../problem";
import type { Case, Expectation } from "../server/protocol";
import type { Server } from "../server/server";
import { toCase } from "./draft";
import type { Form, Report } from "./messages";

interface Judged {
  report: Report;
  judged?: Case;
  bookmark?: unknown;
}

/**
 * What the panel shows for a form, and the case that was judged for it. Every failure becomes a refusal.
 * With the `bookmark` of the last time, the server follows an anchor that has been renamed since.
 */
export async function judge(
  server: Server,
  form: Form,
  bookmark: unknown = [],
  token?: vscode.CancellationToken,
): Promise<Judged> {
  const uri = vscode.Uri.parse(form.uri);
  let report: Report = { file: fileName(uri), targets: [], selection: form.selection, stack: [], needs: [] };
  try {
    report.targets = await server.ask("targets", uri, {}, token);
    const chosen = report.selection ?? report.targets[0]?.selection;
    if (!chosen) throw new Problem(`${report.file} has no anchor yet. Write one, and it will show here.`);
    const bare = await server.ask("preview", uri, { case: chosen, bookmark, also: form.draft.alsoShown }, token);
    const { stack, needs, host, selection = chosen } = bare;
    report = { ...report, stack, needs, host, selection };
    bookmark = bare.bookmark;
    if (!needs.length) return { report: { ...report, refusal: bare.refusal }, bookmark };
    const judged = toCase(selection, form.draft, needs);
    if (!("input" in judged || "output" in judged)) return { report, bookmark };
    const full = await server.ask("preview", uri, { case: judged, also: form.draft.alsoShown }, token);
    return { report: { ...report, ...full }, judged, bookmark };
  } catch (error) {
    const remedies = error instanceof Problem ? error.remedies : [];
    return { report: { ...report, refusal: messageOf(error), remedies }, bookmark };
  }
}

export async function judgedCase(server: Server, form: Form): Promise<{ judged: Case; expectations: Expectation[] }> {
  const { report, judged } = await judge(server, form);
  if (!judged || !report.expectations) throw new Problem(report.refusal ?? "Type a candidate first.", report.remedies);
  return { judged, expectations: report.expectations };
}
