"""Times a keystroke over stdio, beside an idle pygls server and the JSON language server."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.peers import AXON, IDLE, JSON, Peer, position, started
from benchmarks.programs import JSON_SCHEMA, axon_program, json_document
from benchmarks.table import Row, ratio_row

_WARM_UP, _REPEATS = 10, 60
_LINES = 10_000


@dataclass
class Editing:
    peer: Peer
    uri: str
    text: str

    def __post_init__(self) -> None:
        self.peer.open(self.uri, self.text)
        self.peer.diagnostics(self.uri)

    def after(self, landmark: str) -> tuple[int, int]:
        """Just past its first occurrence in the second half of the text."""
        offset = self.text.index(landmark, len(self.text) // 2) + len(landmark)
        return self.text.count("\n", 0, offset), offset - self.text.rfind("\n", 0, offset) - 1

    def milliseconds(self, landmark: str, key: str, ask: Callable[[], object] | None = None) -> float:
        """The median for typing `key`, or for deleting it again, whichever is slower."""
        start = line, column = self.after(landmark)
        end = (line + 1, 0) if key == "\n" else (line, column + len(key))
        times = []
        for turn in range(2 * (_WARM_UP + _REPEATS)):
            began = time.perf_counter()
            self.peer.edit(self.uri, start, end if turn % 2 else start, "" if turn % 2 else key)
            ask() if ask else self.peer.diagnostics(self.uri)
            times.append(1000 * (time.perf_counter() - began))
        return max(median(times[2 * _WARM_UP + first :: 2]) for first in (0, 1))

    def asking(self, method: str, landmark: str, key: str) -> float:
        params = {"textDocument": {"uri": self.uri}, "position": position(*self.after(landmark))}
        assert self.peer.ask(method, params), f"{method} has no answer after {landmark}"
        return self.milliseconds(landmark, key, lambda: self.peer.ask(method, params))


def rows() -> Iterator[Row]:
    program = axon_program(_LINES)
    with started(IDLE) as peer:
        floor = Editing(peer, "file:///a.axon", program).milliseconds("floor: 0.75", "1")
    with started(JSON) as peer:
        settings = {"validate": {"enable": True}, "schemas": [{"fileMatch": ["*.json"], "schema": JSON_SCHEMA}]}
        peer.notify("workspace/didChangeConfiguration", {"settings": {"json": settings}})
        document = Editing(peer, "file:///a.json", json_document(_LINES))
        json_edit = document.milliseconds('"description": "Kept', "x")
        json_completion = document.asking("textDocument/completion", '"require": "source', "x")

    def fresh(text: str, landmark: str, key: str) -> float:
        with started(AXON) as peer:
            return Editing(peer, "file:///a.axon", text).milliseconds(landmark, key)

    with started(AXON) as peer:
        ours = Editing(peer, "file:///a.axon", program)
        in_anchor = ours.milliseconds("floor: 0.75", "1")
        yield ratio_row("One character in an anchor's floor", in_anchor, floor, "idle pygls", 2)
        yield ratio_row("One character in a prompt", ours.milliseconds('ask: "Answer', "x"), floor, "idle pygls", 2)
        typo = ours.milliseconds("require: source", "x")
        yield ratio_row("One character that makes or mends a typo", typo, floor, "idle pygls", 2)
        large = fresh(axon_program(10 * _LINES), "floor: 0.75", "1")
        yield ratio_row("The first of those at 100,000 lines", large, in_anchor, "10,000 lines", 3)
        for measure, landmark, key in _STRUCTURAL:
            yield ratio_row(measure, ours.milliseconds(landmark, key), json_edit, "JSON server", 1)
        for measure, text, landmark, key in _hard_cases(program):
            yield ratio_row(measure, fresh(text, landmark, key), json_edit, "JSON server", 2)
        for measure, method, landmark in _REQUESTS:
            ours_ms = ours.asking(f"textDocument/{method}", landmark, "x")
            yield ratio_row(measure, ours_ms, json_completion, "JSON completion", 0.2)


_STRUCTURAL = (
    ("Adding a line", "floor: 0.75", "\n"),
    ("Renaming a declaration", "anchor Cited", "x"),
    ('Opening a `"`', "confidence_floor: ", '"'),
    ("Opening a `{`", "step Draft {", "{"),
    ("Opening a `/*`", "floor: 0.75", "/*"),
)
_REQUESTS = (
    ("Edit to completion of a catalog value", "completion", "require: source"),
    ("Edit to completion of an anchor's name", "completion", "constrained_by [Cit"),
    ("Edit to hover", "hover", "anchor Cit"),
)


def _hard_cases(program: str) -> Sequence[tuple[str, str, str, str]]:
    return (
        ('A `"` with URLs in later strings', axon_program(_LINES, "See https://example.com/a"), "floor: ", '"'),
        ('A `"` with `\\"` in later strings', axon_program(_LINES, r"Say \"no\" once."), "floor: ", '"'),
        ("A `{` with a later stray `}`", program + "}\n", "step Draft {", "{"),
        ("An edit inside `know { }`", f"know {{\n{program}}}\n", "floor: 0.75", "1"),
    )
