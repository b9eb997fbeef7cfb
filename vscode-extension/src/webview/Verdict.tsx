import { useLayoutEffect, useState } from "preact/hooks";
import { mainField } from "../dryRun/draft";
import type { Form, Report } from "../dryRun/messages";
import type { Result } from "../server/protocol";
import { Audit } from "./Audit";
import { post } from "./host";
import { MarkedTexts } from "./MarkedText";
import { type Mark, numberFindings } from "./marks";
import { Outcome } from "./Outcome";
import { revealFinding, revealMark, selectWords } from "./reveal";
import { Stack } from "./Stack";
import { Sentence } from "./wording";

export function Verdict({ form, report, isSlow }: { form: Form; report: Report; isSlow?: boolean }) {
  const { result, verdict } = report;
  return (
    <>
      <div role="status" class="headline">
        {isSlow ? (
          <Judging report={report} />
        ) : result && verdict ? (
          <Outcome verdict={verdict} reply={result.text} />
        ) : report.refusal ? (
          <Refusal form={form} report={report} />
        ) : (
          <Invitation report={report} />
        )}
      </div>
      {result && <Details report={report} result={result} />}
    </>
  );
}

function Details({ report, result }: { report: Report; result: Result }) {
  const [hovered, point] = useState<number | undefined>(undefined);
  const [chosen, setChosen] = useState<number | undefined>(undefined);
  const marks = numberFindings(result.checks);
  const texts = report.texts ?? [];
  const [first] = [...marks.values()].sort((one, other) => one.text - other.text || one.start - other.start);
  // Not at each key, which would undo the user's own scrolling: only when other words come first.
  const firstWords = first && [...texts[first.text]!].slice(first.start, first.end).join("");
  useLayoutEffect(() => first && revealMark(first.number), [firstWords]);
  useLayoutEffect(() => setChosen(undefined), [texts.join("\0"), marks.size]);
  const toFinding = (mark: Mark) => {
    setChosen(mark.number);
    revealFinding(mark.number);
  };
  const toWords = (mark: Mark) => {
    setChosen(mark.number);
    revealMark(mark.number);
    selectWords(texts[mark.text]!, mark);
  };
  return (
    <>
      {result.notes?.map((note) => (
        <p class="hint">
          <Sentence text={note} />
        </p>
      ))}
      <MarkedTexts
        texts={texts}
        checks={result.checks}
        marks={[...marks.values()]}
        pointed={hovered ?? chosen}
        choose={toFinding}
      />
      <Stack names={report.stack} result={result} marks={marks} point={point} choose={toWords} />
      <Audit rows={result.audit} checks={result.checks} />
    </>
  );
}

function Refusal({ form, report }: { form: Form; report: Report }) {
  return (
    <div class="banner skipped">
      <h1>No verdict</h1>
      <p>
        <Sentence text={report.refusal ?? ""} />
      </p>
      {report.lacksHost && (
        <div class="buttons">
          <button onClick={() => post({ type: "useHost", form })}>Use a host file…</button>
        </div>
      )}
      {!!report.remedies?.length && (
        <div class="buttons">
          {report.remedies.map((remedy) => (
            <button onClick={() => post({ type: "remedy", remedy })}>{remedy}</button>
          ))}
        </div>
      )}
    </div>
  );
}

function Judging({ report }: { report: Report }) {
  return (
    <div class="banner skipped">
      <h1>Judging…</h1>
      {report.host && <p>The host file has not answered yet. Save a change to it, or turn it off, to stop it.</p>}
    </div>
  );
}

function Invitation({ report }: { report: Report }) {
  const readsInput = report.needs.includes("input");
  const prompt =
    mainField(report.needs) === "input" ? "Type an input" : `Type a candidate${readsInput ? " or an input" : ""}`;
  return (
    <div class="banner skipped">
      <h1>{prompt}</h1>
      <p>
        <Sentence text={`It will face ${report.stack.map((name) => `\`${name}\``).join(", then ")}.`} /> The verdict
        follows as you type, here or in the anchor.
      </p>
    </div>
  );
}
