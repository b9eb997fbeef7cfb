import pytest

from axon_lsp.ide.dry_run.following import follow
from axon_lsp.ide.dry_run.targets import targets
from tests.marked import open_text

PROGRAM = """
persona Nurse { confidence_threshold: 0.8 }
persona Clerk { confidence_threshold: 0.6 }
anchor Cite { require: source_citation }
anchor Stable { require: deterministic }
anchor Sure { require: confidence_floor }
flow Reply() { }
run Reply() as Nurse constrained_by [Stable, Sure]
run Reply() as Clerk constrained_by [Cite]
"""


def followed(selection, *texts):
    bookmark = []
    for text in (PROGRAM, *texts):
        selection, bookmark = follow(targets(open_text(text)[1]), selection, bookmark)
    return selection


@pytest.mark.parametrize(
    ("selection", "old", "new", "expected"),
    [
        ({"anchors": ["Stable"]}, "Stable", "Same", {"anchors": ["Same"]}),
        ({"anchors": ["Stable", "Cite"]}, "Stable", "Same", {"anchors": ["Same", "Cite"]}),
        ({"run": "Reply", "persona": "Clerk"}, "Reply", "Answer", {"run": "Answer", "persona": "Clerk"}),
        ({"run": "Reply", "persona": "Clerk"}, "Clerk", "Agent", {"run": "Reply", "persona": "Agent"}),
        ({"anchors": ["Stable"]}, "anchor Stable { require: deterministic }", "", {"anchors": ["Stable"]}),
        ({"anchors": ["Stable"]}, "anchor Cite", "anchor New { } anchor Cite", {"anchors": ["Stable"]}),
    ],
)
def test_a_rename_is_followed_and_nothing_else(selection, old, new, expected):
    assert followed(selection, PROGRAM.replace(old, new)) == expected


def test_a_name_is_followed_as_it_is_erased_and_typed_anew():
    typed = (PROGRAM.replace("anchor Stable", f"anchor {name}") for name in ("Sta", "", "C", "Cite", "Cited"))
    assert followed({"anchors": ["Stable"]}, *typed) == {"anchors": ["Cited"]}


def test_an_anchor_takes_the_persona_whose_floor_its_hint_shows():
    sure = {"anchors": ["Sure"]}
    assert followed(sure) == sure | {"persona": "Nurse"}
    assert followed(sure, PROGRAM.replace("[Cite]", "[Sure]")) == sure
    assert followed(sure, PROGRAM.replace("[Cite]", "[Sure]").replace("0.6", "0.8")) == sure | {"persona": "Nurse"}
