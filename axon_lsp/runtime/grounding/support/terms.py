"""Turns a sentence into terms: words with their kind, their clause and their polarity."""

from dataclasses import dataclass

from axon_lsp.runtime.grounding.support.quantities import NUMBER_WORDS, Quantity, read_quantity
from axon_lsp.runtime.grounding.support.tokens import tokens
from axon_lsp.runtime.grounding.support.vocabulary import Kind, look_up

CONTENT = frozenset(["general", "specific", "name", "number", "unit"])
_FIGURE_STARTS = frozenset("0123456789-.")
_FRESH_STARTS = frozenset([":", "|", ".", "!", "?", "—"])
_LOOKAHEAD = [""] * 5


@dataclass(slots=True)
class Term:
    key: str
    kind: Kind
    written: str
    quantity: Quantity | None = None
    is_implied: bool = False
    """Taken from a heading, lead-in, table header or antecedent, not from the sentence itself."""


def terms(sentence: str) -> list[Term]:
    written = tokens(sentence)
    words = [token.lower() for token in written] + _LOOKAHEAD
    capitals_mark_names = _capitals_mark_names(written)
    found: list[Term] = []
    done = 0
    for position, token in enumerate(written):
        if position < done:
            continue
        word = words[position]
        if word in NUMBER_WORDS or (word[0] in _FIGURE_STARTS and word != "."):
            quantity, done = read_quantity(words, position)
            shown = " ".join(written[position:done])
            if quantity.unit and found and found[-1].kind == "unit" and found[-1].key == quantity.unit.name:
                shown = found.pop().written + shown
            found.append(Term(quantity.key, "number", shown, quantity))
            continue
        key, kind = look_up(word)
        if word == "may" and _is_month(words, position, token):
            kind = "name"
        elif word != token and capitals_mark_names and position and words[position - 1] not in _FRESH_STARTS:
            if kind in ("general", "specific") and word != "i":
                kind = "name"
            elif len(word) == 1 and word != "i":
                key, kind = token.lower(), "name"
        elif len(word) == 1 and kind == "unit" and word.isalpha():
            key, kind = word, "specific"
        if kind != "ignored":
            found.append(Term(key, kind, token))
    return found


def _capitals_mark_names(written: list[str]) -> bool:
    """Not in a sentence that is all in capitals or in title case."""
    return any(token.islower() and (len(token) > 3 or token in ("is", "are", "was", "has")) for token in written)


def _is_month(words: list[str], position: int, token: str) -> bool:
    before, after = words[position - 1], words[position + 1]
    return after[:1].isdigit() or before in ("in", "of", "since", "until") or (token == "May" and position > 0)
