import assert from "node:assert/strict";
import { test } from "node:test";
import type { Check } from "../../src/server/protocol";
import { cut, MOST_FINDINGS_OF_A_CHECK, numberFindings } from "../../src/webview/marks";

function drawn(text: string, ...spans: [number, number][]): string {
  const check = { text: 0, findings: spans.map(([start, end]) => ({ start, end, message: "" })) } as Check;
  return cut(text, [...numberFindings([check]).values()])
    .map(
      ({ words, marks, ending }) =>
        "[".repeat(marks.length) + words + "]".repeat(marks.length) + ending.map((mark) => mark.number).join(),
    )
    .join("");
}

test("offsets count code points", () => {
  assert.equal(drawn("😀👩‍⚕️ é 875 mg 𝒳", [8, 14]), "😀👩‍⚕️ é [875 mg]1 𝒳");
});

test("marks nest, cross and coincide", () => {
  assert.equal(drawn("abcdef", [0, 6], [2, 4]), "[ab][[cd]]2[ef]1");
  assert.equal(drawn("abcdef", [0, 3], [2, 5]), "[ab][[c]]1[de]2f");
  assert.equal(drawn("abc", [1, 2], [1, 2]), "a[[b]]1,2c");
});

test("a finding on no words has no mark and takes no number", () => {
  assert.equal(drawn("abc", [0, 0], [1, 2]), "a[b]1c");
});

test("only the findings that are listed are marked", () => {
  const spans = Array.from({ length: 50 }, (_, index): [number, number] => [index, index + 1]);
  assert.equal(drawn("x".repeat(50), ...spans).split("[").length - 1, MOST_FINDINGS_OF_A_CHECK);
});
