"""Every fix made here is also held to this: it removes its diagnostic, adds no error, and loses no comment."""

import re
from collections import Counter
from itertools import pairwise
from textwrap import dedent

import pytest

from axon_lsp.ide.fixes.quick_fixes import quick_fixes
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.workspace.diagnostics import diagnostics
from axon_lsp.workspace.rewrite import edited
from axon_lsp.workspace.workspace import Workspace
from benchmarks.shared_data import CORPUS, read_rows
from tests.marked import open_marked, open_text, summary, write_files

CITED = "anchor Cited { require: source_citation }\n"
SOFT = "anchor Soft { require: deterministic on_violation: log }\n"
FLOW = "flow F() { }\n"


def comments(text):
    return Counter(token.text for token in tokens_and_comments(text) if token.kind == "COMMENT")


def offers(marked, path=None, workspace=None):
    """By title, the text after each fix for the diagnostic at `$0`."""
    workspace, file, offset = open_marked(marked, path, workspace)
    text, before = file.text, Counter(summary(file))
    diagnostic = next(found for found in diagnostics(file) if found.start == offset)
    mark = diagnostic.severity.value, diagnostic.finding.code, text[diagnostic.start : diagnostic.end]
    results = {}
    for fix in quick_fixes(workspace, file, diagnostic):
        assert all(left.end <= right.start for left, right in pairwise(sorted(fix.edits)))
        results[fix.title] = result = edited(text, fix.edits)
        after = Counter(summary(open_text(result, path, workspace)[1]))
        assert after[mark] < before[mark]
        assert [new for new in after - before if new[0] == "error"] == []
        assert not comments(text) - comments(result)
    return results


def check(marked, title, expected):
    marked, expected = dedent(marked), dedent(expected)
    assert offers(marked)[title] == expected
    if "\n" in marked:
        assert offers(marked.replace("\n", "\r\n"))[title] == expected.replace("\n", "\r\n")
        assert offers(marked.replace("    ", "\t"))[title] == expected.replace("    ", "\t") or "    " not in marked


@pytest.mark.parametrize(
    ("before", "title", "after"),
    [
        ("require: $0determinstic", "Change to `deterministic`", "require: deterministic"),
        ("$0requires: deterministic", "Change to `require`", "require: deterministic"),
        ("$R $0rejects: pii_exposed", "Change to `reject`", "$R reject: [pii_exposed]"),
        ("$R confidence_floor: $085", "Change to `0.85`", "$R confidence_floor: 0.85"),
        ("$R reject: $0pii_exposed, phi_leaked", "Put the list in brackets", "$R reject: [pii_exposed, phi_leaked]"),
        ("$R description: $0“Be kind”", "Use straight double quotes", '$R description: "Be kind"'),
        ("$R$0;enforce: always", "Remove `;`", "$R enforce: always"),
        ('$R on_violation: $0"raise Leak"', "Change to `raise Leak`", "$R on_violation: raise Leak"),
        ("$R enforce: $0on_input", "Change to `on_output`", "$R enforce: on_output"),
        (
            "require: $0pii_exposed",
            "Move `pii_exposed` to `reject`, and require `legal_basis_present`",
            "require: legal_basis_present reject: [pii_exposed]",
        ),
        (
            "require: $0legal_advice reject: [pii_exposed] confidence_floor: 0.5",
            "Move `legal_advice` to `reject`, and require `confidence_floor`",
            "require: confidence_floor reject: [pii_exposed, legal_advice] confidence_floor: 0.5",
        ),
        (
            "require: $0pii_exposed reject: [deterministic]",
            "Swap `pii_exposed` and `deterministic`",
            "$R reject: [pii_exposed]",
        ),
        (
            "require: pii_exposed reject: [pii_exposed, $0deterministic]",
            "Swap `pii_exposed` and `deterministic`",
            "$R reject: [pii_exposed]",
        ),
        ("reject: [$0deterministic]", "Move `deterministic` to `require`", "$R"),
        ("reject: [$0deterministic, pii_exposed]", "Move `deterministic` to `require`", "$R reject: [pii_exposed]"),
        ("reject: [$0deterministic] $R", "Remove `deterministic` from `reject`", "$R"),
        (
            "require: source_citation reject: [pii_exposed, $0deterministic]",
            "Move `deterministic` to `require`, in place of `source_citation`",
            "$R reject: [pii_exposed]",
        ),
        (
            "reject: [pii_exposed] $R $0reject: [phi_leaked, pii_exposed, legal_advice]",
            "Merge the two `reject` lists",
            "reject: [pii_exposed, phi_leaked, legal_advice] $R",
        ),
        ("require: source_citation $0$R", "Remove the earlier `require`", "$R"),
        ("$R $0require: source_citation", "Remove this `require`", "$R"),
    ],
)
def test_fixes_within_an_anchor(before, title, after):
    before, after = (f"anchor A {{ {fields} }}".replace("$R", "require: deterministic") for fields in (before, after))
    check(before, title, after)


@pytest.mark.parametrize(
    "fields", ["$0requires: source_citation", "on_violation: $0fallbak", "$0enforse: { a: 1 }", "enforce: $0banana"]
)
def test_no_fix_is_offered_that_would_be_a_wild_guess_or_another_error(fields):
    assert offers(f"anchor A {{ require: deterministic {fields} }}") == {}


def test_add_require_offers_each_rule_with_the_likeliest_first():
    titles = list(offers("anchor $0A { reject: [unverified_dosage] }"))
    assert (titles[0], len(titles)) == ("Add `require: evidence_backed`", 6)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{}", "{ $R }"),
        ("{ /* soon */ }", "{ /* soon */ $R }"),
        ("{\n}", "{\n    $R\n}"),
        ("{ // soon\n}", "{ // soon\n    $R\n}"),
        ("{\n    // When.\n    enforce: always\n}", "{\n    $R\n    // When.\n    enforce: always\n}"),
    ],
)
def test_add_require_follows_the_layout(before, after):
    check(
        f"anchor $0A {before}",
        "Add `require: deterministic`",
        f"anchor A {after}".replace("$R", "require: deterministic"),
    )


def test_merging_keeps_the_comments_and_the_layout_of_the_first_list():
    before = """\
        anchor A {
            require: deterministic
            reject: [
                pii_exposed // cards too
            ]
            $0reject: [phi_leaked, // by law
                legal_advice]
        }
        """
    after = """\
        anchor A {
            require: deterministic
            reject: [
                pii_exposed, // cards too
                phi_leaked,
                legal_advice
            ]
            // by law
        }
        """
    check(before, "Merge the two `reject` lists", after)


def test_a_kept_comment_does_not_swallow_the_one_after_it():
    start = "anchor A {\n    require: deterministic\n    "
    check(start + "$0require: // a\n source_citation // b\n}", "Remove this `require`", start + "// a\n    // b\n}")


def test_merging_two_constrained_by():
    start = f"{CITED}{SOFT}{FLOW}run F()\n    constrained_by [Cited"
    check(start + "]\n    $0constrained_by [Soft]\n", "Merge the two `constrained_by` lists", start + ", Soft]\n")


def test_hoisting_takes_the_comments_along_and_binds_every_run():
    before = """\
        anchor Soft { require: deterministic on_violation: log }

        /// Answers.
        flow F() {
            step A { } // stays

            // Why it is needed.
            $0anchor Cited {
                require: source_citation // the rule
                description: "one
                two"
            } // done

            step B { }
        }

        run F() constrained_by [Soft]
        run F()
        """
    after = """\
        anchor Soft { require: deterministic on_violation: log }

        // Why it is needed.
        anchor Cited {
            require: source_citation // the rule
            description: "one
                two"
        } // done

        /// Answers.
        flow F() {
            step A { } // stays

            step B { }
        }

        run F() constrained_by [Cited, Soft]
        run F() constrained_by [Cited]
        """
    check(before, "Move `Cited` to the top level, and bind it to the flow's `run`", after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("flow F() { step S { $A } }\n", "flow F() { step S { } }\n"),
        ("flow F() {\n    $A\n\n    step S { }\n}\n", "flow F() {\n    step S { }\n}\n"),
        ("flow F() {\n    step S { }\n\n    $A\n}\n", "flow F() {\n    step S { }\n}\n"),
        ("know {\n    shield G { $A scan: [pii_leak] }\n}\n", "know {\n    shield G { scan: [pii_leak] }\n}\n"),
        ("flow F() { $A }\nrun F() constrained_by [Cited]\n", "flow F() { }\nrun F() constrained_by [Cited]\n"),
    ],
)
def test_hoisting_with_nothing_to_bind(before, after):
    check(before.replace("$A", "$0" + CITED.strip()), "Move `Cited` to the top level", f"{CITED}\n{after}")


def test_hoisting_avoids_a_name_that_is_taken():
    check(
        f"{CITED}flow F() {{ $0{CITED.strip()} }}\n",
        "Move `Cited` to the top level as `Cited2`",
        f"{CITED}{CITED.replace('Cited', 'Cited2')}\n{FLOW}",
    )


@pytest.mark.parametrize(
    ("clauses", "bound"),
    [
        (" constrained_by [Cited]", " constrained_by [Cited, Spare]"),
        (" constrained_by [Cited, Soft]", " constrained_by [Cited, Spare, Soft]"),
        (" constrained_by [\n    Cited // why\n]", " constrained_by [\n    Cited, // why\n    Spare\n]"),
        (" constrained_by [\n    // Logs.\n    Soft\n]", " constrained_by [\n    Spare,\n    // Logs.\n    Soft\n]"),
        ("\n    effort: high // why", "\n    effort: high // why\n    constrained_by [Spare]"),
        (" // why", " constrained_by [Spare] // why"),
    ],
)
def test_binding_an_unused_anchor(clauses, bound):
    rest = f"Spare {{ require: deterministic }}\n{CITED}{SOFT}{FLOW}"
    rest += "flow G() { }\nrun G() constrained_by [Cited]\nrun F()"
    check(f"anchor $0{rest}{clauses}\n", "Bind `Spare` to `run F`", f"anchor {rest}{bound}\n")


def test_runs_of_one_flow_are_told_apart_by_line():
    text = f"anchor $0Spare {{ require: deterministic }}\n{CITED}{FLOW}run F() constrained_by [Cited]\nrun F()"
    assert list(offers(text)) == ["Bind `Spare` to `run F` on line 4", "Bind `Spare` to `run F` on line 5"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("$0Soft, Cited", "Cited, Soft"),
        ("\n    // Logs.\n    $0Soft, // soft\n    Cited\n", "\n    Cited,\n    // Logs.\n    Soft // soft\n"),
    ],
)
def test_reordering_a_masked_anchor(before, after):
    start = f"{CITED}{SOFT}{FLOW}run F() constrained_by "
    check(f"{start}[{before}]", "Put the strict anchors first", f"{start}[{after}]")


def test_a_missing_anchor_may_be_a_slip_or_a_new_one():
    start, run = f"{CITED}{FLOW}\n", "// Go.\nrun F() constrained_by [%s]\n"
    assert offers(start + run % "$0Citd") == {
        "Change to `Cited`": start + run % "Cited",
        "Create the anchor `Citd`": start + "anchor Citd {\n    require: source_citation\n}\n\n" + run % "Citd",
    }


def test_a_created_fallback_takes_and_returns_what_the_bound_flow_does():
    start = """\
        anchor A {
            require: deterministic
            on_violation: fallback $0Refuse
        }

        flow F(question: String, past: List<String>) -> Reply { } // answers
        """
    created = """
        flow Refuse(question: String, past: List<String>) -> Reply {
            step Decline {
                given: [question, past]
                ask: "Say that this cannot be answered reliably, and where to get help."
                output: Reply
            }
            return Decline.output
        }
        """
    start, created, run = dedent(start), dedent(created), "\nrun F(a, b) constrained_by [A]\n"
    check(start + run, "Create the flow `Refuse`", start.replace("$0", "") + created + run)


def test_a_created_fallback_for_a_stream_applies_the_tool_that_the_compiler_asks_for():
    text = """anchor A { require: deterministic on_violation: fallback $0Refuse }
        tool Speech { effects: <network, stream:drop_oldest> }
        flow F(audio: Stream<Bytes>) { step Hear { given: audio apply: Speech } }
        run F(audio) constrained_by [A]"""
    assert offers(text)["Create the flow `Refuse`"].count("apply: Speech") == 2


@pytest.fixture
def among(tmp_path):
    def offers_among(marked, files, name="main.axon"):
        write_files(tmp_path, files)
        workspace = Workspace([tmp_path])
        workspace.scan()
        return offers(marked, tmp_path / name, workspace)

    return offers_among


def test_a_created_fallback_follows_a_flow_in_the_file_that_imports_the_anchor(among):
    user = {"app.axon": "import main.{A}\nflow F(q: String) { }\nrun F(q) constrained_by [A]"}
    found = among("anchor A { require: deterministic on_violation: fallback $0Refuse }\n", user)
    assert "flow Refuse(q: String) {" in found["Create the flow `Refuse`"]


USER = FLOW + "run F() constrained_by [$0Cited]\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "import rules.core.{Cited}\n\n"),
        ("// About the file.\n\n", "// About the file.\n\nimport rules.core.{Cited}\n\n"),
        ("import rules.core.{Soft}\n", "import rules.core.{Soft, Cited}\n"),
        ("import other.{G} // why\n", "import other.{G} // why\nimport rules.core.{Cited}\n"),
    ],
)
def test_adding_the_import(among, before, after):
    found = among(before + USER, {"rules/core.axon": CITED + SOFT, "other.axon": "flow G() { }"})
    assert found["Import `Cited` from `rules.core`"] == after + USER.replace("$0", "")


def test_a_first_import_may_come_from_a_folder_above(among):
    assert "Import `Cited` from `rules.core`" in among(USER, {"rules/core.axon": CITED}, "apps/main.axon")


def test_the_files_beside_one_opened_alone_are_searched(tmp_path):
    write_files(tmp_path, {"lib.axon": CITED})
    assert "Import `Cited` from `lib`" in offers(USER, tmp_path / "main.axon")


@pytest.mark.parametrize(
    "files",
    [
        {"lib.axon": CITED + FLOW},
        {"lib.axon": "import main.{F}\n" + CITED},
        {"lib.axon": "persona Cited { }"},
        {"my-rules.axon": CITED},
    ],
    ids=["clash", "cycle", "wrong kind", "no module name"],
)
def test_no_import_is_offered_that_would_not_work(among, files):
    assert list(among(USER, files)) == ["Create the anchor `Cited`"]


def test_any_prefix_of_a_faulty_program_gets_fixes_whose_edits_do_not_overlap():
    text = (
        "anchor A { require: pii_exposed reject: [deterministic] reject: [a] on_violation: fallback G }\n"
        "know { flow F(q: String) { anchor N { } } }\nrun F(q) constrained_by [A, B] constrained_by [N]\n"
    )
    count = 0
    for end in range(len(text)):
        for damaged in (text[:end], text[:end] + text[end + 1 :]):
            workspace, file = open_text(damaged)
            for fix in (fix for found in diagnostics(file) for fix in quick_fixes(workspace, file, found)):
                assert all(left.end <= right.start for left, right in pairwise(sorted(fix.edits))), damaged
                count += 1
    assert count > len(text)


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the public corpus is not here")
def test_the_first_fix_for_a_typo_nearly_always_restores_the_program():
    restored = []
    for row in [row for row in read_rows(CORPUS / "edits.jsonl") if row["kind"] == "typo"][::3]:
        original = (CORPUS / "programs" / f"{row['id']}.axon").read_bytes().decode()
        workspace, file = open_text(original[: row["start"]] + row["insert"] + original[row["end"] :])
        for found in diagnostics(file):
            if (
                found.start <= row["start"] <= found.end
                and found.fix
                and (fixes := quick_fixes(workspace, file, found))
            ):
                restored.append(edited(file.text, fixes[0].edits) == original)
    assert len(restored) > 100
    assert sum(restored) / len(restored) > 0.95


def test_several_inputs_of_a_step_are_bracketed():
    shape = 'flow F(a: String, b: String) {{ step T {{ ask: "x" }} step S {{ given: {} ask: "x" }} }}\n'
    check(shape.format("T.output$0, a, b"), "Put the list in brackets", shape.format("[T.output, a, b]"))


def test_an_anchor_after_an_arrow_is_hoisted_and_leaves_an_empty_branch():
    [result] = offers("flow F(x: Bool) {\n    if x -> $0anchor N { require: deterministic }\n}\n").values()
    assert result == "anchor N { require: deterministic }\n\nflow F(x: Bool) {\n    if x { }\n}\n"


def test_an_anchor_created_for_a_forge_has_a_floor():
    created = offers('flow F() { forge X(seed: "a") -> Y { constraints: $0New } }\n')["Create the anchor `New`"]
    assert "confidence_floor" in created


def test_mending_an_imported_name_mends_its_uses(among):
    shape = "import lib.{{{}}}\n" + FLOW.replace("{ }", "{{ }}") + "run F() constrained_by [{}]\n"
    found = among(shape.format("$0Citd", "Citd"), {"lib.axon": CITED})
    assert found["Change to `Cited`"] == shape.format("Cited", "Cited")


LIBRARY = {"lib.axon": CITED + SOFT + "type Reply { }\naxonendpoint Ask { }\nflow G() { }\n"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("import lib.{$0Soft, Cited}\n", "import lib.{Cited}\n"),
        ("import lib.{Cited, $0Soft} // why\n", "import lib.{Cited} // why\n"),
        ("import lib.{\n    Cited,\n    $0Soft\n}\n", "import lib.{\n    Cited\n}\n"),
        ("import lib.{$0Soft}\nimport lib.{Cited}\n\n", "import lib.{Cited}\n\n"),
        ("// Top.\n\nimport lib.{Cited}\nimport lib.{$0Soft}\n\n", "// Top.\n\nimport lib.{Cited}\n\n"),
    ],
)
def test_an_unused_import_is_removed_or_its_anchor_bound(among, before, after):
    user = USER.replace("$0", "")
    found = among(before + user, LIBRARY)
    assert found["Remove the import of `Soft`"] == after + user
    assert found["Bind `Soft` to `run F`"].endswith("constrained_by [Cited, Soft]\n")


def test_removing_the_only_import_leaves_no_blank_line_at_the_top(among):
    assert among("import lib.{$0G}\n\n" + FLOW, LIBRARY) == {"Remove the import of `G`": FLOW}


@pytest.mark.parametrize(
    "text",
    [
        "import lib.{Reply}\nflow F() -> List<Reply> { }",
        "import lib.{Ask}",
        "import lib.{G}\nanchor A { require: deterministic on_violation: fallback G }",
        "import lib.{Cited}\nflow F() { }\nrun F() constrained_by Cited",
        "import lib.{Nowhere}",
    ],
)
def test_an_import_that_is_or_may_be_in_use_gets_no_hint(tmp_path, text):
    write_files(tmp_path, LIBRARY)
    assert "unused-import" not in [code for _, code, _ in summary(open_text(text, tmp_path / "main.axon")[1])]


def test_the_hint_follows_the_uses_as_they_are_typed(tmp_path):
    write_files(tmp_path, LIBRARY)
    _, file = open_text("import lib.{Reply}\n", tmp_path / "main.axon")
    for typed, is_marked in (("", True), ("flow F() -> Reply", False), ("flow F() -> Reply { }", False), ("", True)):
        file.analysis.set_text("import lib.{Reply}\n" + typed)
        assert (("hint", "unused-import", "Reply") in summary(file)) == is_marked


@pytest.mark.parametrize(
    "program",
    [
        "anchor A {\n    require: deterministic // why«\n}»\n\nflow F() { }\n",
        "anchor A { require: deterministic« }»\nflow F() { }\n",
        'flow F() {\n    step S {\n        ask: "x"«\n    }»\n    step T {\n        ask: "y"\n    }\n}\n',
        'flow F() {\n    step S {\n        ask: "x"\n    }«\n}»\nrun F()\n',
        "know {\n    anchor A { require: deterministic }«\n}»\n\nflow F() { }\n",
        "know {\n    anchor A {\n        require: deterministic«\n    }»\n}\n",
        "effect E { Op() }\nflow F() {\n    handle E { Op() -> { resume() }« }» in { }\n}\n",
        "anchor A« {»\n    require: deterministic\n}\n",
        'flow F() {\n    step S« {» ask: "x" }\n}\n',
        "know« {»\n    anchor A { require: deterministic }\n}\n",
        "type T« {»\n    text: String\n}\n",
        'axonstore S { }\nflow F() {\n    retrieve S« {» where: "a = 1" as: rows }\n}\n',
        "anchor A {\n    require: deterministic\n    reject: [pii_exposed, phi_leaked«]»\n    enforce: always\n}\n",
        'persona P {\n    domain: [\n        "a",\n        "b"«\n    ]»\n}\n',
        CITED + FLOW + "run F() constrained_by [Cited«]»\n",
        "flow F(rows: [Row«]») { }\n",
        "type T compliance «[»HIPAA] { }\n",
        "flow F(q: String«)» -> String { }\n",
        CITED + FLOW + 'run F("a"«)»\n    constrained_by [Cited]\n',
        'anchor A {\n    require: deterministic\n    description: "Be kind, always.«"»\n}\n',
        'flow F() { step S { ask: "About ${q}«"» output: String } }\n',
        'flow F() {\n    step S {\n        ask: "One,\n              and two.«"»\n        output: String\n    }\n}\n',
        'axonendpoint E {\n    path: "/a/{id}«"»\n}\n',
        'persona P { domain: ["a b«"», "c"] }\n',
        'anchor A {\n    require: deterministic\n    description: «"»It\'s {kind}: see https://a.example."\n}\n',
        'flow F() {\n    step S { given: q ask: «"»Why? Say." output: String }\n    step T { ask: "Next" }\n}\n',
        'flow F() {\n    step S {\n        ask: «"»One,\n              and two."\n    }\n}\n',
        'persona P { domain: ["a b", «"»c d", "e"] }\n',
        'persona P { domain: [«"»a b", "c"] }\n',
        'flow F() {\n    let owner = «"»Acme Holdings"\n}\n',
        FLOW + 'run F(«"»When is it due?")\n',
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_first_fix_puts_a_lost_mark_back(program, newline):
    before, lost, after = re.split("[«»]", program.replace("\n", newline))
    workspace, file = open_text(before + after)
    first = next(found for found in diagnostics(file) if found.finding.code == "syntax")
    assert edited(file.text, quick_fixes(workspace, file, first)[0].edits) == before + lost + after


def test_a_brace_too_many_is_removed():
    assert offers(FLOW + "$0}\n") == {"Remove `}`": FLOW + "\n"}
