from axon_lsp.ide.outline import MOST_MATCHES, outline, search
from axon_lsp.workspace.workspace import Workspace
from tests.marked import open_text, write_files

PROGRAM = """\
import lib.{Other}
type Doc { body: String }
know { anchor Cited { require: source_citation } }
flow Answer(question: String) -> Doc {
    step Draft { output: Doc }
    if question { let note = 1 }
}
run Answer() constrained_by [Cited]
"""


def lines(entries, depth=0):
    for entry in entries:
        yield f"{'  ' * depth}{entry.name} ({entry.kind}) {entry.detail}"
        yield from lines(entry.children, depth + 1)


def shown(file):
    return list(lines(entry for _, entry in outline(file)))


def test_the_outline_nests_a_flow_s_names():
    assert shown(open_text(PROGRAM)[1]) == [
        "Doc (type) type",
        "  body (member) String",
        "Cited (anchor) anchor: source_citation",
        "Answer (flow) flow -> Doc",
        "  question (parameter) String",
        "  Draft (step) Doc",
        "  note (let) let",
        "run Answer (run) [Cited]",
    ]


def test_the_outline_follows_an_edit_and_survives_a_lost_brace():
    _, file = open_text("persona P { }\nanchor A { }")
    assert shown(file) == ["P (persona) persona", "A (anchor) anchor"]
    file.analysis.set_text("flow\npersona Quiet {\nanchor A { }")
    assert [file.text[base + e.name_span[0] : base + e.name_span[1]] for base, e in outline(file)] == ["Quiet", "A"]


def test_search_ranks_whole_names_then_prefixes_then_parts_then_letters(tmp_path):
    files = {"a.axon": "type CoInTEst { } type Excited { } type Other { }", "b.axon": "anchor Cited { } type Cite { }"}
    write_files(tmp_path, files)
    workspace = Workspace([tmp_path])
    workspace.scan()
    assert [match.name for match in search(workspace, "cite")] == ["Cite", "Cited", "Excited", "CoInTEst"]
    assert len(search(workspace, "")) == 5
    assert search(workspace, "[^\\") == []


def test_search_finds_a_step_by_its_whole_name():
    [match] = search(open_text(PROGRAM)[0], "Draft")
    assert (match.kind, match.container, PROGRAM[slice(*match.name_span)]) == ("step", "Answer", "Draft")


def test_the_best_match_survives_the_limit():
    workspace, _ = open_text("".join(f"type AT{n} {{ }}" for n in range(MOST_MATCHES)) + "type T { }")
    found = search(workspace, "t")
    assert (len(found), found[0].name) == (MOST_MATCHES, "T")
