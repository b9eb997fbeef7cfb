"""Frames: patterns over a `line`, which is a run of words with a space on both sides of each.

    word       that word                   {class}  an entry of a word class
    (a | b)    either                      x?  x*   at most one; at most three
    _  _ing    any word; any such ending   ~4       up to four words of the clause
    ^  $       a clause's start; its end   ...      up to twelve words or marks
    &x  !x     x follows; x does not       /        the mark between two cells of a table
    [  ]       round brackets              #        a number

Adverbs may stand between any two parts. Every repetition is bounded, which keeps the time linear.
A span runs from the space before its first word to the space after its last.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.sentence import Sentence

_SYMBOL = re.compile(r"\{[\w.]+\}|~\d+|\.\.\.|[\w'%]+|\S")
_ADVERBS = r"(?: [A-Z]++){0,3}?"
_WORD = r" (?![,;:|-] )[^ ]++"
_FIXED = {
    "_": _WORD,
    "/": r" \|",
    "[": r" \(",
    "]": r" \)",
    "#": r" \d++(?= )",
    "...": r"(?: [^ ]++){0,12}?",
    "^": r"(?= )(?:\A|(?<= [,;:|(-])|(?<= but)|(?<= and)|(?<= or)|(?<= SO))",
    "$": r"(?= \Z| (?:[,;:|()-]|and|but|SO|because) )",
}
_SAME = {
    **dict.fromkeys(("—", "--", "…", "..."), "-"),
    **dict.fromkeys("€£¥₹", "$"),
    "=": ":",
    "u": "you",
    "ur": "your",
}
_TAG = re.compile(r"</?[a-z][^ ]*+")
_ENDS_IN_LY = re.compile(r" [a-z]{3,}+(?<=ly)(?<!pply)(?<! reply)(?<! comply)(?<! rely)(?= )")


def line(words: Sequence[str]) -> str:
    """A word for each of `words`. Adverbs are in capitals, so that a frame can pass over them."""
    text = f" {' '.join(map(_spelling().get, words, words))} "
    if "ly " in text:
        text = _ENDS_IN_LY.sub(lambda adverb: adverb[0].upper(), text)
    return _TAG.sub(";", text) if "<" in text else text


def has(frame: str, text: str) -> bool:
    return pattern(frame).search(text) is not None


def opening(frame: str, text: str, start: int = 0) -> int:
    """Where the frame ends if it stands at `start`, or else 0."""
    match = pattern(frame).match(text, start)
    return match.end() if match else 0


@cache
def pattern(frame: str) -> re.Pattern[str]:
    return re.compile(_parsed(frame).regex)


class Frames:
    """Each frame is compiled, and tried, only when a text has the words that it needs."""

    def __init__(self, *sources: str) -> None:
        self.sources = sources

    def may_match(self, words: Iterable[str]) -> bool:
        return self._ready(words) != 0

    def likely_in(self, document: Document) -> list[Sentence]:
        """The sentences that may match. Most texts lack the words, and none of theirs is looked at."""
        sentences = document.sentences if self.may_match(document.vocabulary) else ()
        return [sentence for sentence in sentences if self.may_match(sentence.words)]

    def candidates(self, words: Iterable[str]) -> Iterator[str]:
        """The frames that a text made from `words` may match."""
        ready = self._ready(words)
        while ready:
            spare = ready & -ready
            ready ^= spare
            yield self._gate.frames[spare]

    def spans(self, text: str, words: Iterable[str]) -> Iterator[Span]:
        return (match.span() for frame in self.candidates(words) for match in pattern(frame).finditer(text))

    def _ready(self, words: Iterable[str]) -> int:
        gate = self._gate
        # Adding one to a frame's bits carries into the spare bit above them only if all are set.
        return (reduce(or_, filter(None, map(gate.needs_met_by.get, words)), 0) + gate.lowest) & gate.spares

    @cached_property
    def _gate(self) -> "_Gate":
        frames: dict[int, str] = {}
        needs_met_by: dict[str, int] = {}
        bit, lowest = 1, 0
        for source in self.sources:
            lowest |= bit
            for need in _parsed(source).needs:
                needs_met_by.update({word: needs_met_by.get(word, 0) | bit for word in need})
                bit <<= 1
            frames[bit] = source
            bit <<= 1
        return _Gate(frames, needs_met_by, lowest, sum(frames))


class _Gate(NamedTuple):
    """Each frame has a bit for each of its needs, and is filed under a spare bit above those."""

    frames: dict[int, str]
    needs_met_by: dict[str, int]
    lowest: int
    spares: int


class _Part(NamedTuple):
    regex: str
    needs: tuple[frozenset[str], ...] = ()
    """A text cannot match unless it has a word from each of these sets."""


def _parsed(frame: str) -> _Part:
    return _either(_SYMBOL.findall(frame)[::-1])


def _either(symbols: list[str]) -> _Part:
    """Reads alternatives off the end of `symbols`, up to and including the closing bracket."""
    branches: list[list[_Part]] = [[]]
    while symbols and (symbol := symbols.pop()) != ")":
        if symbol == "|":
            branches.append([])
        else:
            branches[-1].append(_part(symbol, symbols, _ADVERBS if branches[-1] else ""))
    regex = "|".join("".join(part.regex for part in branch) for branch in branches)
    needs = [tuple(need for part in branch for need in part.needs) for branch in branches]
    return _Part(f"(?:{regex})", needs[0] if len(needs) == 1 else _needs_of_any(needs))


def _part(symbol: str, symbols: list[str], adverbs: str) -> _Part:
    if symbol in "!&":
        ahead = _part(symbols.pop(), symbols, _ADVERBS)
        return _Part(f"(?!{ahead.regex})") if symbol == "!" else _Part(f"(?={ahead.regex})", ahead.needs)
    if symbol[0] == "~":
        return _Part(f"(?:{_WORD}){{0,{symbol[1:]}}}?")
    atom = _either(symbols) if symbol == "(" else _Part(_FIXED[symbol]) if symbol in _FIXED else _words(symbol)
    if symbols and symbols[-1] in "?*":
        return _Part(f"(?:{adverbs}{atom.regex}){'?' if symbols.pop() == '?' else '{0,3}'}")
    return atom._replace(regex=adverbs + atom.regex)


@cache
def _words(symbol: str) -> _Part:
    if symbol[0] == "_":
        return _Part(f" [a-z]{{2,}}{symbol[1:]}(?= )")
    entries = [entry.split() for entry in (word_class(symbol[1:-1]) if symbol[0] == "{" else [symbol])]
    longest_first = sorted((line(entry).strip() for entry in entries), key=lambda entry: (entry[0], -len(entry), entry))
    regex = "|".join(
        f"{re.escape(letter)}(?:{'|'.join(re.escape(entry[1:]) for entry in group)})"
        for letter, group in groupby(longest_first, key=lambda entry: entry[0])
    ).replace(re.escape(" "), "(?: [A-Z]++)? ")
    needs = [[_spellings_of(word) for word in entry if word != ";"] for entry in entries]
    return _Part(f" (?:{regex})(?= )", _needs_of_any(needs))


def _needs_of_any(options: Sequence[Sequence[frozenset[str]]]) -> tuple[frozenset[str], ...]:
    """What a text needs for one of several options: the rarest need of one, and the next rarest of one."""
    if not all(options):
        return ()
    common = word_class("common")
    ranked = [sorted(needs, key=lambda need: (len(need & common), len(need), -len(min(need)))) for needs in options]
    rarest, next_rarest = (frozenset().union(*(needs[:rank][-1] for needs in ranked)) for rank in (1, 2))
    return (rarest,) if rarest == next_rarest else (rarest, next_rarest)


def _spellings_of(word: str) -> frozenset[str]:
    return frozenset((word, *(written for written, same in _SAME.items() if same == word)))


@cache
def _spelling() -> dict[str, str]:
    return {adverb: adverb.upper() for adverb in word_class("adverb")} | _SAME
