import type { Status } from "../server/protocol";

const SIGNS = { passed: "✓", violated: "✕", unsatisfiable: "?", skipped: "–" };

export function Sign({ status }: { status: Status }) {
  return (
    <span class={`sign ${status}`} aria-hidden="true">
      {SIGNS[status]}
    </span>
  );
}

/** The server's sentences put names in backticks. */
export function Sentence({ text }: { text: string }) {
  return <>{text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;
}
