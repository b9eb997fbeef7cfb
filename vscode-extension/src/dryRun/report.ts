import * as vscode from "vscode";
import { fileName } from "../documents";
import { messageOf, Problem } from "../problem";
import type { Case } from "../server/protocol";
import type { Server } from "../server/server";
import { mainField, toCase } from "./draft";
import type { Form, Report } from "./messages";

/** What the panel shows for a form, and the case that was judged for it. Every failure becomes a refusal. */
export async function judge(server: Server, form: Form): Promise<{ report: Report; judged?: Case }> {
  const uri = vscode.Uri.parse(form.uri);
  const report: Report = { file: fileName(uri), targets: [], selection: form.selection, stack: [], needs: [] };
  try {
    report.targets = await server.ask("targets", uri, {});
    const selection = (report.selection ??= report.targets[0]?.selection);
    if (!selection) throw new Problem(`${report.file} has no anchor yet. Write one, and it will show here.`);
    const { stack, needs, refusal } = await server.ask("preview", uri, { case: selection });
    if (!needs.length) return { report: { ...report, stack, refusal } };
    const judged = toCase(selection, form.draft, needs);
    if (!(mainField(needs) in judged)) return { report: { ...report, stack, needs } };
    return { report: { ...report, ...(await server.ask("preview", uri, { case: judged })) }, judged };
  } catch (error) {
    return {
      report: { ...report, refusal: messageOf(error), remedies: error instanceof Problem ? error.remedies : [] },
    };
  }
}

export async function judgedCase(server: Server, form: Form): Promise<Case> {
  const { report, judged } = await judge(server, form);
  if (!judged || !report.result) throw new Problem(report.refusal ?? "Type a candidate first.", report.remedies);
  return judged;
}
