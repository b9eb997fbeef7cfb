from axon_lsp.ide.semantic_tokens import segment_tokens
from tests.marked import open_text, write_files


def coloured(text, path=None):
    _, file = open_text(text, path)
    return " ".join(
        f"{segment.text[token.start : token.end]}:{'.'.join((token.type, *token.modifiers))}"
        for segment in file.document.segments
        for token in segment_tokens(file.analysis, segment)
    )


def test_an_anchor():
    assert coloured(
        "anchor A { require: source_citation reject: [own] confidence_floor: 1 on_violation: raise E }"
    ) == (
        "anchor:keyword A:class.declaration require:property source_citation:enumMember.defaultLibrary "
        "reject:property own:enumMember confidence_floor:property 1:number on_violation:property "
        "raise:keyword E:type"
    )


def test_a_flow_and_its_run():
    assert coloured("flow F(q: String) { step S { given: q } return S.output } run F() as P") == (
        "flow:keyword F:function.declaration q:parameter.declaration String:type.defaultLibrary step:keyword "
        "S:variable.declaration given:property q:parameter return:keyword S:variable output:property "
        "run:keyword F:function as:keyword P:class"
    )


def test_only_a_bound_name_stands_out_of_a_string():
    assert coloured('flow F(q: T) { use W on "a ${q} $cost" }').endswith('"a ${:string q:parameter } $cost":string')


def test_tokens_end_at_line_ends():
    assert coloured('/* a\r\n\r\nb */ let x = "c\nd"') == (
        '/* a:comment b */:comment let:keyword x:variable.declaration "c:string d":string'
    )


def test_an_imported_name_has_the_colour_of_its_declaration(tmp_path):
    write_files(tmp_path, {"lib.axon": "flow F() { } type T { }"})
    assert coloured("import lib.{F, T}", tmp_path / "main.axon") == "import:keyword lib:namespace F:function T:type"


def test_a_lost_quote_colours_only_its_line():
    assert "open:string anchor:keyword B:class.declaration" in coloured(
        'anchor A { description: "open\n}\nanchor B { }'
    )
