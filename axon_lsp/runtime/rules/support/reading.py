"""Reads a statement together with the words that it leans on, the same way in a claim and in a chunk."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise, takewhile

from axon_lsp.runtime.rules.old_text.outline import Statement, ends_in_colon
from axon_lsp.runtime.rules.support.quantities import Quantity
from axon_lsp.runtime.rules.support.records import key_words
from axon_lsp.runtime.rules.support.terms import Term, terms
from axon_lsp.runtime.rules.support.vocabulary import PRONOUNS, look_up

# Comparing two readings costs the product of their lengths, so both are bounded.
_LONGEST_READING = 100
_LONGEST_CONTEXT = 12
_LONGEST_FRAGMENT = 6
_NEGATION_REACH = 4
_ENDS_A_DENIAL = frozenset(look_up(word)[0] for word in ("after", "before", "once"))
_DEFINED_TERM = re.compile(r"\b((?:[A-Z][\w&]*+\.? ){1,6})\((?:the |hereinafter )*+[\"“](?:the )?([A-Z]\w++)[\"”]\)")
_TICKS = frozenset(["yes", "✓", "✔", "✅"])
_SPEAKING = frozenset(["said", "says", "told"])
_TURNS = frozenset([";", "while", "whereas"])
_BREAK = Term("|", "break", "|", is_implied=True)


class Reading:
    """A run of terms, with what is needed to compare it."""

    __slots__ = ("amounts", "clauses", "denied_afterwards", "keys", "negated", "negations", "places", "terms")

    def __init__(self, run: list[Term]) -> None:
        self.terms = run
        self.places: dict[str, tuple[int, ...]] = {}
        """Where each content key stands."""
        self.amounts: dict[int, Quantity] = {}
        self.clauses: list[int] = []
        self.negations: dict[int, int] = {}
        """By clause: how many it has."""
        self.negated: set[int] = set()
        """The places that a negation governs."""
        self.denied_afterwards: list[int] = []
        self.keys: set[str] = set()
        """What it is filed and found under: its content keys, and the bare figure of each amount."""
        places, clauses = self.places, self.clauses
        clause = reach = 0
        for place, term in enumerate(run):
            if term.is_content:
                key = term.key
                places[key] = (*places[key], place) if key in places else (place,)
                if term.quantity:
                    self.amounts[place] = term.quantity
                    self.keys.add(term.quantity.figure)
                if key in _ENDS_A_DENIAL:
                    reach = 0
                if reach:
                    self.negated.add(place)
                    reach -= 1
            elif term.kind == "break":
                clause, reach = clause + 1, 0
            elif term.kind == "negation":
                reach = self._negate(place, clause)
            clauses.append(clause)
        self.keys.update(self.places)

    def _negate(self, place: int, clause: int) -> int:
        self.negations[clause] = self.negations.get(clause, 0) + (not self._is_prefix_of_a_modifier(place))
        ahead = next((term for term in self.terms[place + 1 : place + 6] if term.kind != "function"), _BREAK)
        if ahead.kind == "break":
            # In "cats are not" and "Refundable: no", what is denied comes first.
            behind = (back for back in range(place - 1, -1, -1) if self.terms[back].is_content)
            if (denied := next(behind, None)) is not None:
                self.negated.add(denied)
                self.denied_afterwards.append(denied)
                self.negations.setdefault(self.clauses[denied], 1)
        return 1 if self.terms[place].key == "non" else _NEGATION_REACH

    def _is_prefix_of_a_modifier(self, place: int) -> bool:
        """In "unused leave expires" the prefix denies one word, and not the clause."""
        return self.terms[place].key == "non" and place + 2 < len(self.terms) and self.terms[place + 2].is_content

    def negations_around(self, place: int) -> int:
        return self.negations.get(self.clauses[place], 0) + (place > 0 and self._is_prefix_of_a_modifier(place - 1))

    @property
    def negation_count(self) -> int:
        return sum(self.negations.values())

    def denied_around(self, place: int) -> list[Term]:
        """What the negations of the clause at `place` govern."""
        return [self.terms[here] for here in self.negated if self.clauses[here] == self.clauses[place]]

    @property
    def is_row(self) -> bool:
        return self.terms[-1] is _BREAK

    def clause_at(self, place: int) -> list[Term]:
        clause = self.clauses[place]
        return self.terms[bisect_left(self.clauses, clause) : bisect_right(self.clauses, clause)]

    def closeness(self, place: int, key: str) -> float:
        """From 0 to 1: how much a word says about the term at `place`. Earlier clauses carry over to later ones."""
        best = 0.0
        for other in self.places[key][:4]:
            apart = self.clauses[place] - self.clauses[other]
            if apart:
                best = max(best, 0.3 + 0.2 / apart if apart > 0 else 0.1 - 0.15 / apart)
            elif other != place:
                best = max(best, 0.7 + 0.3 / abs(place - other))
        return best

    def is_counted(self, place: int) -> bool:
        """As "users" is in "5 users"."""
        if not 0 < place < len(self.terms) or self.terms[place].kind not in ("general", "specific"):
            return False
        quantity = self.terms[place - 1].quantity
        return quantity is not None and not quantity.unit and self.terms[place].written.lower().endswith("s")


class Reader:
    """Reads the statements of one text, in order."""

    def __init__(self) -> None:
        self._contexts: dict[Statement, list[Term]] = {}
        self._headers: dict[Statement, list[list[Term]]] = {}
        self._antecedent: list[Term] = []
        self._thing: list[Term] = []
        """What "it" stands for: the last subject that was not quoted as speaking."""
        self._defined: dict[str, list[Term]] = {}
        """The parties that a contract has given a short name."""

    def read(
        self, statement: Statement, words: str, key: str | None = None, record: str | None = None
    ) -> Iterator[Reading]:
        """`words` are those of the statement that count. One sentence may give several readings."""
        own = self._row(statement, statement.header) if statement.header else terms(words)
        if self._defined:
            own = [term for word in own for term in (*self._defined.get(word.written, ()), word)]
        if "(" in words:
            self._defined |= {short: _implied(terms(f"is {full}")[1:]) for full, short in _DEFINED_TERM.findall(words)}
        if (at := _opening_pronoun(own)) is not None and self._antecedent:
            is_a_thing = own[at].key in ("it", "its") and self._thing
            own[at : at + 1] = _implied(self._thing if is_a_thing else self._antecedent)
        elif not statement.is_heading:
            self._antecedent = _subject(own)
            if _SPEAKING.isdisjoint([term.written for term in own[:5]]):
                self._thing = self._antecedent
        context = self._context(statement, own)
        if key:
            context = [*_implied(terms(key_words(key))), *context]
        if record:
            context = [*_implied(terms(record)), *context]
        for part in _parts(own):
            yield Reading(context + part)

    def _context(self, statement: Statement, own: list[Term]) -> list[Term]:
        lead_in = statement.lead_in
        if lead_in and lead_in.block.kind != "item" and not ends_in_colon(lead_in):
            lead_in = None
        if not lead_in and not statement.heading:
            return []
        above = [self._borrow(source) for source in (statement.heading, lead_in) if source]
        is_fragment = statement.block.kind == "item" and len(own) <= _LONGEST_FRAGMENT
        # A fragment finishes the clause above it, as in "Not covered: floods". A sentence stands by itself.
        joined = above.pop() if above and is_fragment and all(term.kind != "negation" for term in own) else []
        return [term for run in above for term in (*run, _BREAK) if term.kind != "negation"] + joined

    def _borrow(self, source: Statement) -> list[Term]:
        if source not in self._contexts:
            run = terms(source.words)[-_LONGEST_CONTEXT:]
            self._contexts[source] = _implied(run[:-1] if run and run[-1].kind == "break" else run)
        return self._contexts[source]

    def _row(self, row: Statement, header: Statement) -> list[Term]:
        if header not in self._headers:
            self._headers[header] = [_implied(terms(title)[:_LONGEST_FRAGMENT]) for title in _cells(header)]
        titles = iter(self._headers[header])
        return [term for cell in _cells(row) for term in (*_cell(next(titles, []), cell), _BREAK)]


def _opening_pronoun(run: list[Term]) -> int | None:
    """It may follow a phrase of time or place: "In 1928 she won"."""
    if run and run[0].key in ("in", "on", "at", "by", "during"):
        return next((at for at, term in enumerate(run[:5]) if term.key in ("it", "he", "she", "they")), None)
    return 0 if run and run[0].key in PRONOUNS else None


def _parts(run: list[Term]) -> Iterator[list[Term]]:
    """Cuts a sentence where it turns to another subject, and where it grows too long."""
    if len(run) <= _LONGEST_READING and _TURNS.isdisjoint([term.key for term in run]):
        yield from [run] if run else []
        return
    turns = [place for place, term in enumerate(run) if term.key in _TURNS and _is_turn(run, place)]
    for start, end in pairwise([-1, *turns, len(run)]):
        for cut in range(start + 1, end, _LONGEST_READING):
            # A short tail stays with what comes before it.
            if end - cut < _LONGEST_READING * 1.2:
                yield run[cut:end]
                break
            yield run[cut : cut + _LONGEST_READING]


def _is_turn(run: list[Term], place: int) -> bool:
    """Whether a statement with its own subject follows, and not an item of a list or "while others cannot"."""
    ahead = run[place + 1 : place + 4]
    if place < 2 or len(ahead) < 3 or (run[place].key != ";" and run[place - 1].key != ","):
        return False
    return ahead[0].is_content and all(term.kind != "break" for term in ahead)


def _cell(title: list[Term], written: str) -> list[Term]:
    """A tick asserts its column's title."""
    if written.strip(" *\ufe0f").lower() in _TICKS:
        return [Term(term.key, term.kind, term.written, term.quantity) for term in title]
    return [*title, *terms(written)]


def _cells(row: Statement) -> list[str]:
    return row.words.removeprefix("|").removesuffix("|").split("|")


def _implied(run: list[Term]) -> list[Term]:
    return [Term(term.key, term.kind, term.written, term.quantity, True) for term in run]


def _subject(run: list[Term]) -> list[Term]:
    """A guess: the leading content words, up to what looks like the verb."""
    found: list[Term] = []
    for term in run[:5]:
        if term.kind not in ("general", "specific", "name") or (len(found) >= 3 and term.kind != "name"):
            break
        if found and term.kind == "general" and (found[-1].is_capitalised or term.written.endswith(("s", "ed"))):
            break
        found.append(term)
    return _named_in_apposition(run[len(found) :]) or found


def _named_in_apposition(rest: list[Term]) -> list[Term]:
    """As in "a young apothecary, Nathaniel Crewe, disagreed"."""
    name = list(takewhile(lambda term: term.kind == "name", rest[1:5]))
    return name if name and rest[0].key == "," and rest[len(name) + 1 : len(name) + 2] == rest[:1] else []
