import type { Check } from "../server/protocol";
import { cut, type Mark } from "./marks";
import { momentName } from "./wording";

/** Each judged text that has a finding on its words. */
export function MarkedTexts({
  texts,
  checks,
  marks,
  pointed,
}: {
  texts: string[];
  checks: Check[];
  marks: Mark[];
  pointed?: number;
}) {
  return (
    <>
      {texts.map((text, index) => {
        const own = marks.filter((mark) => mark.text === index);
        const check = checks.find((each) => each.text === index && each.findings.length);
        if (!own.length || !check) return null;
        return (
          <section>
            <h2>{check.attempt ? `In ${momentName(check)}` : `In the ${momentName(check)}`}</h2>
            <p class="judged" tabIndex={0}>
              {cut(text, own).map(({ words, marks, ending }) =>
                marks.length ? (
                  <>
                    <mark
                      class={
                        marks.some((mark) => mark.number === pointed)
                          ? "pointed"
                          : marks.length > 1
                            ? "overlap"
                            : undefined
                      }
                      title={marks.map((mark) => mark.message).join("\n")}
                    >
                      {words}
                    </mark>
                    {ending.map((mark) => (
                      <sup class="number">{mark.number}</sup>
                    ))}
                  </>
                ) : (
                  words
                ),
              )}
            </p>
          </section>
        );
      })}
    </>
  );
}
