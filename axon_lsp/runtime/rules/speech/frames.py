"""Sentence frames: patterns over words, matched against a sentence's normal form (see `reading`).

    word      that word                  {class}   an entry of a word class
    (a | b)   either                     x?  x*    at most one; at most three
    _         any word                   ~4        up to four words, within the clause
    ^  $      a clause's start; its end  !x        what follows is not x
    ...       up to twelve words or marks

Every repetition is bounded, and so is a sentence, which keeps the time linear.
"""

import re
from collections.abc import Iterator, Set
from functools import cached_property, reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from axon_lsp.runtime.rules.speech.lexicon import cue, word_class

_SYMBOL = re.compile(r"\{[\w.]+\}|~\d+|\.\.\.|[\w'%]+|\S")
_WORD = r"[^ ,;:|()-]++ "
_FIXED = {
    "_": _WORD,
    "...": r"(?:[^ ]++ ){0,12}?",
    "^": r"(?:(?<=^ )|(?<=[,;:|(-] )|(?<= but )|(?<= so )|(?<= and )|(?<= then ))",
    "$": r"(?=$|[,;:|()-] |(?:and|but|so|because) )",
}


class _Part(NamedTuple):
    regex: str
    needs: tuple[frozenset[str], ...] = ()
    """A sentence cannot match unless it has a word from each of these sets."""


class Frames:
    """A set of frames. Each is compiled, and tried, only when a sentence has the words that it needs."""

    def __init__(self, *sources: str) -> None:
        self._sources = sources

    def matches(self, text: str, words: Set[str] | None = None) -> Iterator[tuple[int, int]]:
        """Spans in `text`, each from the start of a word to just after the space that follows the last."""
        words = set(text.split()) if words is None else words
        met = reduce(or_, filter(None, map(self._needs_met_by.get, words)), 0)
        # Adding one to a frame's bits carries into the spare bit above them only if all are set.
        lowest, spare = self._edges
        ready = (met + lowest) & spare
        while ready:
            bit = ready & -ready
            ready ^= bit
            for match in self._frames[bit].regex.finditer(text):
                yield match.span()

    def found(self, text: str, words: Set[str] | None = None) -> bool:
        return any(self.matches(text, words))

    @cached_property
    def _frames(self) -> dict[int, "_Frame"]:
        """Each frame has a bit for each of its needs, and is filed under the spare bit above those."""
        frames, bit = {}, 1
        for source in self._sources:
            frame = _Frame(_either(_SYMBOL.findall(source)[::-1]))
            bit <<= len(frame.part.needs)
            frames[bit] = frame
            bit <<= 1
        return frames

    @cached_property
    def _edges(self) -> tuple[int, int]:
        return sum(spare >> len(frame.part.needs) for spare, frame in self._frames.items()), sum(self._frames)

    @cached_property
    def _needs_met_by(self) -> dict[str, int]:
        bits: dict[str, int] = {}
        for spare, frame in self._frames.items():
            for number, need in enumerate(frame.part.needs, start=1):
                for word in need:
                    bits[word] = bits.get(word, 0) | spare >> number
        return bits


class _Frame:
    def __init__(self, part: _Part) -> None:
        self.part = part

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(f"(?<= ){self.part.regex}")


def _either(symbols: list[str]) -> _Part:
    """Reads alternatives off the end of `symbols`, up to and including the closing bracket."""
    branches: list[list[_Part]] = [[]]
    while symbols and (symbol := symbols.pop()) != ")":
        if symbol == "|":
            branches.append([])
        else:
            branches[-1].append(_repeated(_atom(symbol, symbols), symbols))
    regex = "|".join("".join(part.regex for part in branch) for branch in branches)
    needs = [tuple(need for part in branch for need in part.needs) for branch in branches]
    if len(needs) == 1:
        return _Part(f"(?:{regex})", needs[0])
    return _Part(f"(?:{regex})", (frozenset().union(*map(_rarest, needs)),) if all(needs) else ())


def _repeated(part: _Part, symbols: list[str]) -> _Part:
    if symbols and symbols[-1] in ("?", "*"):
        return _Part(f"(?:{part.regex}){'?' if symbols.pop() == '?' else '{0,3}'}")
    return part


def _atom(symbol: str, symbols: list[str]) -> _Part:
    if symbol == "(":
        return _either(symbols)
    if symbol == "!":
        return _Part(f"(?!{_atom(symbols.pop(), symbols).regex})")
    if symbol in _FIXED:
        return _Part(_FIXED[symbol])
    if symbol[0] == "~":
        return _Part(f"(?:{_WORD}){{0,{symbol[1:]}}}?")
    entries = word_class(symbol[1:-1]) if symbol[0] == "{" else {symbol}
    longest_first = sorted(entries, key=lambda entry: (entry[0], -len(entry), entry))
    regex = "|".join(
        f"{re.escape(letter)}(?:{'|'.join(re.escape(entry[1:]) for entry in group)})"
        for letter, group in groupby(longest_first, key=lambda entry: entry[0])
    )
    return _Part(f"(?:{regex}) ", (frozenset(map(cue, entries)),))


def _rarest(needs: tuple[frozenset[str], ...]) -> frozenset[str]:
    return min(needs, key=lambda need: (len(need & word_class("common")), len(need)))
