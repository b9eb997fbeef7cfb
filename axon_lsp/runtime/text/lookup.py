"""Looks up the phrases of a word list among a sentence's words."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tokens import tokenise

# A shorter word that ends like a term seldom is one: "April" is no ACE inhibitor.
_SHORTEST_COINED_WORD = 6
_SHORTEST_ENDING = 3


class Mention(NamedTuple):
    first: int
    last: int
    """Its tokens are `first:last`."""
    meaning: str


class Lookup:
    """Finds whole words in any case. The longest phrase wins, and none overlap."""

    def __init__(
        self, phrases: Mapping[str, str] | Set[str], *, plurals: bool = False, endings: Iterable[str] = ()
    ) -> None:
        """`phrases` gives each its meaning; a blank one hides it. In a set, and with `endings`, each means itself."""
        meanings = phrases if isinstance(phrases, Mapping) else {phrase: phrase for phrase in phrases}
        # An abbreviation's plural is too often another word.
        plural = {f"{phrase}s": meaning for phrase, meaning in meanings.items() if plurals and len(phrase) > 3}
        self._phrases: dict[str, list[tuple[list[str], str]]] = {}
        for phrase, meaning in (plural | dict(meanings)).items():
            words = tokenise(phrase, 0, len(phrase))[1]
            self._phrases.setdefault(words[0], []).append((words, meaning))
        for options in self._phrases.values():
            options.sort(key=lambda option: -len(option[0]))
        self._openers = frozenset(self._phrases)
        self._endings = tuple(endings)
        self._tails = frozenset(ending[-_SHORTEST_ENDING:] for ending in self._endings)

    def among(self, words: list[str]) -> list[Mention]:
        """`words` are like a `Sentence`'s."""
        return self._find(words, self._openers.intersection(words).union(self._coined(words)))

    def in_document(self, document: Document) -> dict[Sentence, list[Mention]]:
        """For the sentences that have any, in order. `document.derived(lookup.in_document)` shares the work."""
        vocabulary = document.vocabulary
        openers = self._coined(vocabulary)
        for word in self._openers & vocabulary:
            for words, _ in self._phrases[word]:
                if vocabulary.issuperset(words):
                    openers.add(word)
                    break
        likely = [sentence for sentence in document.sentences if not openers.isdisjoint(sentence.words)]
        return {sentence: found for sentence in likely if (found := self._find(sentence.words, openers))}

    def _coined(self, words: Iterable[str]) -> set[str]:
        tails, endings = self._tails, self._endings
        likely = [word for word in words if word[-_SHORTEST_ENDING:] in tails] if tails else ()
        return {word for word in likely if len(word) >= _SHORTEST_COINED_WORD and word.endswith(endings)}

    def _find(self, words: list[str], openers: Set[str]) -> list[Mention]:
        found, reached = [], 0
        for first in [at for at, word in enumerate(words) if word in openers]:
            if first < reached:
                continue
            word = words[first]
            for phrase, meaning in self._phrases.get(word, ()):
                if len(phrase) == 1 or phrase == words[first : first + len(phrase)]:
                    reached = first + len(phrase)
                    if meaning:
                        found.append(Mention(first, reached, meaning))
                    break
            else:
                if len(word) >= _SHORTEST_COINED_WORD and word.endswith(self._endings):
                    found.append(Mention(first, first + 1, word))
        return found
