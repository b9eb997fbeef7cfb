"""Whether two tokens on one line have a space between them. Where no rule applies, the author's choice stands.

Space is only ever taken from beside a bracket, a comma or a colon, or from within a type, so no two tokens merge.
"""

from collections.abc import Iterator
from itertools import pairwise

from axon_lsp.ide.formatting.outline import Outline
from axon_lsp.syntax.tokens import Token

_ALWAYS_SPACED = frozenset({"->", "=", "==", "!=", "<=", ">="})
_SPACED_IN_EXPRESSIONS = frozenset("<>+*/%")


def spaces(tokens: list[Token], outline: Outline) -> Iterator[bool]:
    """For each token, whether a space goes before it. `tokens` holds no comments."""
    yield True
    zones: list[tuple[str, int]] = []
    import_list_end = -1
    for at, (left, right) in enumerate(pairwise(tokens)):
        if zone := outline.zones.get(left.start):
            zones.append(zone)
        while zones and zones[-1][1] <= right.start:
            zones.pop()
        written = right.start > left.end
        if right.start in outline.import_lists:
            import_list_end = outline.bodies[right.start].end
            yield written and left.text != "."
        elif (
            left.start in outline.import_lists
            or right.end == import_list_end
            or right.start in outline.call_parentheses
        ):
            yield False
        elif left.text == ":" and at >= 2 and tokens[at - 2].text == ":":
            # The second colon of `connection: env:DATABASE_URL` is part of the value.
            yield written
        else:
            yield _between(left, right, zones[-1][0] if zones else "", written)


def _between(left: Token, right: Token, zone: str, written: bool) -> bool:
    if zone == "type" or right.text in (",", ")", "]") or left.text in ("(", "["):
        return False
    if left.text in (",", "{") or right.text in ("{", "}"):
        return True
    if zone == "verbatim":
        return written
    if right.text == ":":
        return False
    marks = {left.text, right.text}
    if left.text == ":" or marks & _ALWAYS_SPACED or (zone == "expression" and marks & _SPACED_IN_EXPRESSIONS):
        return True
    if right.text == "[" and left.text in ("constrained_by", "compliance"):
        return True
    ends_a_value = left.text in (")", "]", "}") or left.kind == "STR"
    return written or (right.kind != "PUNCT" and (ends_a_value or (right.kind == "STR" and left.kind != "PUNCT")))
