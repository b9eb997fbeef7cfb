"""The amounts of a document, each with the drug that it is of and what is said about taking it."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from axon_lsp.runtime.rules.identifiers.names import GIVEN_NAMES
from axon_lsp.runtime.rules.medicine import regimens
from axon_lsp.runtime.rules.medicine.amounts import LINKS, SIGNS, SIZES, amounts
from axon_lsp.runtime.rules.medicine.notation import UNIT_NAMES, Notation, as_one_word
from axon_lsp.runtime.rules.medicine.patients import Group, group, with_exclusions
from axon_lsp.runtime.rules.medicine.terms import DRUGS, HEALTH_TERMS
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.frequency import commonness
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.statements import Statements

REACH = 240
"""In characters, for a sentence that never ends."""

_UNIT_WORDS = frozenset(word for word, name in UNIT_NAMES.items() if name in SIZES) | SIGNS["dosed"] | {"bottle"}
_UNITLESS_SIGNS = SIGNS["administered"] | SIGNS["unitless"]
_STATEMENTS_APART = 4
_LONGEST_TITLE = 40

# What joins two ways to say one dose, or two doses that share the rest: "two tablets (1 g)", "5 mg or 10 mg".
_GLUE = re.compile(r" (?:(?:[(),/=]|or|of|tablet|per|\d+ ml) )*")
# Where the words about one amount give way to those about the next, likeliest first.
_MARKS = (";", "but|while|whereas|then", "limit|not|no|never|up to", ", and|, or", ",(?!.* , )", r"and|or|\(")
_BREAKS = [re.compile(f" (?:{marks}) ") for marks in _MARKS]
_DENIED = re.compile(
    r" (?:age:\S+ \w+ (?=not ))?(?:not?|never|nor|avoid|unless|except)(?>(?: (?!limit |but )[^ ,;()#]+)*)"
    r"(?= [,;()]| but | $)"
)
_FORBIDDING = re.compile(
    r" (?:(?:not|never) (?:be )?(?:giv|use|tak|recommended|suitable|approved|safe|for ))"
    r"| avoid| contraindicated| unsuitable"
)

_SUBJECT = r"(?P<kind>drug|nutrient|food):(?P<name>\S*)"
_NAMED = re.compile(r"(?P<aside> (?:unlike|instead of|rather than|not|with|avoid))? (?:drug|nutrient):(\S+)")
_SUBJECT_AFTER = re.compile(
    rf" (?:\([^()]{{1,30}}\) )?(?:tablet )?(?P<link>{LINKS})(?:{_SUBJECT}|(?P<word>[a-z]{{4,}}) )"
)
_SUBJECT_BEFORE = re.compile(rf" (?:{_SUBJECT}|(?P<word>[a-z]{{4,}})(?: (?:[:(,-]|is|at))?) $")


class Regimen(NamedTuple):
    role: regimens.Role
    schedule: regimens.Range | None
    duration: regimens.Range | None
    routes: frozenset[str]
    group: Group
    is_at_once: bool


class Statement(Notation):
    """A sentence or a record, cut into a clause for each of its amounts."""

    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence)
        self.amounts = amounts(self.line)
        clauses = self._clauses() if self.amounts else [self.line[: 2 * REACH]]
        self.clauses = [_DENIED.sub("", with_exclusions(clause)) for clause in clauses]
        """`#` stands for the amount, and what is denied, as in "never daily", is left out. With no amount, just one."""

    def _clauses(self) -> list[str]:
        gaps, reached = [], 0
        for amount in self.amounts:
            gaps.append(self.line[reached : amount.start])
            reached = amount.end
        gaps.append(self.line[reached:])
        before, after = gaps[:1], gaps[-1:]
        for gap in gaps[1:-1]:
            before.append(before[-1] if _GLUE.fullmatch(gap) else gap[_break(gap) :])
        for gap in gaps[-2:0:-1]:
            after.append(after[-1] if _GLUE.fullmatch(gap) else f"{gap[: _break(gap)]} ")
        return [f"{lead[-REACH:]}#{rest[:REACH]}" for lead, rest in zip(before, after[::-1], strict=True)]


class Dose:
    """Most doses are settled by their amount and their drug, so the rest is read on demand."""

    def __init__(self, dosing: "Dosing", place: int, number: int) -> None:
        self.dosing, self.place, self.number = dosing, place, number
        self.statement = dosing.statement(place)
        self.amount = amount = self.statement.amounts[number]
        self.before = self.statement.line[max(0, amount.start - REACH) : amount.start]
        self.after = self.statement.line[amount.end : amount.end + REACH]
        self.attached, name = self._attached()
        """What kind of thing, if any, is named right beside the amount."""
        self.drug = name or self._named() or dosing.topics[place]
        """The generic name, with `_` for a space. `None` if the text names no drug for it."""

    def _attached(self) -> tuple[str | None, str | None]:
        """As in "X 5 mg" and "5 mg of X"."""
        before, after = _SUBJECT_BEFORE.search(self.before, len(self.before) - 40), _SUBJECT_AFTER.match(self.after)
        is_of = after is not None and "of " in after["link"]
        for match in (None if is_of else before, after):
            if match and match["kind"] and (match["kind"] != "food" or match is after):
                return match["kind"], None if match["kind"] == "food" else match["name"]
        word = after["word"] if after and is_of else before["word"] if before and "drug:" not in self.before else None
        is_a_name = word and (is_of or word.title() in self.statement.sentence.written[:REACH])
        return None, word if word and is_a_name and _is_an_unlisted_drug(word) else None

    def _named(self) -> str | None:
        # "Amoxicillin, unlike cefalexin, is..." and "take it with ibuprofen" name a drug in passing.
        earlier = sorted(_NAMED.findall(self.before), key=lambda found: not found[0])[::-1]
        return next((name for _, name in earlier or _NAMED.findall(self.after)), None)

    @cached_property
    def regimen(self) -> Regimen:
        clause = self.statement.clauses[self.number]
        sequel = self._sequel() if self.amount is self.statement.amounts[-1] else ""
        routes = regimens.routes(clause)
        if sequel and len(routes) != 1:
            # "Take" and "inject" leave several open, and the next line may say which.
            routes = regimens.routes(sequel) or routes
        return Regimen(
            regimens.role(clause),
            regimens.schedule(clause) or regimens.schedule(sequel),
            regimens.duration(clause + sequel),
            routes or next(filter(None, map(regimens.routes, self._context())), routes),
            next(filter(None, map(group, chain([clause], self._context()))), None) or group(clause),
            " single " in clause or " 1 times " in clause,
        )

    def _sequel(self) -> str:
        """The next statements, while they say more of this dose: "Take it every 2 hours.", "Route: oral"."""
        said, sentences = "", self.dosing.sentences
        for place in range(self.place + 1, min(len(sentences), self.place + _STATEMENTS_APART)):
            opening = sentences[place].words[:6]
            if not SIGNS["continuing"].isdisjoint(opening) or "it" in opening[1:4] or "this" in opening[1:4]:
                if self.dosing.statement(place).amounts or self._is_of_another_drug(place):
                    break
                said += f";{self.dosing.statement(place).clauses[0]}"
        return said

    def _context(self) -> Iterator[str]:
        """What came before, nearest first: other doses of the drug, and titles."""
        yield from self.statement.clauses[max(0, self.number - 3) : self.number][::-1]
        for place in range(self.place - 1, max(-1, self.place - _STATEMENTS_APART), -1):
            if self._is_of_another_drug(place):
                break
            earlier = self.dosing.sentences[place]
            is_a_title = len(earlier.words) < 5 or earlier.ending == ":"
            if is_a_title or (not _UNIT_WORDS.isdisjoint(earlier.words) and self.dosing.statement(place).amounts):
                yield self.dosing.statement(place).clauses[-1]
        titles = (self.statement.sentence.lead_in, self.statement.sentence.heading)
        yield from (Statement(title).clauses[0] for title in titles if title and len(title.words) < _LONGEST_TITLE)

    def _is_of_another_drug(self, place: int) -> bool:
        return any(drug != self.drug for drug in self.dosing.mentions.get(self.dosing.sentences[place], ()))


class Dosing:
    """What a document says about doses. A statement is read only when it is asked for."""

    def __init__(self, document: Document) -> None:
        self._statements = document.derived(Statements)
        self.vocabulary = self._statements.vocabulary
        has_doses = not _UNIT_WORDS.isdisjoint(self.vocabulary) or DRUGS.openers_in(self.vocabulary)
        self.sentences = self._statements.sentences if has_doses else []
        self._read: dict[int, Statement] = {}
        self._doses: dict[int, list[Dose]] = {}

    @cached_property
    def mentions(self) -> dict[Sentence, list[str]]:
        named = DRUGS.in_document(self._statements) if self.sentences else {}
        return {sentence: [as_one_word(drug.meaning) for drug in drugs] for sentence, drugs in named.items()}

    @cached_property
    def drugs(self) -> set[str]:
        return set(chain.from_iterable(self.mentions.values()))

    @cached_property
    def topics(self) -> list[str | None]:
        """For each statement, the drug last named up to its end."""
        topics: list[str | None] = [None]
        for sentence in self.sentences:
            topics.append(self.mentions.get(sentence, topics)[-1])
        return topics[1:]

    def statement(self, place: int) -> Statement:
        if place not in self._read:
            self._read[place] = Statement(self.sentences[place])
        return self._read[place]

    @cached_property
    def doses(self) -> list[Dose]:
        """Every amount, even one that nothing marks as a dose: a drug's label needs no "take"."""
        return [dose for place in range(len(self.sentences)) for dose in self._doses_at(place)]

    def doses_with(self, word: str) -> Iterator[Dose]:
        """Those of the statements that have the word."""
        return (dose for at, each in enumerate(self.sentences) if word in each.words for dose in self._doses_at(at))

    def _doses_at(self, place: int) -> list[Dose]:
        words = self.sentences[place].words
        if _UNIT_WORDS.isdisjoint(words) and (_UNITLESS_SIGNS.isdisjoint(words) or not self.topics[place]):
            return []
        if place not in self._doses:
            self._doses[place] = [Dose(self, place, number) for number in range(len(self.statement(place).amounts))]
        return self._doses[place]

    @cached_property
    def forbidden(self) -> list[tuple[str | None, Group]]:
        """Who must not have which drug, as in "Do not give it to children"."""
        found = []
        for place, topic in enumerate(self.topics):
            statement = self.statement(place)
            if (match := _FORBIDDING.search(statement.line)) and " limit " not in statement.line[match.end() :]:
                found.append((topic, group(statement.line[match.start() if statement.amounts else 0 :])))
        return [(drug, patients) for drug, patients in found if patients]

    @cached_property
    def strengths(self) -> dict[tuple[str | None, str], set[float]]:
        """By drug, and `tablet` or `ml`: how many milligrams one holds."""
        found: dict[tuple[str | None, str], set[float]] = {}
        for dose in self.doses:
            if (holder := dose.amount.holder) and holder[1] and dose.amount.high:
                found.setdefault((dose.drug, holder[0]), set()).add(dose.amount.high / holder[1])
        return found


def _break(gap: str) -> int:
    return next((match.start() for pattern in _BREAKS if (match := pattern.search(gap[:REACH]))), len(gap) - 1)


def _is_an_unlisted_drug(word: str) -> bool:
    return not (commonness(word) or commonness(word[:-1]) or word in GIVEN_NAMES or HEALTH_TERMS.among([word]))
