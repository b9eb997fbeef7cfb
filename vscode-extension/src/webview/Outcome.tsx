import type { Result } from "../server/protocol";
import { Sentence } from "./wording";

export function Outcome({ result }: { result: Result }) {
  const { outcome, target, anchor, text } = result;
  const tone = outcome === "accepted" ? "passed" : outcome === "raised" ? "violated" : "unsatisfiable";
  return (
    <div class={`banner ${tone}`}>
      <h1>
        <span class="outcome">{outcome}</span> {target && <span>{target}</span>}{" "}
        {anchor && <span class="hint">by {anchor}</span>}
        {!anchor && result.checks.some((check) => check.attempt) && <span class="hint">on a retry</span>}
      </h1>
      <p>
        <Sentence text={whatTheCallerGets(result)} />
      </p>
      {text?.trim() && <blockquote tabIndex={0}>{text}</blockquote>}
    </div>
  );
}

function whatTheCallerGets({ outcome, target, text }: Result): string {
  if (text !== null) return text.trim() ? "The caller gets:" : "The caller gets a blank text.";
  if (outcome === "fallback")
    return `The caller gets the reply of the flow \`${target}\`, which a dry run does not execute.`;
  if (outcome === "raised") return `The caller gets no text: \`${target}\` is raised.`;
  if (target === "retry")
    return "The caller gets no text yet: the model is asked again. Add a retry to see what follows.";
  if (target === "escalate") return "The caller gets no text: the matter goes to the host.";
  return "The step gets its input.";
}
