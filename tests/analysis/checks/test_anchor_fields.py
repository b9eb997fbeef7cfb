import pytest

from tests.analysis.checks.marks import kinds, said

RULES = (
    "`source_citation`, `evidence_backed`, `cross_referenced`, `deterministic`, `legal_basis_present` "
    "or `confidence_floor`"
)
OWN = " To make it one of your own, list its phrases under `[patterns]` in `axon-lsp.toml`."
VALUE = "error[unknown-catalog-value]: "
FIELD = "error[unknown-field]: "
DROPPED = "is not a field of an anchor, so the compiler drops it."
RANGE = "error[out-of-range]: `confidence_floor` runs from 0.0 to 1.0, but this is"


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("source_citaton", "`source_citaton` is not a grounding rule. Did you mean `source_citation`?"),
        ("SourceCitation", "`SourceCitation` is not a grounding rule. Did you mean `source_citation`?"),
        ("citation", "`citation` is not a grounding rule. Did you mean `source_citation`?"),
        ("banana", f"`banana` is not a grounding rule. Use {RULES}."),
        ('""', f"An empty string is not a grounding rule. Use {RULES}."),
        ("pii_exposed", "`pii_exposed` is an anti-pattern, not a grounding rule. It belongs in `reject`."),
        (
            "pii_exposd",
            "`pii_exposd` is not a grounding rule. Did you mean `pii_exposed`? "
            "That is an anti-pattern, and belongs in `reject`.",
        ),
    ],
)
def test_a_wrong_require(value, message):
    assert said(f"anchor A {{ require: «{value}» }}") == [VALUE + message]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (
            "reject: [legal_advice, «pii_exposd»]",
            VALUE + "`pii_exposd` is not an anti-pattern. Did you mean `pii_exposed`?" + OWN,
        ),
        (
            "reject: [«evidence_backed»]",
            VALUE + "`evidence_backed` is a grounding rule, not an anti-pattern. It belongs in `require`.",
        ),
        ("enforce: «on_ouput»", VALUE + "`on_ouput` is not an enforcement point. Did you mean `on_output`?"),
        (
            "enforce: «strict»",
            VALUE + "`strict` is not an enforcement point. Use `on_output`, `on_input`, `always` or `on_return`.",
        ),
        ("on_violation: «escalat»", VALUE + "`escalat` is not a violation policy. Did you mean `escalate`?"),
        ("on_violation: «LeakError»", VALUE + "To raise this error, write `raise LeakError`."),
        ('on_violation: «"raise Leak"»', VALUE + "A violation policy takes no quotes. Write `raise Leak`."),
        ("«confidence_flor»: 0.8", f"{FIELD}`confidence_flor` {DROPPED} Did you mean `confidence_floor`?"),
        ("«on_breach»: log", f"{FIELD}`on_breach` {DROPPED} Did you mean `on_violation`?"),
        ("«requires»: evidence_backed", f"{FIELD}`requires` {DROPPED} Remove it, or merge it into `require`."),
        (
            "«priority»: 1",
            f"{FIELD}`priority` {DROPPED} Its fields are `require`, `reject`, `enforce`, `description`, "
            "`confidence_floor`, `unknown_response` and `on_violation`.",
        ),
        ("confidence_floor: «85»", f"{RANGE} `85`. If you meant 85%, write `0.85`."),
        ("confidence_floor: «100»", f"{RANGE} `100`. If you meant 100%, write `1.0`."),
        ("confidence_floor: «1.5»", f"{RANGE} `1.5`."),
        ("confidence_floor: «-0.2»", f"{RANGE} `-0.2`."),
        (
            "reject: [pii_exposed] «reject»: [phi_leaked]",
            "error[duplicate-field]: `reject` is given twice, and the compiler keeps only the last. Merge the lists.",
        ),
        (
            "«require»: source_citation",
            "error[duplicate-field]: `require` is given twice, and the compiler keeps only the last. "
            "Remove one of them.",
        ),
        (
            "on_violation: fallback «Refuse»",
            "warning[undefined-name]: There is no flow named `Refuse`. Declare it, or import it.",
        ),
        ("on_violation: fallback «A»", "warning[undefined-name]: `A` is an anchor, not a flow."),
        (
            "on_violation: «retry»",
            "information[compiler-refuses-handler]: The anchor reference defines `retry`, but compiler 4.5 "
            "refuses it. It takes `raise`, `fallback`, `log`, `warn` and `escalate`.",
        ),
        (
            "description: «“»Kind”",
            'error[syntax]: `“` is a curly quote. AXON strings use straight double quotes: `"`.',
        ),
        ("«#» why\n", "error[syntax]: AXON comments start with `//`, not `#`."),
    ],
)
def test_a_mistake_in_another_field(fields, message):
    assert said(f"anchor A {{ require: deterministic {fields} }}") == [message]


def test_no_require():
    assert said("anchor «A» { reject: [pii_exposed] }") == [
        f"error[missing-field]: Anchor `A` has no `require`. It takes {RULES}. "
        "If it is only meant to reject, use `legal_basis_present`."
    ]


def test_a_misspelt_require_is_one_mistake():
    assert said("anchor A { «requires»: deterministic }") == [f"{FIELD}`requires` {DROPPED} Did you mean `require`?"]


def test_no_require_shows_beside_a_curly_quote_but_not_beside_text_that_may_hide_it():
    assert kinds("anchor «A» { description: «“»Kind” }") == ["error[missing-field]", "error[syntax]"]
    assert kinds("anchor A «{»\n    reject: [pii_exposed]\n") == ["error[syntax]"]


@pytest.mark.parametrize(
    "fields",
    [
        "confidence_floor: 0",
        "confidence_floor: 1",
        "confidence_floor: 1.0",
        "on_violation: raise Any",
        "enforce: always",
    ],
)
def test_what_is_right_is_not_marked(fields):
    assert said(f'anchor A {{ require: "source_citation" {fields} }}') == []


def test_several_mistakes_show_at_once_below_a_broken_declaration():
    text = (
        "flow F() «{»\n    step S { }\n\nanchor A {\n require: «x»\n enforce: «y»\n confidence_floor: «2»\n «z»: 1\n}"
    )
    assert kinds(text) == [
        "error[syntax]",
        "error[unknown-catalog-value]",
        "error[unknown-catalog-value]",
        "error[out-of-range]",
        "error[unknown-field]",
    ]


def test_values_that_the_project_registers_are_known(tmp_path):
    (tmp_path / "axon-lsp.toml").write_text('[catalog]\nrequire = ["signed_off"]\n[patterns]\nrivals = ["Acme"]\n')
    assert said("anchor A { require: signed_off reject: [rivals, «rival»] }", tmp_path / "a.axon") == [
        VALUE + "`rival` is not an anti-pattern. Did you mean `rivals`?" + OWN
    ]


@pytest.mark.parametrize(
    "holder",
    [
        "flow F() { %s }",
        "flow F() {\n%s\n}",
        "flow F() { step S { %s } }",
        "flow F(x: Int) { if x > 1 { %s } }",
        "shield G { scan: [pii_leak] %s }",
        "persona P { %s }",
    ],
)
def test_a_nested_anchor(holder):
    assert said(holder % "«anchor» A { require: deterministic }") == [
        f"error[nested-anchor]: An anchor cannot stand inside a {holder.split()[0]}. "
        "Move it to the top level, and bind it with `constrained_by [A]`."
    ]


@pytest.mark.parametrize("holder", ["know { %s }", "doubt { believe { %s } }", "flow F() { know { %s } step S { } }"])
def test_an_anchor_may_stand_in_an_epistemic_block(holder):
    assert said(holder % "anchor A { require: deterministic }") == []
