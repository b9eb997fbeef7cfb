"""How often a dose is taken, as a range of times a day."""

import re
from functools import lru_cache

from axon_lsp.runtime.rules.medicine.numerals import FLAGS, NUMBER, number

Schedule = tuple[float, float]

_HOURS = {"min": 1 / 60, "h": 1, "day": 24, "dai": 24, "week": 7 * 24, "month": 30 * 24}
_COUNTS = {"once": 1, "twice": 2, "thrice": 3, "other": 2}
_LATIN = {"qd": 1, "qhs": 1, "bid": 2, "bd": 2, "tid": 3, "tds": 3, "qid": 4, "qds": 4}
_TO = r"(?: ?- ?| to | or )"
_TIMES_FIRST = re.compile(r"(?<![a-z])[x×] ?(\d) (?=daily|a day|per day)")
_A_DAY = re.compile(r"\b(?:in|per|within) (?:any |a )?24[ -]?h(?:ours?|rs?)?\b")
_SCHEDULE = re.compile(
    rf"\b(?:(?:every |q)(?:(?P<shortest>{NUMBER}){_TO})?(?P<longest>{NUMBER}|other) ?(?P<interval>min|h|day|week|month)"
    rf"|(?P<up_to>up to )?(?:(?P<fewest>{NUMBER}|once|twice){_TO})?(?P<most>once|twice|thrice|{NUMBER}(?= times| ?x))"
    r"(?: times| ?x)?(?:[ -](?:an? |per |each |every )?|/)(?P<period>day|dai|week|month)"
    r"|(?:(?P<hours>\d{1,2})[ -]hourly|(?P<hourly>hourly|(?:every|each) hour))\b"
    r"|(?P<latin>q\.?d|qhs|[btq]\.?i\.?d|bd|[tq]ds)\b"
    r"|(?:(?:an?|per|each|every) (?=day|week|month)|(?=daily|weekly|monthly))(?P<each>day|dai|week|month))",
    FLAGS,
)


@lru_cache(maxsize=256)
def schedule(text: str) -> Schedule | None:
    """The first schedule in `text`."""
    match = _SCHEDULE.search(_TIMES_FIRST.sub(r" \1 times ", _A_DAY.sub("a day", text.lower())))
    if not match:
        return None
    if match["latin"]:
        times = _LATIN[match["latin"].replace(".", "")]
        return times, times
    if match["hours"] or match["hourly"]:
        gap = int(match["hours"] or 1)
        return (24 / gap, 24 / gap) if gap else None
    hours = _HOURS[match["interval"] or match["period"] or match["each"]]
    if match["interval"]:
        longest, shortest = _count(match["longest"]), _count(match["shortest"] or match["longest"])
        return (24 / (longest * hours), 24 / (shortest * hours)) if longest and shortest else None
    most = _count(match["most"] or "once")
    fewest = 0 if match["up_to"] else _count(match["fewest"]) if match["fewest"] else most
    return 24 * fewest / hours, 24 * most / hours


def _count(written: str) -> float:
    return _COUNTS.get(written) or number(written)
