from axon_lsp.ide.guards import HOW_AXON_APPLIES_THEM
from axon_lsp.ide.hover.describe import describe
from axon_lsp.workspace.workspace import Workspace
from tests.marked import open_marked, write_files

POLICY = """\
anchor Cited { require: source_citation }
anchor Spare { require: deterministic }
flow Answer() { }
flow Idle() { }
run Answer()
"""
MAIN = """\
import policy.{Cited, Answer}
persona Clerk { }
anchor Own { require: deterministic }
run Answer() as Clerk constrained_by [Own, Cited]
axonendpoint Ask { method: POST path: "/ask" execute: Answer public: true }
"""


def hover(folder, name, word, **more):
    files = {"policy.axon": POLICY, "main.axon": MAIN, "stranger.axon": POLICY, **more}
    write_files(folder, files)
    workspace = Workspace([folder])
    workspace.scan()
    return describe(*open_marked(files[name].replace(word, word + "$0", 1), folder / name, workspace)).markdown


def test_a_flow_shows_each_way_in_with_its_anchors_in_any_file(tmp_path):
    assert hover(tmp_path, "policy.axon", "flow Answer").endswith(
        "Guarded by:\n\n"
        "- the `run` on line 5: no anchor\n"
        "- the `run` as `Clerk` on line 4 of `main.axon`: `Own`, then `Cited`\n"
        "- the endpoint `Ask` on line 5 of `main.axon`: `Cited`, then `Spare`, then `Own`\n\n" + HOW_AXON_APPLIES_THEM
    )
    assert hover(tmp_path, "policy.axon", "flow Idle").endswith("No `run` or endpoint starts this flow.")


def test_an_anchor_shows_what_it_guards_even_where_only_the_server_applies_it(tmp_path):
    assert (
        "Guards:\n\n"
        "- `Answer`, in the `run` as `Clerk` on line 4 of `main.axon` (2 of 2)\n"
        "- `Answer`, in the endpoint `Ask` on line 5 of `main.axon` (1 of 3)\n\n"
    ) in hover(tmp_path, "policy.axon", "anchor Cited")
    assert "Guards:\n\n- `Answer`, in the endpoint `Ask`" in hover(tmp_path, "policy.axon", "anchor Spare")
    assert "No `run` binds it." in hover(tmp_path, "stranger.axon", "anchor Cited")


def test_an_endpoint_shows_every_anchor_of_its_program(tmp_path):
    assert "`Answer` is guarded here by `Cited`, then `Spare`, then `Own`." in hover(tmp_path, "main.axon", "Ask")


def test_a_long_list_is_cut(tmp_path):
    page = hover(tmp_path, "policy.axon", "anchor Cited", **{f"team{n}.axon": MAIN for n in range(20)})
    assert (page.count("- `Answer`"), "- and more" in page) == (10, True)
