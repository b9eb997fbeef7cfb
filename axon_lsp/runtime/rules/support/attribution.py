"""Takes "according to the handbook" off a claim. It speaks of the evidence, so no chunk's text can be asked for it."""

import re
from functools import lru_cache
from typing import NamedTuple

from axon_lsp.runtime.rules.support.index import Index
from axon_lsp.runtime.values.judgement import Chunk

_WHO = r"(?P<who>[^,:;]{1,80}?)"
_SAYS = r"(?:states?|says?|reports?|notes?|confirms?|agrees?|shows?|indicates?|mentions?|specif(?:y|ies))"
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"^(?:according to|(?:as )?per|based on|as (?:stated|noted|reported|described) (?:in|by)) {_WHO}, ",
        rf"^{_WHO} (?:both |all |also |explicitly |clearly )?{_SAYS} that ",
        rf", (?:according to|(?:as )?per) {_WHO}(?=\.?\Z)",
        r" \((?:(?:sources?|see|ref):? )?(?P<who>(?:[^()]|\([^() ]{1,300}+\)){1,400}+)\)(?=\.?\Z)",
    )
]
_LINK_TARGET = re.compile(r"\]\([^() ]*+\)")
_WORD = re.compile(r"[^\W_]++")
_FILLERS = frozenset(
    ["the", "our", "your", "my", "this", "these", "and", "both", "all", "multiple", "several", "provided", "available"]
)
_ANY_EVIDENCE = frozenset(
    ["source", "sources", "document", "documents", "documentation", "evidence", "context", "information", "records"]
)
_LONGEST_CLAIM = 2000


class Attributed(NamedTuple):
    words: str
    chunks: frozenset[Chunk] = frozenset()
    """Those that the claim credits, of which one must support it. Empty if it names none."""


def attributed(claim: str, index: Index) -> Attributed:
    """The claim stays whole unless every word of its attribution names the evidence."""
    match = next(filter(None, (form.search(claim) for form in _FORMS)), None) if len(claim) <= _LONGEST_CLAIM else None
    if match is None:
        return Attributed(claim)
    who = [word for word in _WORD.findall(_LINK_TARGET.sub("", match["who"]).lower()) if word not in _FILLERS]
    names = [word for word in who if word not in _ANY_EVIDENCE]
    holders = [_chunks_by_word(index).get(word, set()) for word in names]
    is_a_figure = len(names) == len(who) and not any(map(str.isalpha, names))
    if is_a_figure or not all(holders):
        return Attributed(claim)
    # "Refund Policy" is one source, and "Reuters and AP" two.
    credited = (set.intersection(*holders) or set.union(*holders)) if holders else ()
    return Attributed(claim[: match.start()] + claim[match.end() :], frozenset(credited))


@lru_cache(maxsize=1)
def _chunks_by_word(index: Index) -> dict[str, set[Chunk]]:
    """For each word of an id or a source."""
    found: dict[str, set[Chunk]] = {}
    for chunk in (page.chunk for page in index.pages):
        for word in _WORD.findall(f"{chunk.id} {chunk.source}".lower()):
            found.setdefault(word, set()).add(chunk)
    return found
