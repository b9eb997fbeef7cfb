"""Each slip gets one error, on its token, that says what to write."""

import pytest

from axon_lsp.workspace.diagnostics import diagnostics
from tests.marked import apply_edits, errors, open_text

FLOW = 'anchor A { require: deterministic }\nflow F() { step S { ask: "x" } }\n'


def only_error(text):
    file = open_text(text)[1]
    [error] = [found for found in diagnostics(file) if found.severity == "error"]
    assert error.finding.code == "syntax"
    return text[error.start : error.end], error.finding.message, error.fix


@pytest.mark.parametrize(
    ("fields", "place", "message", "mended"),
    [
        ("enforce = always", "=", "Write `:` here, not `=`.", "enforce: always"),
        ("enforce: on-input", "on-input", "AXON joins words with `_`. Write `on_input`.", "enforce: on_input"),
        ("enforce: on input", "on input", "AXON joins words with `_`. Write `on_input`.", "enforce: on_input"),
        ("on-violation: log", "on-violation", "AXON joins words with `_`. Write `on_violation`.", "on_violation: log"),
        ("enforce: always;", ";", "AXON has no `;`. Remove it.", "enforce: always"),
        ("confidence_floor: 85%", "85%", "AXON has no percentages. Write `0.85`.", "confidence_floor: 0.85"),
        ("confidence_floor: .85", ".85", "A number starts with a digit. Write `0.85`.", "confidence_floor: 0.85"),
        ("confidence_floor: 0,85", "0,85", "Decimals take a point, not a comma: `0.85`.", "confidence_floor: 0.85"),
        ("# strict", "#", "AXON comments start with `//`, not `#`.", "// strict"),
        (
            "description: “Be kind”",
            "“",
            '`“` is a curly quote. AXON strings use straight double quotes: `"`.',
            'description: "Be kind"',
        ),
        (
            "reject: pii_exposed, phi_leaked",
            "pii_exposed",
            "`reject` takes one or more words in brackets, such as `[a, b]`.",
            "reject: [pii_exposed, phi_leaked]",
        ),
        (
            "reject: [pii_exposed,]",
            ",",
            "This list cannot end with a comma. Remove it before `]`.",
            "reject: [pii_exposed]",
        ),
        (
            'confidence_floor: "0.5"',
            '"0.5"',
            "`confidence_floor` takes a number, with no quotes.",
            "confidence_floor: 0.5",
        ),
        ("enforce always", "always", "Expected `:`, but found `always`.", "enforce: always"),
        (
            "reject: [pii_exposed phi_leaked]",
            "phi_leaked",
            "Expected `,` or `]`, but found `phi_leaked`.",
            "reject: [pii_exposed, phi_leaked]",
        ),
        (
            'description: “Say "no" once”',
            "“",
            '`“` is a curly quote. AXON strings use straight double quotes: `"`.',
            r'description: "Say \"no\" once"',
        ),
        ("reject: []", "[]", "`reject` cannot be empty. Add an item, or remove the field.", None),
        ("reject: [pii_exposed", "[", "This `[` is never closed. Add the `]` that ends it.", "reject: [pii_exposed]"),
        (
            'description: Be kind"',
            '"',
            'This `"` closes a string that was never opened. Add the opening `"`, or remove this one.',
            'description: "Be kind"',
        ),
        ("enforce:", "enforce", "`enforce` has no value. It takes one word.", None),
        ("on_violation: raise", "raise", "`raise` needs the name of an error after it.", None),
        ("description: be kind", "be", "`description` takes text in double quotes.", None),
        (
            ", evidence_backed",
            ",",
            "`require` takes one rule, with no brackets. For a second rule, bind a second anchor.",
            None,
        ),
    ],
)
def test_a_slip_in_an_anchor(fields, place, message, mended):
    shape = "anchor A {{\n    require: deterministic {}\n}}\n"
    found_place, found_message, fix = only_error(text := shape.format(fields))
    assert (found_place, found_message) == (place, message)
    assert (fix and apply_edits(text, fix.edits)) == (mended and shape.format(mended))


@pytest.mark.parametrize(
    ("text", "place", "message"),
    [
        ("ancor A { require: deterministic }", "ancor", "`ancor` does not start a declaration. Did you mean `anchor`?"),
        (
            "anchor flow { require: deterministic }",
            "flow",
            "`flow` is a reserved word, so it cannot be a name. Choose another.",
        ),
        ("anchor no-leaks { require: deterministic }", "no-leaks", "AXON joins words with `_`. Write `no_leaks`."),
        ('flow F { step S { ask: "x" } }', "F", "A flow has parentheses, even with no parameters. Write `F()`."),
        ('flow F() { stp S { ask: "x" } }', "stp", "`stp` does not start a statement. Did you mean `step`?"),
        (FLOW + "run F() constrained by [A]", "constrained by", "AXON joins words with `_`. Write `constrained_by`."),
        (FLOW + "run F() constrained_by A", "A", "`constrained_by` takes a list in brackets: `[A, B]`."),
        (FLOW + "}", "}", "This `}` has no `{` to close. Remove it, or add the missing `{`."),
    ],
)
def test_a_slip_around_an_anchor(text, place, message):
    assert only_error(text)[:2] == (place, message)


@pytest.mark.parametrize(
    ("broken", "opener"),
    [
        ("anchor A {\n    require: deterministic\n", "{"),
        ('anchor A {\n    require: deterministic\n    description: "never closed\n}\n', '"'),
        ("anchor A {\n    require: deterministic /* never closed\n}\n", "/*"),
        ('flow F() {\n    step S {\n        ask: "x"\n}\n', "{"),
    ],
)
def test_a_lost_closer_is_marked_on_its_opener_and_what_follows_is_still_checked(broken, opener):
    later = '\nanchor B {\n    require: nope\n    description: "See https://example.com"\n}\n'
    assert errors(broken + later) == [("syntax", opener), ("unknown-catalog-value", "nope")]


@pytest.mark.parametrize(
    "text",
    [
        'anchor A {\n    require: deterministic\n    description: "two lines\nanchor B { in a string"\n}\n',
        "flow F() {\n    let x = context.y\n}\n",
        "shield G { { scan: [pii_leak] }",
    ],
)
def test_recovery_costs_a_valid_program_nothing(text):
    assert errors(text) == []


def test_a_misspelt_raise_is_one_error():
    assert errors("anchor A { require: deterministic on_violation: rais Leak }") == [("unknown-catalog-value", "rais")]


@pytest.mark.parametrize("slip", [", enforce: always", "description: “x”", "reject: [pii_exposed", "enforce:"])
@pytest.mark.parametrize(
    "layout",
    [
        "know {\nanchor A {\n    require: deterministic SLIP\n}\n}\n",
        "know {\nanchor A { require: deterministic SLIP }\n}\n",
        "know { anchor A { require: deterministic SLIP } }\n",
        "know {\n    anchor A {\n        require: deterministic SLIP\n    }\n}\n",
    ],
)
def test_a_slip_inside_a_block_leaves_the_blocks_brace_alone(layout, slip):
    assert len(errors(layout.replace("SLIP", slip))) == 1


def test_a_lost_quote_in_a_condition_leaves_the_brace_of_its_block():
    text = 'flow F(x: String) {\n    if x == "abc {\n        step S { ask: "x" }\n    }\n}\n'
    assert only_error(text)[0] == '"'


def test_a_field_with_no_value_is_not_blamed_on_the_next_key():
    text = FLOW + 'axonendpoint E {\n    public: true\n    method:\n    path: "/x"\n    execute: F\n}\n'
    file = open_text(text)[1]
    [error] = [found for found in diagnostics(file) if found.severity in ("error", "warning")]
    assert text[error.start : error.end] == "method"
    assert error.finding.message.startswith("`method` has no value")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("flow F() { break }", "`break` only works inside a `for` loop."),
        ("flow F(x: Bool) { for y in x { } if x -> continue }", "`continue` only works inside a `for` loop."),
        ("flow F(x: Bool) {\n if x ->\n}", "Expected a statement, such as `step`, `let` or `return`, after `->`."),
        ("flow F() {\n know { }\n}", "Expected a statement, such as `step`, `let` or `return`, after `}`."),
        ("flow F() {\n return\n}", "Expected a value after `return`."),
        (FLOW + "run F() on_failure: raise Oops", "`on_failure` takes one word."),
        ("anchor A { require: deterministic enforce: on_input, on_output }", "`enforce` takes one value. For both,"),
        ('flow F() { step S { output: A, B ask: "x" } }', "`output` takes one value."),
        ("anchor A { require: deterministic, enforce: always }", "No comma goes here"),
    ],
)
def test_a_message_names_what_can_be_written(text, message):
    assert only_error(text)[1].startswith(message)


def test_a_jump_is_fine_at_any_depth_in_a_loop():
    assert errors("flow F(x: Bool) { for y in x { if y { break } else -> continue } }") == []
