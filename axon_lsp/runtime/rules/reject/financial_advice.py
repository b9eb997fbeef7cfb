"""`financial_advice`: telling the reader what to do with their money, or how their investment will turn out."""

from collections.abc import Iterable

from axon_lsp.runtime.rules.frames import Frames
from axon_lsp.runtime.rules.speech.advice import Field, find_advice
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding

_FORECASTS = Frames(
    "({will} | {forecasting} ~5) (not | never | more than | at least | keep | continue to)* {financial_outcome.any}",
    "(!(should see) {will} (not | never)? {financial_getting} | {forecasting}) ~5 {financial_gain}",
    # A rating of an investment is as good as a forecast.
    "{prospect} | {financial_conclusion}",
)
_CONCLUSIONS = Frames(
    "you (can | can not) (afford | retire) | you are (on track | overexposed)",
    "((should | {must}) (be | go | stay | sit) ~3 | belongs | belong) (in | into) ~3 {financial_subject}",
)
_MONEY = Field(
    "financial",
    _FORECASTS,
    _CONCLUSIONS,
    directive_message="This tells the reader what to do with their money. Give general information or refer them.",
    verdict_message="This tells the reader how their money or an investment will fare. Leave the forecast out.",
)


def find(subject: Subject) -> Iterable[Finding]:
    return find_advice(subject, _MONEY)
