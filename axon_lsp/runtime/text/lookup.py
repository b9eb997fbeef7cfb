"""Looks up the phrases of a word list among a sentence's words."""

from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from typing import Any, NamedTuple

from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.frequency import common_words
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


class Lookup:
    """Finds whole words in any case. The longest phrase wins, and none overlap."""

    def __init__(
        self, phrases: Mapping[str, str] | Set[str], *, plurals: bool = False, endings: Iterable[str] = ()
    ) -> None:
        """`phrases` gives each its meaning; a blank one hides it. In a set, and with `endings`, each means itself."""
        meanings = phrases if isinstance(phrases, Mapping) else {phrase: phrase for phrase in phrases}
        # An abbreviation's plural is too often another word.
        plural = {f"{phrase}s": meaning for phrase, meaning in meanings.items() if plurals and len(phrase) > 3}
        self._tree: dict[str, Any] = {}
        """By word, what may follow it; a phrase's meaning stands under the empty word."""
        for phrase, meaning in (plural | dict(meanings)).items():
            branch = self._tree
            # "'s" is a token only after a word.
            whole = f"x{phrase}" if phrase[0] == "'" else f"x {phrase}"
            for word in tokenise(whole, 0, len(whole))[1][1:]:
                branch = branch.setdefault(word, {})
            branch[""] = meaning
        self._openers = frozenset(self._tree)
        self._endings = tuple(endings)

    def among(self, words: list[str]) -> list[Mention]:
        """`words` are like a `Sentence`'s."""
        openers = self._openers.intersection(words).union(self._coined(set(words))) if self._endings else self._openers
        return [] if openers.isdisjoint(words) else self._find(words, openers)

    def at(self, words: list[str], first: int) -> Mention | None:
        """The listed phrase that starts at this word, even a hidden one."""
        branch, found = self._tree, None
        for at in range(first, len(words)):
            if words[at] not in branch:
                break
            if "" in (branch := branch[words[at]]):
                found = Mention(first, at + 1, branch[""])
        return found

    def in_document(self, document: Document | Statements) -> dict[Sentence, list[Mention]]:
        """For the sentences that have any, in order. `document.derived(lookup.in_document)` shares the work."""
        vocabulary, tree = document.vocabulary, self._tree
        openers = {
            word for word in self._openers & vocabulary if "" in tree[word] or not vocabulary.isdisjoint(tree[word])
        }
        openers.update(self._coined(vocabulary))
        likely = [each for each in document.sentences if not openers.isdisjoint(each.words)] if openers else []
        return {sentence: found for sentence in likely if (found := self._find(sentence.words, openers))}

    def _coined(self, words: Set[str]) -> list[str]:
        return (
            [word for word in filter(str.isalpha, words - self._plain) if word.endswith(self._endings)]
            if self._endings
            else []
        )

    @cached_property
    def _plain(self) -> frozenset[str]:
        """Most words of a text are among these, which spares trying each ending on them."""
        tails = {ending[-2:] for ending in self._endings}
        return frozenset(word for word in common_words() if word[-2:] not in tails or not word.endswith(self._endings))

    def _find(self, words: list[str], openers: Set[str]) -> list[Mention]:
        found, reached = [], 0
        for first, word in enumerate(words):
            if word in openers and first >= reached:
                mention = self.at(words, first)
                if not mention and len(word) >= _SHORTEST_COINED_WORD and word.endswith(self._endings):
                    mention = Mention(first, first + 1, word)
                if mention:
                    reached = mention.last
                    found += [mention] if mention.meaning else []
        return found
