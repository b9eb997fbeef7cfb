"""Looks up the phrases of a word list among a sentence's words."""

from collections.abc import Collection, Iterable, Mapping, Set
from itertools import compress, count
from operator import itemgetter
from typing import Any, NamedTuple

from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.text.tokens import tokenise

# A shorter word that ends like a term seldom is one: "April" is no ACE inhibitor.
_SHORTEST_COINED_WORD = 6


class Mention(NamedTuple):
    first: int
    last: int
    """Its tokens are `first:last`."""
    meaning: str


def with_plurals(meanings: Mapping[str, str]) -> dict[str, str]:
    # An abbreviation's plural is too often another word.
    return {f"{phrase}s": meaning for phrase, meaning in meanings.items() if len(phrase) > 3} | dict(meanings)


class Lookup:
    """Finds whole words in any case. The longest phrase wins, and none overlap."""

    def __init__(
        self,
        phrases: Mapping[str, str] | Set[str],
        *,
        plurals: bool = False,
        endings: Iterable[str] = (),
        coined: str = "{}",
    ) -> None:
        """`phrases` gives each its meaning; a blank one hides it. In a set, each means itself.

        An unlisted word with one of `endings` is found too, and `coined` is the format of its meaning.
        """
        meanings = phrases if isinstance(phrases, Mapping) else {phrase: phrase for phrase in phrases}
        self._tree: dict[str, Any] = {}
        """By word, what may follow it; a phrase's meaning stands under the empty word."""
        for phrase, meaning in (with_plurals(meanings) if plurals else meanings).items():
            branch = self._tree
            # "'s" is a token only after a word.
            whole = f"x{phrase}" if phrase[0] == "'" else f"x {phrase}"
            for word in tokenise(whole, 0, len(whole))[1][1:]:
                branch = branch.setdefault(word, {})
            branch[""] = meaning
        self._openers = frozenset(self._tree)
        self._endings, self._coined = tuple(endings), coined
        self._unfinished = {word for word in self._tree if "" not in self._tree[word] and not self._is_coined(word)}
        self._tail_of = itemgetter(slice(-min(map(len, self._endings), default=1), None))
        self._tails = frozenset(map(self._tail_of, self._endings))

    def among(self, words: list[str], openers: Set[str] | None = None) -> list[Mention]:
        """`words` are like a `Sentence`'s. The `openers_in` their document, if given, spare some work."""
        openers = self._openers_among(words) if openers is None else openers
        return self._find(words, openers) if openers and not openers.isdisjoint(words) else []

    def in_document(self, document: Document | Statements) -> dict[Sentence, list[Mention]]:
        """For the sentences that have any, in order."""
        openers = self.openers_in(document.vocabulary)
        likely = [each for each in document.sentences if not openers.isdisjoint(each.words)] if openers else []
        return {sentence: found for sentence in likely if (found := self._find(sentence.words, openers))}

    def openers_in(self, vocabulary: Set[str]) -> frozenset[str]:
        """The words at which a phrase may start in a text: not those that need a second word which it lacks."""
        openers = self._openers_among(vocabulary)
        return openers.difference(
            word for word in openers & self._unfinished if vocabulary.isdisjoint(self._tree[word])
        )

    def _openers_among(self, words: Collection[str]) -> frozenset[str]:
        listed = self._openers.intersection(words)
        if not self._endings:
            return listed
        # A word's last letters rule out most, which spares trying each ending on it.
        likely = compress(words, map(self._tails.__contains__, map(self._tail_of, words)))
        return listed.union(filter(self._is_coined, likely))

    def _is_coined(self, word: str) -> bool:
        return len(word) >= _SHORTEST_COINED_WORD and word.endswith(self._endings) and word.isalpha()

    def _find(self, words: list[str], openers: Set[str]) -> list[Mention]:
        found, reached = [], 0
        for first in compress(count(), map(openers.__contains__, words)):
            if first < reached:
                continue
            branch, at, meaning = self._tree, first, None
            while at < len(words) and words[at] in branch:
                branch, at = branch[words[at]], at + 1
                if "" in branch:
                    meaning, reached = branch[""], at
            if meaning is None and self._endings and self._is_coined(words[first]):
                meaning, reached = self._coined.format(words[first]), first + 1
            if meaning:
                found.append(Mention(first, reached, meaning))
        return found
