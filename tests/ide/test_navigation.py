import pytest

from axon_lsp.ide.navigation import definition, highlights, references
from axon_lsp.workspace.workspace import Workspace
from tests.marked import apply_edits, open_marked, write_files

POLICY = "anchor Cited { require: source_citation on_violation: fallback Sorry }\ntype Doc { body: String }\n"


def bracketed(text, spans):
    return apply_edits(text, [(start, end, f"«{text[start:end]}»") for start, end in spans])


def unmarked(marked):
    return marked.replace("«", "").replace("»", "")


def project(folder, files, marked):
    write_files(folder, files)
    workspace = Workspace([folder])
    workspace.scan()
    return open_marked(marked, folder / "main.axon", workspace)


def places(found):
    return sorted((place.file.path.name, place.file.document.lines.position(place.start)[0]) for place in found)


@pytest.mark.parametrize(
    "marked",
    [
        "anchor «A» { } run F() constrained_by [B, $0A]",
        'run F() constrained_by ["A$0"] know { anchor «A» { } }',
        "anchor A { on_violation: fallback So$0rry } flow «Sorry»() { }",
        "type «Doc» { } flow F(all: List<D$0oc>) { }",
        "type «Doc» { } agent Reader(doc: D$0oc) { }",
        "tool «Search» { } agent Reader { tools: [Se$0arch] }",
        "channel «Inner» { } flow F() { emit Outer(In$0ner) }",
        "flow F(«q»: String) { step S { given: q$0.text } }",
        'flow F(«q»: String) { step S { ask: "Answer ${$0q}" } }',
        "flow F() { step «S» { } step T { given: S$0.output } }",
        "flow F() { let «n» = 1 let n = n$0 + 1 }",
        "flow F() { let n = 1 let «n» = 2 return n$0 }",
        "flow F(all: List) { for «one» in all { probe o$0ne } }",
        "flow F() { compute Sum on 1 -> «total» return to$0tal }",
        "flow F() { handle E { op(«a») -> { resume(a$0) } } in { } }",
        "anchor q { } flow F(«q»: String) { return q$0 }",
        "flow F(«topic»: String) { } run F(to$0pic: other)",
        "let «depth» = 3 run F(de$0pth)",
        "know { let «a» = 1 let b = a$0}",
        'persona P { domain: ["open }\nanchor «A» { require: }\nflow F( {\nrun F() constrained_by [A$0',
        "flow F(«q»: String) {\n  step S { ask }\n  step T { given: q$0\n",
    ],
)
def test_definition(marked):
    workspace, file, offset = open_marked(unmarked(marked))
    found = definition(workspace, file, offset)
    assert bracketed(file.text, [found.name]) == marked.replace("$0", "")
    assert found.whole[0] <= found.name[0] < found.name[1] <= found.whole[1]


@pytest.mark.parametrize(
    "marked",
    [
        "run No$0where()",
        "anchor A { } // see A$0",
        'anchor A { description: "A$0" }',
        'anchor A { } flow F() { step S { ask: "${A$0}" } }',
        "flow F(q: String) { } flow G() { return q$0 }",
        "flow F(q: String) { return other.q$0 }",
        "flow Summary() { } flow G() -> Sum$0mary { }",
        "import no.su$0ch.{A}",
    ],
)
def test_no_definition(marked):
    assert definition(*open_marked(marked)) is None


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("import lib.policy.{Cited} run F() constrained_by [Ci$0ted]", "Cited"),
        ("import lib.policy.{Ci$0ted} persona Cited { }", "Cited"),
        ("import lib.policy.{Cited} flow F(d: D$0oc) { }", "Doc"),
        ("import lib.pol$0icy.{Cited}", ""),
        ("import l$0ib.policy", ""),
    ],
)
def test_definition_in_another_file(tmp_path, marked, name):
    found = definition(*project(tmp_path, {"lib/policy.axon": POLICY}, marked))
    assert (found.file.path.name, found.file.text[slice(*found.name)]) == ("policy.axon", name)


@pytest.mark.parametrize(
    "marked",
    [
        'anchor «A» { description: "A" } /* A */ anchor AA { } run F() constrained_by [«A$0», AA, "«A»"]',
        "anchor «A$0» { } flow F() { par { run G() constrained_by [«A»] constrained_by [«A»] } }",
        'flow F(«q$0»: T) { step S { given: «q» ask: "q, $«q», ${«q».text}, $qq" } } flow G(q: T) { return q }',
        'tool «Web$0» { } flow F() { use «Web» on "x" step S { given: «Web».output ask: "${«Web»}" } }',
        "resource «Db$0» { } topology T { nodes: [«Db», Api] edges: [Api -> «Db» : Talk] }",
        "pix «One$0» { } corpus C { documents: [«One», Two] relations: [cite(«One», Two, 0.5)] }",
        "flow F() { if a { step «S$0» { } } else { step «S» { } } return «S» }",
        "anchor «A$0» { }\nrun F() constrained_by [B «A»]\nrun G() ass P constrained_by [«A»]",
        "anchor «A$0» { }\nrun H( constrained_by [«A»]",
        "flow F(«q$0»: T r: T) {\n  step S { given: «q» }\n}",
        "effect E { get(«key$0»: T) -> T put(key: T) -> T }",
    ],
)
def test_highlights(marked):
    workspace, file, offset = open_marked(unmarked(marked))
    spans = [(place.start, place.end) for place in highlights(workspace, file, offset)]
    assert bracketed(file.text, spans) == marked.replace("$0", "")


def test_references_cover_importers_and_spare_strangers(tmp_path):
    files = {
        "lib/policy.axon": POLICY,
        "other.axon": "import lib.policy.{Cited}\n\nrun G() constrained_by [Cited]",
        "stranger.axon": "anchor Cited { }\nrun G() constrained_by [Cited]",
        "unbound.axon": "run G() constrained_by [Cited]",
        "follower.axon": "import stranger.{Cited}\nrun H() constrained_by [Cited]",
    }
    cursor = project(tmp_path, files, "import lib.policy.{Cited}\nrun F() constrained_by [Cited$0]")
    uses = [("main.axon", 0), ("main.axon", 1), ("other.axon", 0), ("other.axon", 2)]
    assert places(references(*cursor, with_declarations=False)) == uses
    assert places(references(*cursor)) == [*uses, ("policy.axon", 0)]


def test_a_module_refers_to_the_flow_that_its_importer_supplies(tmp_path):
    cursor = project(
        tmp_path, {"policy.axon": POLICY, "unused.axon": POLICY}, "import policy.{Cited}\nflow Sorry$0() { }"
    )
    assert places(references(*cursor)) == [("main.axon", 1), ("policy.axon", 0)]


def test_references_follow_the_disk(tmp_path):
    user = "import main.{A}"
    cursor = project(tmp_path, {"gone.axon": user, "changed.axon": ""}, "anchor A$0 { }")
    (tmp_path / "gone.axon").unlink()
    write_files(tmp_path, {"changed.axon": user})
    assert places(references(*cursor)) == [("changed.axon", 0), ("main.axon", 0)]
