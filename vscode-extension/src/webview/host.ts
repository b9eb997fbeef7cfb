import type { Form, FromPage } from "../dryRun/messages";

export const host = acquireVsCodeApi<Form>();

export function post(message: FromPage): void {
  host.postMessage(message);
}
