import pytest

from tests.marked import errors

IGNORE = "axon-lsp: ignore[unknown-catalog-value]"


@pytest.mark.parametrize(
    ("shape", "left"),
    [
        ("/* {ignore} */ {first}\n{second}", "two"),
        ("/* {ignore} */\n{first}\n{second}", "two"),
        ("{first}\n  /* {ignore} */ \n{second}", "one"),
    ],
)
def test_a_block_comment_silences_the_code_beside_it_or_else_the_next_line(shape, left):
    text = shape.format(ignore=IGNORE, first="anchor A { require: one }", second="anchor B { require: two }")
    assert errors(text) == [("unknown-catalog-value", left)]
