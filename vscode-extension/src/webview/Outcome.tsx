import type { Wording } from "../server/protocol";
import { Sentence } from "./wording";

const TONES = { good: "passed", mixed: "unsatisfiable", bad: "violated" };

export function Outcome({ verdict, reply }: { verdict: Wording; reply: string | null }) {
  return (
    <div class={`banner ${TONES[verdict.tone]}`}>
      <h1>
        <span class="outcome">{verdict.outcome}</span>
        {verdict.target}
        <span class="hint">{verdict.cause}</span>
      </h1>
      <p>
        <Sentence text={verdict.consequence} />
      </p>
      {reply?.trim() && <blockquote tabIndex={0}>{reply}</blockquote>}
    </div>
  );
}
