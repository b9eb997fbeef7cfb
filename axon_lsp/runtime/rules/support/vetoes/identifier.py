"""A name in code, or one that a figure or a letter completes: `--force`, "eth3" for "eth0", "Tomb I" for "Tomb II"."""

import re

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import key_of
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs

_FIGURES = re.compile(r"\d[\d.]*+")
_LETTER = re.compile(r"(?<=\w{3})[ -](?:[IVX]{1,4}+|[A-Z])(?![\w'’]|\.\w)")
_LONGEST_NAME = 30
_MOST_HOLDERS = 50


def veto(alignment: Alignment) -> Conflict | None:
    return _another_figure(alignment) or _another_letter(alignment) or _unknown_code(alignment)


def _another_figure(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for term in [each for each in alignment.missing if not each.amount and _FIGURES.search(each.key)]:
        shape = _FIGURES.sub("#", term.key)
        for place in alignment.places:
            for other in place.wording.terms:
                if other.key not in claim.keys and _FIGURES.sub("#", other.key) == shape:
                    return differs(claim, term, place, other)
    return None


def _another_letter(alignment: Alignment) -> Conflict | None:
    for name, letter in _lettered(alignment.claim.sentence.text):
        key = key_of(name.lower())
        holders = [*alignment.places, *alignment.index.postings.get(key, ())[:_MOST_HOLDERS]]
        stated = [
            (place, theirs)
            for place in holders
            for their_name, theirs in _lettered(place.sentence.text)
            if their_name.lower() == name.lower()
        ]
        if stated and stated[0][0] in alignment.places and all(theirs[1:] != letter[1:] for _, theirs in stated):
            return Conflict(stated[0][0], f"has `{name}{stated[0][1]}` where the claim has `{name}{letter}`")
    return None


def _lettered(text: str) -> list[tuple[str, str]]:
    """Each name, and its letter with the space or hyphen before that."""
    letters = _LETTER.finditer(text)
    return [(re.split(r"\W", text[max(0, it.start() - _LONGEST_NAME) : it.start()])[-1], it[0]) for it in letters]


def _unknown_code(alignment: Alignment) -> Conflict | None:
    index = alignment.index
    for name in alignment.statement.code:
        # A plain word may be in the evidence in another form.
        if name.strip("-./").casefold() not in index.code_names and key_of(name) not in index.postings:
            return Conflict(None, f"does not have `{name}`")
    return None
