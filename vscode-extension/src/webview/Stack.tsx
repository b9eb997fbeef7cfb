import type { Check, Result, Span, Status } from "../server/protocol";
import { meanings } from "./catalog.json";
import { type Mark, MOST_FINDINGS_OF_A_CHECK } from "./marks";
import { Sentence, Sign } from "./wording";

const GRAVEST_FIRST: Status[] = ["violated", "unsatisfiable", "passed", "skipped"];

interface Pointing {
  marks: Map<Span, Mark>;
  point: (number?: number) => void;
  choose: (mark: Mark) => void;
}

/** The anchors in firing order, once for each text that faced them. */
export function Stack({ names, result, ...pointing }: { names: string[]; result: Result } & Pointing) {
  const moments = [...new Set(result.checks.map((check) => check.moment))];
  const lastFailure = result.checks.findLast(
    (check) => check.status === "violated" || check.status === "unsatisfiable",
  );
  const idle = names.filter((name) => !result.checks.some((check) => check.anchor === name));
  return (
    <>
      {moments.map((moment) => {
        const checks = result.checks.filter((check) => check.moment === moment);
        const anchors = [...new Set(checks.map((check) => check.anchor))];
        return (
          <section>
            <h2>{moments.length > 1 ? `Stack, on ${moment}` : "Stack"}</h2>
            <ol class="stack">
              {anchors.map((name) => (
                <Anchor name={name} checks={checks.filter((check) => check.anchor === name)} {...pointing} />
              ))}
            </ol>
          </section>
        );
      })}
      {idle.length > 0 && (
        <p class="hint">
          {lastFailure ? "Not reached" : "Nothing to judge"}: {idle.join(", ")}
        </p>
      )}
    </>
  );
}

function Anchor({ name, checks, ...pointing }: { name: string; checks: Check[] } & Pointing) {
  const status = GRAVEST_FIRST.find((grave) => checks.some((check) => check.status === grave)) ?? "skipped";
  // The first anchor that fails a text ends the stack for it, whatever its policy.
  const hasFailed = status === "violated" || status === "unsatisfiable";
  return (
    <li class={`anchor ${status}`}>
      <h3>
        <Sign status={status} />
        <span class="name">{name}</span>
        <span class="status">{hasFailed ? "ended the stack" : status}</span>
      </h3>
      <ul>
        {checks.map((check) => (
          <Rule check={check} {...pointing} />
        ))}
      </ul>
    </li>
  );
}

function Rule({ check, marks, point, choose }: { check: Check } & Pointing) {
  const { rule, status, findings, support = [], note } = check;
  const sources = [...new Set(support.flatMap((claim) => claim.chunks))];
  const hidden = findings.length - MOST_FINDINGS_OF_A_CHECK;
  return (
    <li class={`rule ${status}`}>
      <code title={(meanings as Record<string, string>)[rule]}>{rule}</code> <span class="status">{status}</span>
      {findings.slice(0, MOST_FINDINGS_OF_A_CHECK).map((finding) => {
        const mark = marks.get(finding);
        const sentence = (
          <span>
            <Sentence text={finding.message} />
          </span>
        );
        if (!mark) return <p class="finding">{sentence}</p>;
        return (
          <button
            class="finding"
            data-finding={mark.number}
            title="Show these words"
            onClick={() => choose(mark)}
            onMouseEnter={() => point(mark.number)}
            onMouseLeave={() => point()}
          >
            <span class="number">{mark.number}</span>
            {sentence}
          </button>
        );
      })}
      {hidden > 0 && <p class="hint">And {hidden} more.</p>}
      {status === "passed" && sources.length > 0 && <p class="hint">Supported by {sources.join(", ")}.</p>}
      {note && (
        <p class="hint">
          <Sentence text={note} />
        </p>
      )}
    </li>
  );
}
