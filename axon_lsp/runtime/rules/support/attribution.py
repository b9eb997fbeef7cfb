"""Finds "according to the handbook" in a claim. It speaks of the evidence, so no chunk's text can be asked for it."""

import re
from typing import NamedTuple

from axon_lsp.runtime.rules.subject import Evidence
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tokens import name_words
from axon_lsp.runtime.values.judgement import Chunk

_WHO = r"(?P<who>(?:[^ ,:;]+ ){1,10}?)"
_SAYS = r"(?:states?|says?|reports?|notes?|confirms?|agrees?|shows?|indicates?|mentions?|specif(?:y|ies)|explains?)"
_FORMS = [
    re.compile(form)
    for form in (
        rf"^(?:\w+ , )?(?:according to|(?:as )?per|based on|from|in|as \w+ (?:in|by)) {_WHO}, ",
        rf"^{_WHO}(?:both |all |also |\w+ly )?{_SAYS} (?:that|:) ",
        rf"(?<= ), (?:according to|(?:as )?per|as \w+ (?:in|by)) {_WHO}$",
        rf"(?<= )(?:according to|as \w+ed in) {_WHO}$",
    )
]
_CUES = frozenset(("according", "per", "as", "that", ":"))
_OPENING_CUES = frozenset(("based", "from", "in"))
_FILLERS = frozenset(
    "the our your my this these and both all multiple several provided available retrieved given".split()
)
_ANY_EVIDENCE = frozenset(
    "source sources document documents doc documentation evidence context information records passage passages".split()
)


class Attribution(NamedTuple):
    tokens: range = range(0)
    chunks: frozenset[Chunk] = frozenset()
    """Those that the claim credits, which must support it. Empty if it names none."""


_NONE = Attribution()


def attribution(sentence: Sentence, evidence: Evidence) -> Attribution:
    """There is none unless every word of it names the evidence."""
    words = sentence.words
    may_have_one = not _CUES.isdisjoint(words) or ("," in words and not _OPENING_CUES.isdisjoint(words[:3]))
    spaced = " ".join(words) + " " if may_have_one else ""
    for match in filter(None, (form.search(spaced) for form in _FORMS)) if spaced else ():
        who = [word for word in match["who"].split() if word not in _FILLERS]
        names = [word for word in who if word not in _ANY_EVIDENCE]
        holders = [evidence.derived(_chunks_by_word).get(word, set()) for word in names]
        tokens = range(spaced.count(" ", 0, match.start()), spaced.count(" ", 0, match.end()))
        if not any(map(str.isalpha, names)):
            # "Document 2" may count the chunks, or name one.
            if len(names) < len(who):
                return Attribution(tokens)
        elif all(holders) and not match[0].startswith(("in ", "from ")):
            # "Refund Policy" is one source, and "Reuters and AP" two.
            return Attribution(tokens, frozenset(set.intersection(*holders) or set.union(*holders)))
    return _NONE


def _chunks_by_word(evidence: Evidence) -> dict[str, set[Chunk]]:
    found: dict[str, set[Chunk]] = {}
    for chunk in evidence.chunks:
        for word in name_words(chunk.id) + name_words(chunk.source):
            found.setdefault(word, set()).add(chunk)
    return found
