import re
import tomllib
from textwrap import dedent

import pytest

from axon_lsp.ide.hover.describe import describe
from axon_lsp.language import words
from axon_lsp.language.anchors import CATALOG_FIELDS, entries
from axon_lsp.language.declarations import declarations
from tests.marked import open_marked, write_files

FLOORS = """\
persona Nurse { confidence_threshold: 0.85 }
persona Clerk { confidence_threshold: 0.6 }
anchor Sure { require: confidence_floor }
"""


def hover(marked, path=None):
    note = describe(*open_marked(marked, path))
    return note.markdown if note else None


def code_blocks(markdown):
    return [found[2] for found in re.finditer(r"^(`{3,})\w*\n(.*?)\n\1$", markdown, re.MULTILINE | re.DOTALL)]


WORDS_OF_AN_ANCHOR = [
    ("keyword", "anchor", "$0anchor A { }"),
    *(("field", key, f"anchor A {{ $0{key}: }}") for key in entries("field")),
    *(
        (key, word, f"anchor A {{\n  {key}: {'[' * (key == 'reject')}$0{word}")
        for key in CATALOG_FIELDS
        for word in entries(key)
    ),
]


@pytest.mark.parametrize(("section", "word", "marked"), WORDS_OF_AN_ANCHOR)
def test_each_word_of_an_anchor_shows_its_meaning_and_its_examples(section, word, marked):
    entry, page = entries(section)[word], hover(marked)
    _, anchor, passes, fails = code_blocks(page)
    assert entry.meaning in page
    assert anchor.split() == f"anchor Example {{ {entry.fields} }}".split()
    assert (tomllib.loads(passes), tomllib.loads(fails)) == (entry.passes, entry.fails)


def test_every_kind_and_field_is_documented():
    for keyword, spec in declarations().items():
        assert spec.doc in hover(f"$0{keyword} X {{ }}")
        for key, field in spec.by_key.items():
            assert field.doc in hover(f"{keyword} X $0{key}" if field.in_header else f"{keyword} X {{ $0{key}: }}")


@pytest.mark.parametrize(
    ("place", "before"),
    [
        ("top_level", ""),
        ("statements", "flow F() { if x { } "),
        ("step_items", "flow F() { step S { "),
        ("run_clauses", "run F() "),
    ],
)
def test_a_keyword_means_what_it_does_in_its_place(place, before):
    for word, doc in words.documented(place).items():
        assert doc in hover(f"{before}$0{word}")


def test_a_field_shows_its_limits():
    assert hover("context C { tempera$0ture: 1 }").endswith("From 0 to 2.")
    assert "The default of `strategy`." in hover("agent A { strategy: re$0act }")


def test_an_anchors_name_shows_its_policy_with_the_defaults():
    marked = """\
        /// No claim without a source.
        anchor Cited {
            reject: [legal_advice] // dropped
            reject: [pii_exposed,
                     phi_leaked]
            require: source_citation
        }
        run F() constrained_by [Ci$0ted"""
    assert code_blocks(hover(dedent(marked))) == [
        dedent("""\
            /// No claim without a source.
            anchor Cited {
                require: source_citation
                reject: [pii_exposed, phi_leaked]
                enforce: on_output  // default
                on_violation: raise AnchorBreachError  // default
            }""")
    ]


def test_the_floor_is_that_of_the_run_under_the_cursor():
    page = hover(FLOORS + "run A() as Nurse constrained_by [Sure]\nrun B() constrained_by [Su$0re] as Clerk")
    assert "confidence_floor: 0.6  // inherited from Clerk" in page
    assert "0.85" not in page


def test_elsewhere_each_run_shows_its_floor():
    runs = (
        "run A() as Nurse constrained_by [Sure]\nrun B() as Clerk constrained_by [Sure]\nrun C() constrained_by [Sure]"
    )
    rows = "- `A` as `Nurse`: 0.85\n- `B` as `Clerk`: 0.6\n- `C`, with no persona: no floor, so no output can pass"
    assert rows in hover(FLOORS.replace("Sure", "Su$0re") + runs)


@pytest.mark.parametrize("fields", ["require: confidence_floor confidence_floor: 0.7", "require: deterministic"])
def test_only_an_unstated_floor_that_is_required_is_inherited(fields):
    assert "0.85" not in hover(FLOORS + f"anchor Own {{ {fields} }}\nrun A() as Nurse constrained_by [Ow$0n]")


@pytest.mark.parametrize("body", ["{ }", "{ require: determinstic }", "{ require: deterministic enforce: "])
def test_a_faulty_anchor_is_not_shown_as_in_force(body):
    assert "not in force" in hover(f"anchor A$0 {body}")


def test_an_imported_anchor_inherits_from_this_files_run(tmp_path):
    write_files(tmp_path, {"policy.axon": FLOORS})
    page = hover("import policy.{Su$0re, Clerk}\nrun A() as Clerk constrained_by [Sure]", tmp_path / "main.axon")
    assert "0.6  // inherited from Clerk" in page
    assert page.endswith("Declared in `policy.axon`.")


@pytest.mark.parametrize(
    ("marked", "code"),
    [
        ("/// Sorts.\r\nflow F(\r\n  a: Int // why\r\n) -> T { }\r\nrun F$0()", "/// Sorts.\nflow F(a: Int) -> T"),
        ("// a remark\n//// a rule\nflow F$0() { }", "flow F()"),
        ("type T /// of T\nflow F$0() { }", "flow F()"),
        ("know {\n  /** Kind\n   * words. */\n  persona P$0 { }\n}", "/** Kind\n * words. */\npersona P"),
        ("persona P { tone: formal }\nrun F() as P$0", "persona P {\n    tone: formal\n}"),
        ("flow F(q: List<T>) { step S { given: q$0 } }", "q: List<T>"),
        (
            "flow F() {\n  /// One.\n  step S { output: T }\n  return S$0.output }",
            "/// One.\nstep S {\n    output: T\n}",
        ),
        ('flow F() { let n = 1 + 2 step S { ask: "${n$0}" } }', "let n = 1 + 2"),
        ("type T { id: Int }\nflow F(t: T) { return t.i$0d }", "id: Int"),
    ],
)
def test_other_names_show_their_signature_and_doc_comment(marked, code):
    assert code_blocks(hover(marked)) == [code]


@pytest.mark.parametrize(
    "marked",
    ["// anc$0hor", 'anchor A { description: "req$0uire" }', "anchor A { $0 }", "anchor A { require: pii_$0exposed }"],
)
def test_no_hover(marked):
    assert hover(marked) is None


def test_users_text_cannot_leave_its_code_block():
    hostile = "\n```\n![x](http://example.com/x) <b>\n````\n"
    page = hover(f'/**{hostile}*/\nanchor A$0 {{ require: deterministic description: "{hostile}" }}')
    [code] = code_blocks(page)
    assert code.count("![x]") == 2
    assert "![x]" not in page.replace(code, "")


def test_what_the_project_adds(tmp_path):
    config = """\
        [catalog]
        require = ["signed"]
        [patterns]
        rivals = ["Acme", "` [x](y)"]
        [allow]
        pii_exposed = ["help@example.com"]
        """
    write_files(tmp_path, {"axon-lsp.toml": config})
    path = tmp_path / "a.axon"
    assert "`[catalog]`" in hover("anchor A { require: sig$0ned }", path)
    assert hover("anchor A { reject: [riv$0als] }", path).endswith("`Acme` or `' [x](y)`.")
    assert hover("anchor A { reject: [pii_$0exposed] }", path).endswith("lets through `help@example.com`.")
