import random
import re
from pathlib import Path
from textwrap import dedent

import pytest

from axon_lsp.ide.formatting.formatter import format_document, format_range
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.rewrite import edited
from benchmarks.shared_data import CORPUS
from tests.marked import found, open_text

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.axon"))


def tokens(text):
    return [token.text.rstrip() for token in tokens_and_comments(text)]


def marks(text):
    return [(severity, code, "".join(place.split())) for severity, code, place in found(text)]


def formatted(text, indent="    "):
    """Also holds the result to what is true of all formatting."""
    result = edited(text, format_document(open_text(text)[1], indent))
    assert tokens(result) == tokens(text)
    assert marks(result) == marks(text)
    assert format_document(open_text(result)[1], indent) == []
    return result


def check(before, after=None):
    before, after = dedent(before), dedent(after or before)
    assert formatted(before) == after
    assert formatted(before.replace("\n", "\r\n") if "\n" in before else before + "\r\n") == after.replace("\n", "\r\n")


def test_a_brace_on_the_headers_line_and_a_field_on_each_line():
    check(
        "\n\n  anchor A\n{require :x  reject:[ a,b ]\n\n\n\tenforce:always \n\n}persona P{}  \n\n\n",
        "anchor A {\n    require: x\n    reject: [a, b]\n\n    enforce: always\n}\n\npersona P { }\n",
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("anchor A {require:x reject:[a,b]}", "anchor A { require: x reject: [a, b] }\n"),
        ("anchor A\n{ require: x     enforce: y }", "anchor A { require: x  enforce: y }\n"),
        ('type T { a: Int, b: Int }\nflow F() { step S { ask: "x" } }\nrun F()\n', None),
        ('flow F() {\n    step S { ask: "x" output: T }\n    if a { return a } else { return b }\n}\n', None),
        (f'persona P {{ description: "{"x" * 71}" }}\n', None),
        (f'persona P{{description:"{"x" * 72}"}}', f'persona P {{\n    description: "{"x" * 72}"\n}}\n'),
        (
            f'flow F() {{ step S {{ ask: "{"x" * 70}" }} step T {{ }} }}',
            f'flow F() {{\n    step S {{ ask: "{"x" * 70}" }}\n    step T {{ }}\n}}\n',
        ),
        ("anchor A { require: x\n}", "anchor A {\n    require: x\n}\n"),
    ],
)
def test_a_body_written_on_one_line_stays_there_if_it_is_short(before, after):
    check(before, after)


def test_flows_and_expressions():
    check(
        'know{flow F ( a : List < String > ,b:Int? )->X{ step S{given:a ask:"x"\n} if b<3{let x=-b+a.count( )*2\n}\n'
        "else{\nreturn a.b}\npersist T { total: order.sum  n: 2\n} }}",
        """\
        know {
            flow F(a: List<String>, b: Int?) -> X {
                step S {
                    given: a
                    ask: "x"
                }
                if b < 3 {
                    let x = -b + a.count() * 2
                } else {
                    return a.b
                }
                persist T {
                    total: order.sum
                    n: 2
                }
            }
        }
        """,
    )


def test_the_authors_line_breaks_in_lists_and_values_stay():
    check("""\
        import lib.{A, B}
        import more.{C}

        flow F(
            a: String,
            b: Int
        ) -> Reply {
            step S {
                ask:
                    "A long prompt."
            }
            if b > 1 -> step T { }
            else -> return a
        }

        tool T {
            parameters: { a: String }
            effects: <io, legal:HIPAA.164_502>
        }

        axonstore S {
            connection: env:URL
        }
        """)


def test_the_clauses_of_a_run_share_its_line_or_each_have_their_own():
    check("run F(a)  as P constrained_by[A]", "run F(a) as P constrained_by [A]\n")
    check(
        "run F(a) as P\nconstrained_by [\nA,\nB\n]",
        "run F(a)\n    as P\n    constrained_by [\n        A,\n        B\n    ]\n",
    )
    head = f'run F("{"x" * 86}")'
    check(f"{head} as P\n")
    check(f"{head} as Pa\n", f"{head}\n    as Pa\n")


def test_values_stay_in_a_column_if_most_of_them_were():
    check("anchor A {\n    require:  x\n    reject:   [a]\n}\n")
    check(
        "anchor A {\n    require: x\n    reject:  [a]\n    on_violation: log\n\n    enforce: always\n}\n",
        "anchor A {\n    require:      x\n    reject:       [a]\n    on_violation: log\n\n    enforce: always\n}\n",
    )
    check("anchor A {\n    require:     x\n    reject:  [a]\n}\n", "anchor A {\n    require: x\n    reject: [a]\n}\n")


def test_comments_keep_their_place():
    check(
        "//! File.\n\nlet x = 1 // one\n/// Doc.\nanchor A // name\n{ /* a */ require: x   // why  \n"
        "// Last.\n\n}\n// End.",
        "//! File.\n\nlet x = 1 // one\n\n/// Doc.\nanchor A // name\n{ /* a */\n    require: x   // why\n"
        "    // Last.\n}\n// End.\n",
    )


def test_strings_and_block_comments_are_not_touched():
    inner = 'description: "a  \r\n\t\\d+ \\"  😀"\n    /* b  \n\t\tc */'
    assert formatted(f"anchor A {{ {inner}\n}}") == f"anchor A {{\n    {inner}\n}}\n"


@pytest.mark.parametrize(
    "text",
    [
        "anchor A { require: x enforce: y } // axon-lsp: ignore[unknown-catalog-value]\n",
        "// axon-lsp: ignore[unknown-catalog-value]\nanchor A { require: x enforce: y }\n",
        "// axon-lsp: ignore[missing-field]\nanchor\n    A { }\n",
        "/* axon-lsp: ignore[missing-field] */ let x = 1\nanchor A { enforce: always\n}\n",
    ],
)
def test_a_line_that_an_ignore_comment_silences_is_neither_split_nor_joined(text):
    check(text)


@pytest.mark.parametrize(
    "broken",
    [
        "anchor  B {\n      require:\n  }",
        "flow  F() {\n  step  S {  }",
        "flow  F() {\n  step  S {  }}\n  let  x = 1\n}",
        "know  {\n anchor  B { require:  x }\n anchor  C { require: }\n}",
    ],
)
def test_a_declaration_that_does_not_parse_is_left_alone(broken):
    check(f"let  a=1\n{broken}\nanchor Z {{require:x}}", f"let a = 1\n{broken}\nanchor Z {{ require: x }}\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        (" \n\n", ""),
        ("// Only this.", "// Only this.\n"),
        ("\ufeff let x=1", "\ufefflet x = 1\n"),
        ("let x=1\rlet y=2", "let x = 1\rlet y = 2\r"),
        ("let x = 1\r\nlet y = 2\nlet z = 3\r\n", "let x = 1\r\nlet y = 2\r\nlet z = 3\r\n"),
        ("let x = 1\r// c\nlet y = 2", "let x = 1\n// c\nlet y = 2\n"),
    ],
)
def test_the_ends_of_files_and_of_lines(before, after):
    assert formatted(before) == after


@pytest.mark.parametrize("indent", ["\t", "  ", "    "])
def test_the_indent_is_the_one_given_or_else_the_files_own(indent):
    expected = f"anchor A {{\n{indent}require: x\n{indent}enforce: y\n}}\n"
    assert formatted("anchor A {\n   require: x enforce: y }", indent) == expected
    assert formatted(f"anchor A {{\n{indent}require: x enforce: y }}", None) == expected


def test_edits_are_as_small_as_can_be():
    text = "anchor A {\r\n  require:  x\r\n}\r\n"
    assert format_document(open_text(text)[1], "    ") == [Edit(14, 14, "  "), Edit(23, 24, "")]


def test_a_range_changes_only_its_lines():
    before, lines, after = "let a=1\nanchor A {\nrequire:x\n", "enforce:y reject:[a]\n", 'description:"d"\n}\nlet b=2'
    text = before + lines + after
    edits = format_range(open_text(text)[1], len(before) + 2, len(before + lines), "  ")
    assert edited(text, edits) == before + "  enforce: y\n  reject: [a]\n" + after


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_the_examples_are_formatted_and_come_back_from_a_mess(example):
    text = example.read_text(encoding="utf-8")
    assert formatted(text) == text
    assert formatted(re.sub(r"(?m)^ +", "", text).replace(" {", "\n{").replace("\n", " \n")) == text


@pytest.mark.parametrize("seed", range(20))
def test_any_space_and_comments_between_the_tokens(seed):
    choose = random.Random(seed).choice
    fillers = [" "] * 8 + ["\n", "\n\n\n", "\t", "   ", " // c\n", "\n// c\n", " /* c */ ", "\n/* c\n c */ "]
    fillers += [" // axon-lsp: ignore[unknown-catalog-value]\n", "\n// axon-lsp: ignore[unknown-catalog-value]\n"]
    source = choose(EXAMPLES).read_text(encoding="utf-8").replace("require: ", "require: x")
    text = "".join(token.text + choose(fillers) for token in tokens_and_comments(source) if token.kind != "COMMENT")
    assert formatted(text) != text


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the public corpus is not here")
def test_the_whole_corpus_keeps_its_tokens_and_diagnostics_and_settles_in_one_pass():
    results = [formatted(path.read_bytes().decode(), None) for path in sorted((CORPUS / "programs").iterdir())]
    assert len(results) > 600
