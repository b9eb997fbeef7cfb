import type { Check } from "../server/protocol";
import { cut, type Mark, type Piece } from "./marks";

interface Pointing {
  pointed?: number;
  choose: (mark: Mark) => void;
}

/** Each judged text that has a finding on its words. */
export function MarkedTexts({
  texts,
  checks,
  marks,
  ...pointing
}: { texts: string[]; checks: Check[]; marks: Mark[] } & Pointing) {
  return (
    <>
      {texts.map((text, index) => {
        const own = marks.filter((mark) => mark.text === index);
        const check = checks.find((each) => each.text === index && each.findings.length);
        if (!own.length || !check) return null;
        return (
          <section>
            <h2>In {check.moment}</h2>
            <p class="judged" tabIndex={0}>
              {cut(text, own).map((piece) => (piece.marks.length ? <Marked {...piece} {...pointing} /> : piece.words))}
            </p>
          </section>
        );
      })}
    </>
  );
}

function Marked({ words, marks, ending, pointed, choose }: Piece & Pointing) {
  const numbers = marks.map((mark) => mark.number);
  const innermost = marks.reduce((one, other) => (other.end - other.start < one.end - one.start ? other : one));
  return (
    <>
      <mark
        class={numbers.some((number) => number === pointed) ? "pointed" : marks.length > 1 ? "overlap" : undefined}
        data-findings={numbers.join(" ")}
        title={marks.map((mark) => mark.message).join("\n")}
        onClick={() => choose(innermost)}
      >
        {words}
      </mark>
      {ending.map((mark) => (
        <sup class="number">{mark.number}</sup>
      ))}
    </>
  );
}
