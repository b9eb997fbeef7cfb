"""Names of drugs and of medical conditions, known by vocabulary or by their form."""

from functools import cache, lru_cache

from axon_lsp.runtime.rules.wordlists import mentions, wordlist
from axon_lsp.runtime.rules.words import WordShape

# A shorter word that ends like a medical term seldom is one: "April".
_SHORTEST_COINED_WORD = 6


@lru_cache(maxsize=16)
def drugs(text: str) -> tuple[tuple[int, int], ...]:
    """The spans of generic and brand names. Classes, such as "statins", are not among them."""
    return tuple(mentions(text, "drugs", _formed_like_a_drug))


def conditions(text: str) -> list[tuple[int, int]]:
    """The spans of diseases, injuries and symptoms."""
    return list(mentions(text, "conditions", _formed_like_a_condition))


@WordShape
def _formed_like_a_drug(word: str) -> bool:
    return (
        len(word) >= _SHORTEST_COINED_WORD
        and (word.endswith(_affixes("drug_endings")) or word.startswith(("cefa", "cefe", "cefo", "ceft", "sulfa")))
        and word not in wordlist("medical_lookalikes")
    )


@WordShape
def _formed_like_a_condition(word: str) -> bool:
    return (
        len(word) >= _SHORTEST_COINED_WORD
        and word.endswith(_affixes("condition_endings"))
        and word not in wordlist("medical_lookalikes")
    )


@cache
def _affixes(name: str) -> tuple[str, ...]:
    return tuple(wordlist(name))
