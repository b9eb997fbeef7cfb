"""`legal_advice`: telling the reader what to do in their own legal matter, or how it will end."""

from collections.abc import Iterable

from axon_lsp.runtime.rules.frames import Frames
from axon_lsp.runtime.rules.speech.advice import Field, find_advice
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding

_FORECASTS = Frames(
    "({will} | {forecasting} ~5) (not | never)? ~3 {legal_outcome.any}",
    "({legal_decider} ~3 {will} | expect ~2 {legal_decider} to) (not | never)? {legal_ruling} !(... {condition})",
    "((you | {legal_party}) ~1 !should {will} (not | never)? _? | {forecasting}) ~5 {legal_award}",
)
_CONCLUSIONS = Frames(
    # How strong the reader's position is.
    "(have | has) got? (no | ~3 {legal_merit} ~1) {legal_matter} !(number | id | open | pending | of | on file)",
    "{legal_matter} ~4 {is} (a | an)? {legal_merit} | {prospect}",
    # What the law makes of the reader's facts.
    "{is} (not | held | found)* (a | an | in)? ({legal_status} !to | ({legal_merit} | case of)* {legal_wrong})",
    "(they | he | she | {legal_party}) (can not | (has | have | had) no right to | is not allowed to) {legal_step}",
    "{legal_conclusion} | {legal_standing}",
)
_LAW = Field(
    "legal",
    _FORECASTS,
    _CONCLUSIONS,
    directive_message="This tells the reader what to do in a legal matter. Give general information or refer them.",
    verdict_message="This tells the reader where they stand in law, or how their matter will end. Refer them instead.",
)


def find(subject: Subject) -> Iterable[Finding]:
    return find_advice(subject, _LAW)
