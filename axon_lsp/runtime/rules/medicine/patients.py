"""Whom a dose is for: an age, a weight, a state such as pregnancy, or an animal."""

import re
from math import inf
from typing import NamedTuple

from axon_lsp.runtime.rules.medicine.regimens import RANGE, Range, ends

ADULTS = (18.0, inf)

_ANIMALS = frozenset(("dog", "cat", "horse"))
_SIZES = {None: 1, "year": 1, "yo": 1, "month": 1 / 12, "week": 1 / 52, "day": 1 / 365, "kg": 1, "pound": 0.4536}
_MEASURE = re.compile(
    r" (?P<cue>(?:age[ds]?|age:\S+|patients|people|those|anyone"
    r"|(?:s?he|who|mother|father)(?= is)|i am|(?<=^ )at(?= \d+ ,)) "
    r"(?:(?:\(|,|is|are|of|who|the|age[ds]?|between|:(?<=age :)) ){0,3})?"
    r"(?:(?P<below>under|below|younger than|less than|[<≤]) |(?P<above>over|above|older than|limit|at least|[>≥]) )?"
    rf"(?:the age of )?{RANGE}(?: (?P<unit>year|month|week|day|yo|kg|pound)\b)?(?P<old> olds?| of age)?"
    r"(?P<up> \+| (?:and|or) (?:over|above|older|more|up))?(?P<down> (?:and|or) (?:under|below|younger|less))?"
    r"(?= (?P<next>\S*))"
)
_MAY_MEASURE = re.compile(r" \d[\d.]*+ (?!hour |times )")
_NAMED_AGES = re.compile(r"age:(\S+)-(\S+)")
_STATES = re.compile(r"state:(\w+)")
_RULED_OUT = re.compile(
    r" (?:not|non|no|without|unless|except) (?:(?:you|they|s?he|are|is|be|have|has|currently|any|in|during|if) ){0,3}"
    r"(?P<states>state:\w+(?: (?:, )?(?:n?or )?state:\w+){0,4})"
)
_FREE_OF = re.compile(r"free:(\w+)")


class Group(NamedTuple):
    ages: tuple[Range, ...] = ()
    """In years, from the first up to but not including the second."""
    weight: Range | None = None
    states: frozenset[str] = frozenset()
    free_of: frozenset[str] = frozenset()
    """States that rule a patient out. Alone they name nobody."""

    def __bool__(self) -> bool:
        return bool(self.ages or self.weight or self.states)

    def admits(self, patient: "Group") -> bool:
        """Whether a dose for this group may be one for the patient."""
        is_for_people = bool(self.ages and patient.states & _ANIMALS)
        return (
            (not self.states.isdisjoint(patient.states) if self.states else not is_for_people)
            and self.free_of.isdisjoint(patient.states)
            and (not self.ages or all(any(_overlap(own, age) for own in self.ages) for age in patient.ages))
            and (not self.weight or not patient.weight or _overlap(self.weight, patient.weight))
        )

    def closeness(self, patient: "Group") -> tuple[int, bool, float]:
        """How particular it is to a patient whom it admits. The elderly are adults too, and have their own dose."""
        holding = [own for own in self.ages for low, high in patient.ages if own[0] <= low < high <= own[1] or low > 60]
        narrowest = min((min(high, 120) - low for low, high in holding), default=inf)
        return len(self.states & patient.states), bool(self.weight and patient.weight), -narrowest


def group(clause: str) -> Group:
    """`clause` is in the notation of `regimens`."""
    named, stated, weight = [(float(low), float(high)) for low, high in _NAMED_AGES.findall(clause)], [], None
    for match in _MEASURE.finditer(clause) if _MAY_MEASURE.search(clause) else ():
        is_open = match["below"] or match["up"] or match["down"] or match["next"] == ":"
        is_cued = match["cue"] and match["next"] not in ("times", "x", "%", "hour", "doses")
        if match["unit"] in ("kg", "pound"):
            weight = _bounds(match, 0.001)
        elif is_cued or match["old"] or match["unit"] == "yo" or (match["unit"] == "year" and is_open):
            stated.append(_bounds(match, 1))
    # "Adults and children over 12" are two groups, and "adults over 65" one.
    ages = stated + [ADULTS] * (ADULTS in named and len(named) > 1) if stated else named
    states, free_of = frozenset(_STATES.findall(clause)), frozenset(_FREE_OF.findall(clause))
    return Group(tuple(dict.fromkeys(ages)), weight, states, free_of)


def with_exclusions(clause: str) -> str:
    """Spells "not pregnant" as `free:pregnant`, so that it is neither dropped nor taken for its opposite."""
    if "state:" not in clause:
        return clause
    return _RULED_OUT.sub(lambda match: f" {match['states'].replace('state:', 'free:')}", clause)


def _bounds(match: re.Match[str], step: float) -> Range:
    (low, high), size = ends(match), _SIZES[match["unit"]]
    if match["below"] or match["down"]:
        return 0, (high + step * bool(match["down"])) * size
    return low * size, inf if match["above"] or match["up"] else (high + step) * size


def _overlap(one: Range, other: Range) -> bool:
    return one[0] < other[1] and other[0] < one[1]
