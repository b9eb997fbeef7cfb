import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadWASM, OnigScanner, OnigString } from "vscode-oniguruma";
import { INITIAL, parseRawGrammar, Registry } from "vscode-textmate";
import { meanings } from "../../src/webview/catalog.json";
import configuration from "../../language-configuration.json";

const grammar = (name: string) => parseRawGrammar(readFileSync(`syntaxes/${name}.tmLanguage.json`, "utf8"), "g.json");
const GRAMMARS = {
  "source.axon": grammar("axon"),
  "markdown.axon.codeblock": grammar("markdown-fence"),
  "text.html.markdown": parseRawGrammar('{"scopeName": "text.html.markdown", "patterns": []}', "g.json"),
};
const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner: (patterns) => new OnigScanner(patterns),
    createOnigString: (text) => new OnigString(text),
  })),
  loadGrammar: (scope) => Promise.resolve(GRAMMARS[scope as keyof typeof GRAMMARS]),
  getInjections: (scope) => (scope === "text.html.markdown" ? ["markdown.axon.codeblock"] : []),
});

/** Compares the innermost scope of the last token with each spelling. */
async function check(text: string, expected: Record<string, string>, language = "source.axon"): Promise<void> {
  const tokenizer = (await registry.loadGrammar(language))!;
  const scopes = new Map<string, string | undefined>();
  let stack = INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = tokenizer.tokenizeLine(line, stack);
    stack = ruleStack;
    for (const token of tokens) scopes.set(line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1));
  }
  const actual = Object.keys(expected).map((word) => [word, scopes.get(word)?.replace(/\.axon$/, "")]);
  assert.deepEqual(Object.fromEntries(actual), expected);
}

test("an anchor", () =>
  check("anchor Dosière {\n  confidence_floor: 0.85 // why\n  enforce: on_return on_violation: raise Breach\n}", {
    anchor: "storage.type",
    Dosière: "entity.name.type",
    confidence_floor: "variable.other.property",
    "0.85": "constant.numeric",
    "// why": "comment.line.double-slash",
    on_return: "constant.language.catalog",
    raise: "keyword.control",
    Breach: "entity.name.type",
  }));

test("every rule is a catalog value inside an anchor, and a plain name outside", async () => {
  for (const rule of Object.keys(meanings)) {
    await check(`anchor A { require: ${rule} }`, { [rule]: "constant.language.catalog" });
    await check(`anchor A { }\nlet x = ${rule}`, { [rule]: "variable.other" });
  }
});

test("a flow and its run", () =>
  check(
    "flow F(q: String) -> T { step S { } if not true { return S.output } hibernate e 5ms }\nrun G() constrained_by [A]",
    {
      flow: "storage.type",
      F: "entity.name.function",
      String: "entity.name.type",
      "->": "keyword.operator",
      not: "keyword.operator.word",
      true: "constant.language.boolean",
      return: "keyword.control",
      output: "variable.other.property",
      "5ms": "constant.numeric",
      G: "entity.name.function",
      constrained_by: "keyword.control",
    },
  ));

test("a keyword inside a longer name is no keyword", () =>
  check("let x = flow_rate + rerun2 + éflow", {
    flow_rate: "variable.other",
    rerun2: "variable.other",
    éflow: "variable.other",
  }));

test("strings and comments run over lines, and hide each other", () =>
  check('let s = "a \\" // b\nflow" /* c "\nrun */ tool T {}', {
    '\\"': "constant.character.escape",
    "// b": "string.quoted.double",
    flow: "string.quoted.double",
    run: "comment.block",
    tool: "storage.type",
  }));

test("an anchor that lost its brace ends at the next declaration", () =>
  check("anchor A {\n  require: deterministic\nflow Next() {}", { Next: "entity.name.function" }));

test("a Markdown fence, even one with a string left open", async () => {
  for (const [open, close] of [
    ["```axon", "```"],
    ["  ~~~~ AXON title", "  ~~~~"],
  ]) {
    const expected = { anchor: "storage.type", "flow After": "text.html.markdown" };
    await check(`${open}\nanchor A { description: "open\n${close}\nflow After`, expected, "text.html.markdown");
  }
  await check("```axonometric\nflow F\n```", { "flow F": "text.html.markdown" }, "text.html.markdown");
});

test("a line indents the next only if it ends in an open bracket", () => {
  const increase = new RegExp(configuration.indentationRules.increaseIndentPattern);
  const opening = ["anchor A {", "  reject: [ // all", 'if url == "http://a" {'];
  const others = ["anchor A { }", "// anchor A {", 'ask: "a {', "x: 1 // {"];
  assert.deepEqual(
    [...opening, ...others].filter((line) => increase.test(line)),
    opening,
  );
});
