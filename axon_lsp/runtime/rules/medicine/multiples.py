"""The total of a dose that is given as a multiple of an amount: "two 500 mg tablets", "500 mg x 2"."""

import re

from axon_lsp.runtime.rules.medicine.amounts import RANGE, Amount
from axon_lsp.runtime.rules.medicine.numerals import FLAGS, number

_COUNT = rf"(?<![\w.])(?<!day )(?<!week )(?<!step ){RANGE}"
_OF_TABLETS = re.compile(rf"{_COUNT} \Z", FLAGS)
_TIMES = re.compile(rf"{_COUNT}(?: ?[x×] ?| (?:of|times) (?:the|these|those|your|that) )\Z", FLAGS)
_TIMES_AFTER = re.compile(
    rf"(?: (?:tab(?:let)?|capsule|pill)s?)? ?[x×] ?{RANGE}(?![\w/]| ?(?:d|days?|daily|a day|per day|weeks?|wks?|months?"
    r"|doses?)\b)",
    FLAGS,
)
_FACTORS = {"half": 0.5, "double": 2, "twice": 2, "triple": 3, "treble": 3, "quadruple": 4}
_FACTOR = re.compile(rf"\b({'|'.join(_FACTORS)}) (?:(?:the|your|that|a) (?:usual |normal |standard )?)?\Z", FLAGS)
# Either a count or a thousand is meant, and neither is the amount that follows.
_THOUSANDS = re.compile(r"(?:\b(?:take|give|is|of)|:) (\d{1,2}) \Z", FLAGS)
_HUNDREDS = re.compile(r"[1-9]\d\d(?![\d.,])")
_MOST_TABLETS = 10
_REACH = 32


def total_of(text: str, amount: Amount, is_a_strength: bool) -> Amount | None:
    """`is_a_strength` says that a word such as "tablets" follows, so that a bare number before it is a count."""
    before = max(0, amount.start - _REACH), amount.start
    count = (
        _TIMES.search(text, *before)
        or _TIMES_AFTER.match(text, amount.end)
        or (_OF_TABLETS.search(text, *before) if is_a_strength else None)
    )
    if count and number(count["low"]) <= _MOST_TABLETS:
        return _scaled(amount, count, number(count["low"]), number(count["high"] or count["low"]))
    if factor := _FACTOR.search(text, *before):
        return _scaled(amount, factor, _FACTORS[factor[1].lower()], _FACTORS[factor[1].lower()])
    hundreds = _HUNDREDS.match(text, amount.start)
    if hundreds and (thousands := _THOUSANDS.search(text, *before)):
        scale = 1 + 1000 * int(thousands[1]) / int(hundreds[0])
        return _scaled(amount, thousands, scale, scale)._replace(start=thousands.start(1))
    return None


def _scaled(amount: Amount, words: re.Match[str], least: float, most: float) -> Amount:
    start, end = min(words.start(), amount.start), max(words.end(), amount.end)
    return amount._replace(start=start, end=end, low=round(amount.low * least, 9), high=round(amount.high * most, 9))
