"""A name in code, or one that a figure or a letter completes: `--force`, "eth3" for "eth0", "Tomb I" for "Tomb II"."""

import re
from math import inf

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import key_of
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs
from axon_lsp.runtime.text.tokens import name_words

_FIGURES = re.compile(r"\d[\d.]*+")
_LETTER = re.compile(r"(?<=\w{3})[ -](?:[IVX]{1,4}+|[A-Z])(?![\w'’&]|\.\w)")
_FAMILY = re.compile(r"-*+[a-z]{2,}+[-_](?=\w)")
_LONGEST_NAME = 30
_MOST_HOLDERS = 50


def veto(alignment: Alignment) -> Conflict | None:
    return _another_figure(alignment) or _another_letter(alignment) or _unknown_code(alignment)


def _another_figure(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for term in [each for each in alignment.missing if each.kind in ("word", "name") and _FIGURES.search(each.key)]:
        shape = _FIGURES.sub("#", term.key)
        for place in alignment.places:
            for other in place.wording.terms:
                is_its_own = other.key in claim.keys or other.key.startswith(f"{term.key}.")
                if not is_its_own and _FIGURES.sub("#", other.key) == shape:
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
        # The letter may come later in a list: "hepatitis A and B". After a small word, "I" is the speaker.
        is_stated = any(letter[1:] in place.sentence.written for place, _ in stated)
        if stated and stated[0][0] in alignment.places and not is_stated and not (letter == " I" and name.islower()):
            return Conflict(stated[0][0], f"has `{name}{stated[0][1]}` where the claim has `{name}{letter}`")
    return None


def _lettered(text: str) -> list[tuple[str, str]]:
    """Each name, and its letter with the space or hyphen before that."""
    letters = _LETTER.finditer(text)
    return [(re.split(r"\W", text[max(0, it.start() - _LONGEST_NAME) : it.start()])[-1], it[0]) for it in letters]


def _unknown_code(alignment: Alignment) -> Conflict | None:
    """It may be put together from the evidence's words, as `user.email` is, or from the question's."""
    unknown = {term.first for term in alignment.missing if term.key not in alignment.statement.asked}
    for name, tokens in alignment.statement.code:
        if not unknown.isdisjoint(tokens) or _is_a_new_sibling(alignment, name):
            return Conflict(None, f"does not have `{name}`")
    return None


def _is_a_new_sibling(alignment: Alignment, name: str) -> bool:
    """As `image-delete` is beside `image-create`, though the evidence may have "delete" too."""
    family = _FAMILY.match(name)
    if not family or not any(family[0] in place.sentence.text for place in alignment.places):
        return False
    keys = [key_of(word) for word in name_words(name)]
    holders = min((alignment.index.postings.get(key, []) for key in keys), key=lambda places: len(places) or inf)
    return len(holders) <= _MOST_HOLDERS and all(name not in it.sentence.text for it in [*alignment.places, *holders])
