import type { FromPage } from "../dryRun/messages";

const host = acquireVsCodeApi();

export function post(message: FromPage): void {
  host.postMessage(message);
}
