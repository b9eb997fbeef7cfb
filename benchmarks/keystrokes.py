"""Times a keystroke over stdio, beside an idle pygls server and the JSON language server."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from benchmarks.peers import AXON, IDLE, JSON, Peer, position, started
from benchmarks.programs import JSON_SCHEMA, axon_program, json_document, long_flow
from benchmarks.table import Row, ratio_row

_ROUNDS, _WARM_UP, _REPEATS = 7, 3, 15
_LINES = 10_000
_IN_FLOOR = "floor: 0.75", "1"

Timing = Callable[[], float]


@dataclass
class Editing:
    peer: Peer
    uri: str
    text: str

    def __post_init__(self) -> None:
        self.peer.open(self.uri, self.text)
        self.peer.diagnostics(self.uri)

    def typing(self, landmark: str, key: str, method: str = "diagnostic") -> Timing:
        """The median for typing `key` and asking, or for deleting it and asking, whichever is slower.

        It is typed just past the first `landmark` in the second half of the text.
        """
        offset = self.text.index(landmark, len(self.text) // 2) + len(landmark)
        start = line, column = self.text.count("\n", 0, offset), offset - self.text.rfind("\n", 0, offset) - 1
        end = (line + 1, 0) if key == "\n" else (line, column + len(key))
        params = {"textDocument": {"uri": self.uri}, "position": position(*start)}
        assert self.peer.ask(f"textDocument/{method}", params), f"{method} has no answer after {landmark}"

        def milliseconds() -> float:
            times = []
            for turn in range(2 * (_WARM_UP + _REPEATS)):
                began = time.perf_counter()
                self.peer.edit(self.uri, start, end if turn % 2 else start, "" if turn % 2 else key)
                self.peer.ask(f"textDocument/{method}", params)
                times.append(1000 * (time.perf_counter() - began))
            return max(median(times[2 * _WARM_UP + first :: 2]) for first in (0, 1))

        return milliseconds


def _compared(measure: str, ours: Timing, theirs: Timing, whose: str, limit: float) -> Row:
    """Taken in turns, so that a change in the machine's load falls on both."""
    our_times, their_times = zip(*((ours(), theirs()) for _ in range(_ROUNDS)), strict=True)
    return ratio_row(measure, median(our_times), median(their_times), whose, limit)


def rows() -> Iterator[Row]:
    program = axon_program(_LINES)
    with started(IDLE) as idle, started(JSON) as json_server, started(AXON) as server:
        floor = Editing(idle, "file:///a.axon", program).typing(*_IN_FLOOR)
        settings = {"validate": {"enable": True}, "schemas": [{"fileMatch": ["*.json"], "schema": JSON_SCHEMA}]}
        json_server.notify("workspace/didChangeConfiguration", {"settings": {"json": settings}})
        document = Editing(json_server, "file:///a.json", json_document(_LINES))
        json_edit = document.typing('"description": "Kept', "x")
        json_completion = document.typing('"require": "source', "x", "completion")

        ours = Editing(server, "file:///a.axon", program)
        for measure, landmark, key in _ONE_CHARACTER:
            yield _compared(measure, ours.typing(landmark, key), floor, "idle pygls", 2)
        with started(AXON) as peer:
            large = Editing(peer, "file:///a.axon", axon_program(10 * _LINES)).typing(*_IN_FLOOR)
            yield _compared("The first of those at 100,000 lines", large, ours.typing(*_IN_FLOOR), "10,000 lines", 3)
        with started(AXON) as peer:
            flow = Editing(peer, "file:///a.axon", long_flow(_LINES))
            for measure, landmark, key in _IN_ONE_FLOW:
                yield _compared(
                    f"In one flow of 10,000 lines: {measure}", flow.typing(landmark, key), floor, "idle pygls", 15
                )
        for measure, landmark, key in _STRUCTURAL:
            yield _compared(measure, ours.typing(landmark, key), json_edit, "JSON server", 1)
        for measure, text, landmark, key in _hard_cases(program):
            with started(AXON) as peer:
                hard = Editing(peer, "file:///a.axon", text).typing(landmark, key)
                yield _compared(measure, hard, json_edit, "JSON server", 2)
        for measure, method, landmark in _REQUESTS:
            yield _compared(measure, ours.typing(landmark, "x", method), json_completion, "JSON completion", 0.2)


_ONE_CHARACTER = (
    ("One character in an anchor's floor", *_IN_FLOOR),
    ("One character in a prompt", 'ask: "Answer', "x"),
    ("One character that makes or mends a typo", "require: source", "x"),
)
_IN_ONE_FLOW = (
    ("a character in a prompt", 'ask: "Answer', "x"),
    ("renaming a step", "step Draft", "x"),
    ("adding a line", "output: String", "\n"),
    ('opening a `"`', "given: ", '"'),
)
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
