import assert from "node:assert/strict";
import { test } from "node:test";
import { type Draft, EMPTY_DRAFT, toCase } from "../../src/dryRun/draft";
import { draftOf } from "../../src/dryRun/logLine";

const field = (name: string, draft: Partial<Draft>) => toCase({ run: "F" }, { ...EMPTY_DRAFT, ...draft }, [name])[name];

test("a field that the stack does not read stays out of the case", () => {
  const draft = { ...EMPTY_DRAFT, output: "Hi", confidence: "high", samples: ["Hi"] };
  assert.deepEqual(toCase({ anchors: ["A"] }, draft, ["output", "evidence"]), { anchors: ["A"], output: "Hi" });
});

test("a confidence is a number only if it is written as one", () => {
  const typed = ["", " 0.9 ", "0,9", ".5", "0", "85%", "0x1", "Infinity"];
  const read = typed.map((confidence) => field("confidence", { confidence }));
  assert.deepEqual(read, [undefined, 0.9, 0.9, 0.5, 0, "85%", "0x1", "Infinity"]);
});

test("evidence that is not given differs from evidence that is empty", () => {
  assert.equal(field("evidence", {}), undefined);
  assert.deepEqual(field("evidence", { evidenceFrom: "nothing" }), []);
});

test("a chunk with no source takes the name that its row shows", () => {
  const chunks = [
    { source: "faq", text: " " },
    { source: "", text: "Five days." },
  ];
  assert.deepEqual(field("evidence", { chunks }), [{ id: "source2", text: "Five days." }]);
});

test("an access with no basis is judged, and a blank row is not", () => {
  const accesses = [
    { resource: "orders", basis: "" },
    { resource: " ", basis: "" },
  ];
  assert.equal(JSON.stringify(field("accesses", { accesses })), '[{"resource":"orders"}]');
});

test("blank accesses are not given, as on the command line, unless the user says that nothing was read", () => {
  assert.equal(field("accesses", {}), undefined);
  assert.deepEqual(field("accesses", { nothingWasRead: true }), []);
});

test("a log's line comes back from the form as it went in", () => {
  const line = {
    input: "Why?",
    output: " Because.\r\n",
    confidence: 1.25e-7,
    evidence: [{ id: "a#1", source: "a", text: "So." }],
    samples: ["Just so."],
    accesses: [{ resource: "orders", legal_basis: "SOX.404" }],
    retries: [{ output: "Well.", confidence: 0.1 + 0.2 }],
  };
  for (const each of [line, { output: "x", evidence: [], accesses: [] }, { input: "x", evidence: "faq" }]) {
    const draft = draftOf(each);
    assert.deepEqual(toCase({ run: "F" }, draft, ["output", ...draft.alsoShown]), { run: "F", ...each });
  }
});

test("a retry has its own confidence where the stack reads one", () => {
  const retries = [
    { text: "a", confidence: "0,9" },
    { text: "b", confidence: "" },
  ];
  const draft = { ...EMPTY_DRAFT, retries };
  assert.deepEqual(toCase({ run: "F" }, draft, ["confidence", "retries"]).retries, [
    { output: "a", confidence: 0.9 },
    "b",
  ]);
  assert.deepEqual(field("retries", { retries }), ["a", "b"]);
});
