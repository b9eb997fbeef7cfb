import pytest

from axon_lsp.ide.inlay_hints import hints_in
from tests.marked import open_text

STATED = "enforce: always on_violation: log"
PERSONAS = "persona P { confidence_threshold: 0.8 }\npersona Q { confidence_threshold: 0.6 }\n"


@pytest.mark.parametrize(
    "shown",
    [
        "anchor A { require: deterministic«enforce: on_output»«on_violation: raise AnchorBreachError» }",
        "know {\n  anchor A {«enforce: on_output»\n    on_violation: log\n  }\n}",
        f"anchor A {{ require: deterministic {STATED} }}",
        "anchor A { require: deterministic enforce always }",
        f"anchor A {{ require: confidence_floor«≥ 0.8» {STATED} }}\n"
        "run F() as P constrained_by [A«confidence_floor: 0.8»]",
        f"anchor A {{ require: confidence_floor {STATED} }}\nrun F() as P constrained_by [A«confidence_floor: 0.8»]\n"
        "run F() as Q constrained_by [A«confidence_floor: 0.6»]\nrun F() constrained_by [A]",
        f"anchor A {{ require: confidence_floor confidence_floor: 0.9 {STATED} }}\nrun F() as P constrained_by [A]",
    ],
)
def test_hints(shown):
    text = PERSONAS + "".join(part.split("»")[-1] for part in shown.split("«"))
    for hint in sorted(hints_in(open_text(text)[1], 0, len(text)))[::-1]:
        text = f"{text[: hint.offset]}«{hint.label}»{text[hint.offset :]}"
    assert text == PERSONAS + shown


def test_only_the_range_is_answered():
    line = "anchor A { enforce: always }\n"
    [hint] = hints_in(open_text(line * 3)[1], len(line), 2 * len(line))
    assert hint.offset == len(line) + line.index(" }")
