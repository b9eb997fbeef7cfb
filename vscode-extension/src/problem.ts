export type Remedy = "Install" | "Restart Server" | "Show Log" | "Open Settings" | "Manage Workspace Trust";

/** A failure whose message is written for the user, with the buttons that help. */
export class Problem extends Error {
  constructor(
    message: string,
    readonly remedies: Remedy[] = [],
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
