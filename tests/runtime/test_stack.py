from dataclasses import replace

import pytest

from axon_lsp.runtime.cases import needs, resolve_stack
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.values.constraint import Binding, Faulty, Persona
from axon_lsp.runtime.values.refusal import Refusal
from tests.runtime.programs import anchor, no_pii, program

SOUND = program(
    anchor("Sure", "confidence_floor"),
    no_pii(),
    personas={"Strict": Persona("Strict", 0.9), "Loose": Persona("Loose", 0.5), "Bad": Faulty("bad persona")},
    flows=frozenset({"Once", "Twice", "Never", "Bare", "Garbled"}),
    runs=(
        Binding("Once", "Strict", ("NoPii", "Sure"), 1),
        Binding("Twice", "Strict", ("Sure",), 2),
        Binding("Twice", "Loose", ("Sure", "NoPii"), 3),
        Binding("Bare", None, (), 4),
        Binding("Garbled", None, ("Sure",), 5, Faulty("bad run")),
    ),
)
WITH_FAULT = replace(SOUND, anchors={**SOUND.anchors, "Broken": Faulty("bad anchor")})


@pytest.mark.parametrize(
    ("selection", "names", "floor"),
    [
        ({"run": "Once"}, ("NoPii", "Sure"), 0.9),
        ({"run": "Twice", "persona": "Loose"}, ("Sure", "NoPii"), 0.5),
        ({"run": "Twice", "run_index": 0}, ("Sure",), 0.9),
        ({"anchors": ["Sure"], "persona": "Loose"}, ("Sure",), 0.5),
        ({"anchors": ["Sure"]}, ("Sure",), None),
        ({"anchors": ["NoPii"], "persona": "Bad"}, ("NoPii",), None),
    ],
)
def test_a_selection_gives_the_anchors_and_the_inherited_floor(selection, names, floor):
    stack = resolve_stack(WITH_FAULT, selection)
    assert (stack.names, stack.inherited_floor) == (names, floor)


def test_a_flow_with_no_run_takes_every_anchor_and_says_so():
    result = dry_run(SOUND, {"run": "Never", "persona": "Loose", "output": "x", "confidence": 0.5, "accesses": []})
    assert [row["anchor"] for row in result.audit] == ["Sure", "NoPii"]
    assert result.accepted
    assert "every anchor" in result.to_json()["notes"][0]


def test_only_require_confidence_floor_inherits_and_its_own_floor_wins():
    own = anchor("Own", "confidence_floor", confidence_floor=0.1)
    lowered = replace(SOUND, anchors={**SOUND.anchors, "Own": own})
    case = {"persona": "Strict", "output": "x", "confidence": 0.2, "accesses": []}
    assert dry_run(lowered, {**case, "anchors": ["Own", "NoPii", "Sure"]}).anchor == "Sure"


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ({"anchors": []}, "`anchors` is empty"),
        ({"anchors": ["NoPi"]}, "no anchor named `NoPi`. Did you mean `NoPii`?"),
        ({"anchors": ["Once"]}, "is a flow"),
        ({"anchors": ["Sure", "Broken"]}, "bad anchor"),
        ({"anchors": ["NoPii"], "persona": "Strikt"}, "Did you mean `Strict`?"),
        ({"anchors": ["Sure"], "persona": "Bad"}, "bad persona"),
        ({"run": "Onse"}, "no flow named `Onse`. Did you mean `Once`?"),
        ({"run": "Sure"}, "is an anchor"),
        ({"run": "Twice"}, "0: as Strict [Sure]; 1: as Loose [Sure, NoPii]"),
        ({"run": "Twice", "run_index": 2}, "`run_index` `2`"),
        ({"run": "Twice", "run_index": 0, "persona": "Loose"}, "No `run` of `Twice`"),
        ({"run": "Once", "persona": "Loose"}, "No `run` of `Once`"),
        ({"run": "Bare"}, "stack is empty"),
        ({"run": "Garbled"}, "bad run"),
        ({"run": "Never"}, "bad anchor"),
        ({"run": "Never", "run_index": 0}, "has no `run`"),
    ],
)
def test_what_cannot_be_resolved_is_refused(selection, message):
    with pytest.raises(Refusal) as refusal:
        resolve_stack(WITH_FAULT, selection)
    assert message in str(refusal.value)


def test_text_that_does_not_parse_refuses_runs_but_not_sound_anchors():
    lowered = replace(SOUND, unreadable=Faulty("line 9 does not parse"))
    assert resolve_stack(lowered, {"anchors": ["Sure"]}).names == ("Sure",)
    with pytest.raises(Refusal, match="line 9"):
        resolve_stack(lowered, {"run": "Once"})


@pytest.mark.parametrize(
    ("only", "fields"),
    [
        (anchor(on="retry"), ("output", "samples", "retries")),
        (no_pii(enforce="always", confidence_floor=0.5), ("input", "output", "confidence", "accesses")),
        (anchor(enforce="on_input", reject=("unverified_dosage",), confidence_floor=0.5), ("input", "evidence")),
        (anchor(require="cross_referenced", enforce="on_return"), ("output", "evidence")),
    ],
)
def test_needs_lists_only_the_fields_that_the_stack_reads(only, fields):
    assert needs(program(only), {"anchors": [only.name]}) == fields
