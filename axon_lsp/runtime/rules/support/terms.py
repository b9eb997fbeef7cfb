"""Turns a sentence into terms: words with their kind, their clause and their polarity."""

from dataclasses import dataclass, field
from functools import lru_cache

from axon_lsp.runtime.rules.support.quantities import NUMBER_WORDS, Bound, Quantity, read_quantity
from axon_lsp.runtime.rules.support.tokens import tokens
from axon_lsp.runtime.rules.support.vocabulary import Kind, Unit, look_up

PARTICULAR = ("name", "specific")
_CONTENT = frozenset(["general", "specific", "name", "number", "unit"])
_FIGURE_STARTS = frozenset("0123456789-.")
_FRESH_STARTS = frozenset([":", "|", ".", "!", "?", "—"])
_DEFINITE = frozenset(["the", "this", "these", "its"])
_AFTER_THE_PRONOUN_ONE = frozenset(
    ["can", "may", "might", "could", "should", "must", "would", "that", "who", "another"]
)
_WORDLIKE_INITIALS = ("IT", "WHO")
_LONGEST_QUOTE = 40
_LOOKAHEAD = [""] * 5


@dataclass(slots=True)
class Term:
    key: str
    kind: Kind
    written: str
    quantity: Quantity | None = None
    is_implied: bool = False
    """Taken from a heading, lead-in, table header or antecedent, not from the sentence itself."""
    is_definite: bool = False
    """A common noun after "the", which may stand for something that was named before."""
    is_content: bool = field(init=False)
    is_capitalised: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_content = self.kind in _CONTENT
        self.is_capitalised = self.kind in PARTICULAR and self.written[0].isupper()

    @property
    def quoted(self) -> str:
        return f"`{self.written[:_LONGEST_QUOTE]}`"


def terms(sentence: str) -> list[Term]:
    written = tokens(sentence)
    words = [*map(str.lower, written), *_LOOKAHEAD]
    capitals_mark_names = any(map(_is_left_in_lower_case, written))
    found: list[Term] = []
    done = 0
    for position, term in enumerate(map(_term, written)):
        if position < done:
            continue
        if term.kind == "number":
            if words[position] == "one" and words[position + 1] in _AFTER_THE_PRONOUN_ONE:
                continue
            value, unit, bound, done = read_quantity(words, position)
            shown = " ".join(written[position:done])
            if unit and found and found[-1].kind == "unit" and found[-1].key == unit.name:
                shown = found.pop().written + shown
            term = _number_term(shown, value, unit, bound)
        elif term.key == "may":
            term = Term("may", "name", term.written) if _is_month(words, position, term.written) else term
        elif (
            term.written != words[position]
            and position
            and (capitals_mark_names or _is_a_model_letter(written, position))
        ):
            term = term if words[position - 1] in _FRESH_STARTS else _capitalised_term(term.written)
        elif term.kind == "specific" and words[position - 1] in _DEFINITE and term.written == words[position]:
            term = _definite_term(term.written)
        if term.kind != "ignored":
            found.append(term)
    return found


@lru_cache(maxsize=1 << 15)
def _term(token: str) -> Term:
    """Terms are never changed, so one serves for every use of a word."""
    word = token.lower()
    if word in NUMBER_WORDS or (word[0] in _FIGURE_STARTS and word != "."):
        return Term(word, "number", token)
    key, kind = look_up(word)
    return (
        Term(word, "specific", token)
        if kind == "unit" and len(word) == 1 and word.isalpha()
        else Term(key, kind, token)
    )


@lru_cache(maxsize=1 << 13)
def _number_term(shown: str, value: float | str, unit: Unit | None, bound: Bound | None) -> Term:
    quantity = Quantity(value, unit, bound)
    return Term(quantity.key, "number", shown, quantity)


@lru_cache(maxsize=1 << 12)
def _capitalised_term(token: str) -> Term:
    """For a capital in mid-sentence, as in "the Pro plan" and "vitamin A"."""
    term = _term(token)
    is_name = token != "I" and (term.kind in ("general", "specific") or len(token) == 1 or token in _WORDLIKE_INITIALS)
    return Term(term.key, "name", token) if is_name else term


@lru_cache(maxsize=1 << 12)
def _definite_term(token: str) -> Term:
    return Term(_term(token).key, "specific", token, is_definite=True)


def _is_left_in_lower_case(token: str) -> bool:
    """Without such a word, a sentence is all in capitals or in title case, and its capitals mark no names."""
    return token.islower() and (len(token) > 3 or token in ("is", "are", "was", "has"))


def _is_a_model_letter(written: list[str], position: int) -> bool:
    """As in a table's "Plan A", where no other word shows that capitals matter."""
    return len(written[position]) == 1 and position == len(written) - 1


def _is_month(words: list[str], position: int, token: str) -> bool:
    before, after = words[position - 1], words[position + 1]
    return after[:1].isdigit() or before in ("in", "of", "since", "until") or (token == "May" and position > 0)
