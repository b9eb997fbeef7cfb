// Where findings fall in a text. The server counts code points, and JavaScript UTF-16 units.
import type { Check, Span } from "../server/protocol";

export const MOST_FINDINGS_OF_A_CHECK = 20;

export interface Mark extends Span {
  number: number;
  text: number;
  message: string;
}

export interface Piece {
  words: string;
  /** The marks that lie over all of it. */
  marks: Mark[];
  /** Those of them that end with it. */
  ending: Mark[];
}

/** The findings that sit on words, numbered in the order of the stack. */
export function numberFindings(checks: Check[]): Map<Span, Mark> {
  const marks = new Map<Span, Mark>();
  for (const { findings, text } of checks) {
    for (const finding of findings.slice(0, MOST_FINDINGS_OF_A_CHECK)) {
      if (finding.start < finding.end) marks.set(finding, { ...finding, text, number: marks.size + 1 });
    }
  }
  return marks;
}

/** Cuts a text wherever a mark starts or ends; marks may overlap. */
export function cut(text: string, marks: Mark[]): Piece[] {
  const characters = [...text];
  const edges = [...new Set([0, characters.length, ...marks.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  return edges.slice(1).map((end, index) => {
    const start = edges[index]!;
    const over = marks.filter((mark) => mark.start <= start && end <= mark.end);
    return {
      words: characters.slice(start, end).join(""),
      marks: over,
      ending: over.filter((mark) => mark.end === end),
    };
  });
}
