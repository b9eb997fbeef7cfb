import { useState } from "preact/hooks";
import { mainField } from "../dryRun/draft";
import type { Report } from "../dryRun/messages";
import type { Result } from "../server/protocol";
import { Audit } from "./Audit";
import { post } from "./host";
import { MarkedTexts } from "./MarkedText";
import { numberFindings } from "./marks";
import { Outcome } from "./Outcome";
import { Stack } from "./Stack";
import { Sentence } from "./wording";

export function Verdict({ report }: { report: Report }) {
  const { result } = report;
  return (
    <>
      <div role="status" class="headline">
        {result ? (
          <Outcome result={result} />
        ) : report.refusal ? (
          <Refusal report={report} />
        ) : (
          <Invitation report={report} />
        )}
      </div>
      {result && <Details report={report} result={result} />}
    </>
  );
}

function Details({ report, result }: { report: Report; result: Result }) {
  const [pointed, point] = useState<number | undefined>(undefined);
  const marks = numberFindings(result.checks);
  return (
    <>
      {result.notes?.map((note) => (
        <p class="hint">
          <Sentence text={note} />
        </p>
      ))}
      <MarkedTexts texts={report.texts ?? []} checks={result.checks} marks={[...marks.values()]} pointed={pointed} />
      <Stack names={report.stack} result={result} marks={marks} point={point} />
      <Audit rows={result.audit} />
    </>
  );
}

function Refusal({ report }: { report: Report }) {
  return (
    <div class="banner skipped">
      <h1>No verdict</h1>
      <p>
        <Sentence text={report.refusal ?? ""} />
      </p>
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

function Invitation({ report }: { report: Report }) {
  return (
    <div class="banner skipped">
      <h1>{mainField(report.needs) === "input" ? "Type an input" : "Type a candidate"}</h1>
      <p>
        <Sentence text={`It will face ${report.stack.map((name) => `\`${name}\``).join(", then ")}.`} /> The verdict
        follows as you type, here or in the anchor.
      </p>
    </div>
  );
}
