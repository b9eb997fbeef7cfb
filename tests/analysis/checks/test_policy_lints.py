import pytest

from tests.analysis.checks.marks import kinds, said


def stack(listed, clauses="", **anchors):
    declared = "".join(f"anchor {name} {{ {fields} }}\n" for name, fields in anchors.items())
    return f"{declared}flow F() {{ }}\nrun F() {clauses} constrained_by [{listed}]\n"


def handled(policy, more=""):
    return f"require: source_citation on_violation: {policy} {more}"


@pytest.mark.parametrize("handler", ["log", "warn"])
@pytest.mark.parametrize("strict", ["require: deterministic", handled("raise Leak"), handled("escalate")])
def test_a_lenient_anchor_masks_a_strict_one_after_it(handler, strict):
    assert said(stack("«Soft», Hard", Soft=handled(handler), Hard=strict)) == [
        f"warning[masked-anchor]: When `Soft` fails, its `{handler}` ends the stack and lets the text through, "
        "unchecked by the `require` of `Hard`. Put `Hard` first."
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (handled("raise Leak"), handled("log")),
        (handled("log"), handled("warn")),
        (handled("escalate"), handled("raise Leak")),
        (handled("log", "enforce: on_input"), handled("raise Leak")),
    ],
)
def test_orders_that_mask_nothing(first, second):
    assert said(stack("A, B", A=first, B=second)) == []


def test_an_anchor_that_always_fires_masks_one_on_the_input():
    text = stack("«A», B", A=handled("log", "enforce: always"), B=handled("raise Leak", "enforce: on_input"))
    assert kinds(text) == ["warning[masked-anchor]"]


def test_an_unbound_anchor_is_a_hint_only_where_others_are_bound():
    spare = "anchor «Spare» { require: deterministic }\n"
    assert said(spare + stack("A", A="require: deterministic")) == [
        "hint[unused-anchor]: No `run` in this file binds `Spare`. Add it to a `constrained_by` list."
    ]
    assert said("anchor Spare { require: deterministic }\nflow F() { }\nrun «F»()") == [
        "information[unguarded-run]: No anchor guards this `run` of `F`. Add `constrained_by [...]` to it."
    ]


def test_no_floor_anywhere():
    start = "warning[missing-floor]: `A` requires a confidence floor, but none is set. Add `confidence_floor` to it, or"
    assert said(stack("«A»", A="require: confidence_floor")) == [
        f"{start} run the flow `as` a persona with a `confidence_threshold`."
    ]
    assert said("persona P { tone: formal }\n" + stack("«A»", "as P", A="require: confidence_floor")) == [
        f"{start} give `P` a `confidence_threshold`."
    ]


def test_a_floor_that_is_stated_inherited_misspelt_or_not_needed_is_not_missing():
    floor = "require: confidence_floor"
    assert said(stack("A", A=f"{floor} confidence_floor: 0")) == []
    assert said("persona P { confidence_threshold: 0.7 }\n" + stack("A", "as P", A=floor)) == []
    assert kinds(stack("A", A=f"{floor} «confidence_flor»: 0.7")) == ["error[unknown-field]"]
    assert said(stack("A", A=f"{floor} enforce: on_input reject: [pii_exposed]")) == []


def test_a_second_constrained_by_drops_the_first():
    text = stack("A", A="require: deterministic", B="require: deterministic") + "    «constrained_by» [B]"
    assert said(text) == [
        "warning[duplicate-field]: This `constrained_by` replaces the one before it, so `A` will not be enforced. "
        "Merge the lists."
    ]


def test_an_anchor_or_an_anti_pattern_listed_twice():
    text = stack("A, «A»", A="require: deterministic reject: [pii_exposed, phi_leaked, «pii_exposed»]")
    assert said(text) == [
        "warning[listed-twice]: `pii_exposed` is already in this list. Remove one.",
        "warning[listed-twice]: `A` is already in this list. Remove one.",
    ]


def test_a_fallback_that_leads_back_to_itself():
    assert said(stack("A", A=handled("fallback «F»"))) == [
        "warning[fallback-cycle]: This fallback can loop: `A` → `F` → `A`. Fall back to a flow outside the loop."
    ]


def test_a_loop_through_two_fallbacks_is_marked_on_both():
    other = f"anchor B {{ {handled('fallback «F»')} }}\nflow G() {{ }}\nrun G() constrained_by [B]"
    first, second = said(stack("A", A=handled("fallback «G»")) + other)
    assert "`A` → `G` → `B` → `F` → `A`" in first
    assert "`B` → `F` → `A` → `G` → `B`" in second


def test_a_fallback_under_an_anchor_that_raises_is_no_loop():
    other = "anchor B { require: deterministic }\nflow G() { }\nrun G() constrained_by [B]"
    assert said(stack("A", A=handled("fallback G")) + other) == []


@pytest.mark.parametrize(
    ("parameters", "difference"),
    [
        ("q: String", "it lacks `past: List<String>`"),
        ("q: String, past: Int", "it takes `past: Int` in place of `past: List<String>`"),
        ("ask_: String, past: [String]", "it takes `ask_: String` in place of `q: String`"),
        ("q: String, past: [String], n: Int", "it also takes `n: Int`"),
        ("q: String, past: [String]", None),
    ],
)
def test_a_fallback_takes_the_parameters_of_the_bound_flow(parameters, difference):
    text = f"""anchor A {{ {handled("fallback «G»" if difference else "fallback G")} }}
        flow F(q: String, past: List<String>) {{ }}
        flow G({parameters}) {{ }}
        run F(q, past) constrained_by [A]"""
    message = f"The fallback `G` cannot stand in for `F`: {difference}. Give it the same parameters."
    assert said(text) == ([f"warning[fallback-mismatch]: {message}"] if difference else [])


@pytest.mark.parametrize("rule", ["deterministic", "confidence_floor"])
def test_an_input_anchor_that_can_check_nothing(rule):
    assert said(f"anchor A {{ require: {rule} enforce: «on_input» }}") == [
        f"warning[idle-anchor]: `{rule}` only judges outputs, so this anchor checks nothing. "
        "Use `on_output`, or add a `reject` list."
    ]


@pytest.mark.parametrize("fields", ["deterministic reject: [pii_exposed]", "legal_basis_present", "source_citation"])
def test_an_input_anchor_with_something_to_check(fields):
    assert said(f"anchor A {{ enforce: on_input require: {fields} }}") == []


@pytest.mark.parametrize("language", ["es", "es-MX", "Spanish"])
def test_a_persona_in_another_language_meets_a_rule_that_needs_english(language):
    private = "require: legal_basis_present reject: [phi_leaked]"
    [warning] = said(f'persona P {{ language: "{language}" }}\n' + stack("«A»", "as P", A=private))
    assert warning.startswith("warning[english-only-rule]: `P` speaks Spanish, but `phi_leaked`")
    assert said(f'persona P {{ language: "{language}" }}\n' + stack("A", "as P", A="require: deterministic")) == []
    assert said('persona P { language: "en-GB" }\n' + stack("A", "as P", A=private)) == []
