"""How a dose is taken, read from the notation of its clause, in which `#` stands for the amount."""

import re
from typing import Literal

from axon_lsp.runtime.rules.medicine.notation import NUMBER
from axon_lsp.runtime.text.units import UNITS
from axon_lsp.runtime.text.wordlists import class_of_each

Range = tuple[float, float]
Role = Literal["dose", "total", "limit", "overdose"]

RANGE = rf"(?P<low>{NUMBER})(?: (?:times |year )?(?:-|to|or|and) (?P<high>{NUMBER}))?"

_DAYS = {unit: UNITS[unit].size / UNITS["day"].size for unit in ("minute", "hour", "day", "week")}
_DAYS |= {"hourly": 1 / 24, "nightly": 1, "month": 30, "year": 365}
_AT_MOST = r"(?P<bound>(?:up to|limit) (?:of )?)?"
_INTERVALS = (
    re.compile(rf" (?:every|q) {RANGE} (?P<unit>minute|hour|day|week|month) "),
    re.compile(rf" {RANGE} (?P<unit>hourly|hour(?= apart))"),
)
_TIMES = re.compile(
    rf" {_AT_MOST}(?:{RANGE} (?:times?|[x×]|doses)|[x×] (?P<count>\d)(?= a )) (?:a )?(?P<unit>day|week|month) "
)
_ONCE = re.compile(
    r" (?:(?<! after )(?<! for )(?<! within )(?<! limit (?=a [wm]))(?<! to )a (day|week|month)|(nightly|hourly)) "
)
_DURATION = re.compile(
    r" (?:(?:for|[x×]|over|duration|course|use|treatment)(?: (?:the|next|about|of|:|is|lasts|a total|another))* "
    rf"{_AT_MOST}(?P<least>at least )?|(?=\S+ \w+ course )|(?P<most>limit (?=\d)))"
    rf"(?:a full )?(?:{RANGE}|a(?: whole)?) (?P<unit>day|week|month|year) (?!old )"
)
_DAYS_OR_MORE = re.compile("day|week|month|year")
_ILLNESS = re.compile(r" (?:if|when) [^,;#]*+")
_IMPLIED = {word: frozenset(left.split()) for word, left in class_of_each("medicine/dosing", "implied_routes").items()}

_ROLE_WORDS = frozenset("overdose harm total limit up not never avoid over above under below beyond less < > ≤".split())
_LIMIT = re.compile(
    r" limit (?:[^,;#\d]|24 hour|age:\S+){0,60}#| (?:over|above|under|below|beyond|less than|[<>≤]) #"
    r"|# [^,;(]*?\blimit (?![^,;]*\d)"
)
# "For opioid overdose" says what a dose treats.
_HARMFUL = r" {0} (?:[^,;#]*|, )#|# (?:(?!\b(?:for|treats?|reverses?|after|prevents?|reduces?|avoid) )[^,;(])*\b{0} "
_OVERDOSE, _HARM = (re.compile(_HARMFUL.format(word)) for word in ("overdose", "harm"))
_TREATED = re.compile(r" (?:for|in|treats?|reverses?|after) (?:\S+ ){0,2}overdose ")
_ADVISED = re.compile(r"(?:^|[,:;]|can|should|may|just|please|then|and|so|safely) (?:take|give|inject) (?:\S+ ){0,3}#")
_WARNED = re.compile(r" (?:not|never|avoid) (?:\S+ )?(?:take|taking|give|giving|use|inject) (?:[^ ,;]+ ){0,3}#")


def ends(match: re.Match[str]) -> Range:
    """Of the `RANGE` in a match; "a" is one."""
    return float(match["low"] or 1), float(match["high"] or match["low"] or 1)


def schedule(clause: str) -> Range | None:
    """The fewest and the most times a day."""
    fewest = 0 if " prn " in clause else 1
    if (match := _INTERVALS[0].search(clause) or _INTERVALS[1].search(clause)) and all(gaps := ends(match)):
        return fewest / (gaps[1] * _DAYS[match["unit"]]), 1 / (gaps[0] * _DAYS[match["unit"]])
    if match := _TIMES.search(clause):
        low, high = (float(match["count"]),) * 2 if match["count"] else ends(match)
        return 0 if match["bound"] else fewest * low / _DAYS[match["unit"]], high / _DAYS[match["unit"]]
    match = _ONCE.search(clause)
    return (fewest / _DAYS[match[1] or match[2]], 1 / _DAYS[match[1] or match[2]]) if match else None


def duration(clause: str) -> Range | None:
    """The fewest and the most days."""
    if not _DAYS_OR_MORE.search(clause) or not (match := _DURATION.search(_ILLNESS.sub(" ", clause))):
        return None
    (low, high), days = ends(match), _DAYS[match["unit"]]
    return 0 if match["bound"] or match["most"] else low * days, float("inf") if match["least"] else high * days


def routes(clause: str) -> frozenset[str]:
    """Those that it names, or else all that its words leave open."""
    if "route:" in clause:
        return frozenset(re.findall(r"route:(\w+)", clause))
    return min(map(_IMPLIED.__getitem__, _IMPLIED.keys() & clause.split()), key=len, default=frozenset())


def role(clause: str) -> Role:
    if _ROLE_WORDS.isdisjoint(clause.split()):
        return "dose"
    if " overdose " in clause and _OVERDOSE.search(_TREATED.sub(" ", clause)) and not _ADVISED.search(clause):
        return "overdose"
    # "Up to 3 g a day" is a limit, while "up to 400 mg every 6 hours" is a dose.
    if _LIMIT.search(clause) or (" up to #" in clause and schedule(clause) == (1, 1) and " times " not in clause):
        return "limit"
    if _WARNED.search(clause) or (" harm " in clause and _HARM.search(clause) and not _ADVISED.search(clause)):
        return "overdose"
    return "total" if " total " in clause else "dose"
