"""A session's two roles do not mirror each other.

Where one role sends, the other receives the same message; where one has `select`, the other has `branch` with the same
labels. Otherwise one side would wait for ever. A session with a role that starts with `loop` is not compared.

Bad:
```axon
session Checkout {
    guest: [send Key, receive Bill, end]
    desk: [receive Key, send Receipt, end]
}
```
Good:
```axon
session Checkout {
    guest: [send Key, receive Bill, end]
    desk: [receive Key, send Bill, end]
}
```
"""

from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.protocols import CHOICES, message_of, moves_of, opens_with, roles_of
from axon_lsp.analysis.laws.reading import title
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import one_of, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("session-duality", Severity.ERROR, __doc__)

_MIRROR = {"send": "receive", "receive": "send", "select": "branch", "branch": "select"}


class _Point(NamedTuple):
    """How far a role has got: so many moves into a role, an arm or a body."""

    holder: Node
    position: int = 0


@CODE.check("session")
def duality(session: Node, _scope: Scope) -> Iterator[Finding]:
    roles = roles_of(session)
    if len(roles) != 2:
        place = key_of(roles[2]) if len(roles) > 2 else title(session)
        yield CODE.at(place, f"A session has exactly two roles, but this one has {len(roles)}.")
    elif roles[0].text == roles[1].text:
        yield CODE.at(key_of(roles[1]), f"Both roles are named {quoted(roles[1].text)}. Rename one.")
    elif not any(opens_with(role, "loop") for role in roles) and (fault := _first_difference(roles[0], roles[1])):
        yield fault


def _first_difference(first: Node, second: Node) -> Finding | None:
    """Plays the roles against each other, so loops that are unrolled differently still agree."""
    moves = {node: moves_of(node) for role in (first, second) for node in role.walk() if node.children}

    def advance(point: _Point, role: Node) -> tuple[_Point, Node | None]:
        ahead = moves.get(point.holder, [])
        move = ahead[point.position] if point.position < len(ahead) else None
        return advance(_Point(role), role) if move and move.text == "loop" else (point, move)

    seen: set[tuple[_Point, _Point]] = set()
    pending = [(_Point(first), _Point(second))]
    while pending:
        pair = pending.pop()
        (here, mine), (there, theirs) = advance(pair[0], first), advance(pair[1], second)
        if (here, there) in seen:
            continue
        seen.add((here, there))
        if _describe(mine, mirrored=True) != _describe(theirs):
            fault = f"{quoted(first.text)} has {_describe(mine)} at this point, so {quoted(second.text)} needs"
            message = f"{fault} {_describe(mine, mirrored=True)}, not {_describe(theirs)}."
            return CODE.at(_place(mine, theirs) or key_of(second), message)
        if mine is None or theirs is None:
            continue
        if mine.text in ("send", "receive"):
            pending.append((_Point(here.holder, here.position + 1), _Point(there.holder, there.position + 1)))
        elif mine.text in CHOICES:
            arms = {arm.text: arm for arm in theirs.items}
            pending += [(_Point(arm), _Point(arms[arm.text])) for arm in reversed(mine.items) if arm.text in arms]
        elif mine.text == "interrupt":
            pending += [(_Point(a), _Point(b)) for a, b in zip(mine.all("body"), theirs.all("body"), strict=True)]
    return None


def _describe(move: Node | None, *, mirrored: bool = False) -> str:
    if move is None:
        return "`end`"
    word = _MIRROR.get(move.text, move.text) if mirrored else move.text
    if move.text in CHOICES:
        return f"`{word}` with {one_of(sorted({arm.text for arm in move.items}), 'and') or 'no label'}"
    if cause := move.child("value"):
        return f"`{word}` on {quoted(cause.text)}"
    return quoted(f"{word} {message_of(move)}".strip())


def _place(mine: Node | None, theirs: Node | None) -> Node | None:
    if mine and theirs and _MIRROR.get(mine.text, mine.text) == theirs.text:
        labels = {arm.text for arm in mine.items}
        odd_label = next((key_of(arm) for arm in theirs.items if arm.kind == "arm" and arm.text not in labels), None)
        return theirs.child("type_name") or theirs.child("value") or odd_label or key_of(theirs)
    move = theirs or mine
    return key_of(move) if move else None
