import pytest

from axon_lsp.ide.signature_help import signature_at
from tests.marked import open_marked

PROGRAM = "flow Ask(topic: String, depth: List<Int>) -> Report { }\ntool Find { parameters: { q: String, n: Int } }\n"


def shown(marked):
    """The label, with the active parameter between stars."""
    _, file, offset = open_marked(PROGRAM + marked)
    if (found := signature_at(file, offset)) is None:
        return None
    if found.active >= len(found.parameters):
        return found.label
    start, end = found.parameters[found.active]
    return f"{found.label[:start]}*{found.label[start:end]}*{found.label[end:]}"


FIRST = "Ask(*topic: String*, depth: List<Int>) -> Report"
SECOND = "Ask(topic: String, *depth: List<Int>*) -> Report"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("run Ask($0", FIRST),
        ("run Ask($0) as P", FIRST),
        ("run Ask($0\nanchor A { }", FIRST),
        ('run Ask("a, (b), $0c")', FIRST),
        ('run Ask("a, b", $0', SECOND),
        ("run Ask(\r\n  a, // first, of two\r\n  $0\r\n)", SECOND),
        ("run Ask(depth: $0", SECOND),
        ("run Ask(depth: 1, top$0ic: a)", FIRST),
        ("run Ask(a, b, $0", "Ask(topic: String, depth: List<Int>) -> Report"),
        ("know { flow G() {\n  run Ask(a, $0\n} }", SECOND),
        ("flow G() { use Find(n = $0", "Find(q: String, *n: Int*)"),
        ("run Ask()$0", None),
        ("run As$0k()", None),
        ("run Missing($0", None),
        ("run Find($0", None),
        ("run Ask(\n\n$0", None),
        ("// run Ask($0", None),
    ],
)
def test_signature(marked, expected):
    assert shown(marked) == expected
