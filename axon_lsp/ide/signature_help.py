"""The parameters of the flow in `run Flow(`, or of the tool in `use Tool(`, and which one the cursor is on."""

from typing import NamedTuple

from axon_lsp.ide.documentation.signatures import documented
from axon_lsp.ide.markdown import code_block
from axon_lsp.syntax.cursor import Cursor, cursor_at
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Node
from axon_lsp.workspace.source_file import SourceFile

_CALLED_KIND = {"run": "flow", "use": "tool"}
_PAST_ARGUMENTS = frozenset({")", "{", "}", "constrained_by"})


class Signature(NamedTuple):
    label: str
    parameters: list[tuple[int, int]]
    """Spans in the label."""
    active: int
    """Past the last parameter if the argument matches none."""
    documentation: str


def signature_at(file: SourceFile, offset: int) -> Signature | None:
    cursor = cursor_at(file.document, offset)
    call = _open_call(cursor)
    found = file.analysis.resolve(call[1].text) if call else None
    if not call or found is None or found[1].kind != _CALLED_KIND[call[0].text]:
        return None
    node = found[1].node
    parameters = _parameters(node)
    label = f"{call[1].text}("
    spans: list[tuple[int, int]] = []
    for parameter in parameters:
        label += ", " * bool(spans)
        start, written = len(label), parameter.child("type")
        label += f"{parameter.text}: {written.text}" if written else parameter.text
        spans.append((start, len(label)))
    result = (node.field("output_type") or node).child("type")
    label += f") -> {result.text}" if result else ")"
    comment = documented(found[1].segment, node, "").strip()
    active = _active([parameter.text for parameter in parameters], call[3:], cursor)
    return Signature(label, spans, active, code_block(comment) if comment else "")


def _open_call(cursor: Cursor) -> list[Token]:
    """The tokens from its keyword to the cursor."""
    tokens = cursor.before
    for at in reversed(range(2, len(tokens))):
        if tokens[at].text in _PAST_ARGUMENTS:
            break
        if tokens[at].text == "(" and tokens[at - 2].text in _CALLED_KIND:
            is_left = cursor.follows_blank_line and not cursor.is_under(tokens[at - 2])
            return [] if is_left else tokens[at - 2 :]
    return []


def _parameters(declaration: Node) -> list[Node]:
    if field := declaration.field("parameters"):
        return [member for member in field.items if member.kind == "member"]
    return (declaration.child("parameters") or declaration).all("parameter")


def _active(names: list[str], arguments: list[Token], cursor: Cursor) -> int:
    position = depth = 0
    current: list[str] = []
    for token in arguments:
        depth += (token.text == "[") - (token.text == "]")
        if token.text == "," and depth <= 0:
            position, current = position + 1, []
        else:
            current.append(token.text)
    current += [cursor.word, cursor.next_on_line]
    if current[1] not in (":", "="):
        return position
    return names.index(current[0]) if current[0] in names else len(names)
