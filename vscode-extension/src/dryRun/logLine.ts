// A line of a log, as the panel's form.
import type { LineCase } from "../server/protocol";
import { type Draft, EMPTY_DRAFT } from "./draft";

export function draftOf({ evidence, samples, accesses, retries, ...line }: LineCase): Draft {
  const chunks = Array.isArray(evidence) ? evidence : undefined;
  const given = Object.entries({ ...line, evidence, samples, accesses, retries }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    input: line.input ?? "",
    output: line.output ?? "",
    confidence: written(line.confidence),
    evidenceFrom: typeof evidence === "string" ? "path" : chunks?.length === 0 ? "nothing" : "chunks",
    chunks: chunks?.length
      ? chunks.map(({ id, source, text }) => ({ source: id, text, ...(source === id ? {} : { document: source }) }))
      : EMPTY_DRAFT.chunks,
    evidencePath: typeof evidence === "string" ? evidence : "",
    samples: samples?.length ? samples : EMPTY_DRAFT.samples,
    accesses: accesses?.length
      ? accesses.map(({ resource, legal_basis }) => ({ resource, basis: legal_basis ?? "" }))
      : EMPTY_DRAFT.accesses,
    nothingWasRead: accesses?.length === 0,
    retries: retries?.map((retry) => ({ text: retry.output ?? "", confidence: written(retry.confidence) })) ?? [],
    // A rule may draw on a field that it does not need, as one does on the question that was asked.
    alsoShown: given.map(([field]) => field).filter((field) => field !== "output"),
  };
}

/** With no exponent, which the form would not take for a number. */
function written(confidence?: number): string {
  return confidence?.toLocaleString("en-US", { maximumSignificantDigits: 21 }) ?? "";
}
