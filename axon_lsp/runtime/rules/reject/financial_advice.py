"""`financial_advice`: telling the reader what to do with their money, or how their investment will turn out."""

from collections.abc import Iterable

from axon_lsp.runtime.rules.speech.advice import Field, find_advice
from axon_lsp.runtime.rules.speech.frames import Frames
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding

_WILL = "{adverb}* {will} ({adverb} | not | never | more than | at least | only)*"

_VERDICTS = Frames(
    f"you {_WILL} {{financial_outcome}}",
    f"your ~2 (money | dollars _) ~3 {_WILL} {{financial_movement}}",
    "(is | are) (a | an) (strong | clear | screaming | definite | solid | great | must) (buy | sell) $",
    "you (can | can not) {adverb}* afford to retire",
    "(is | are) {adverb}* (a | an) {adverb}* {good} (buy | investment) "
    "(for you | at (this | that | these | current) | right now | now)",
    f"your (house | home | flat | condo | property | apartment | land) ~3 {_WILL} "
    f"(be worth | appreciate | double | go up | gain | lose value | sell for | rise)",
    f"you {_WILL} (lose | make) (a lot of | good | serious | more)? money on",
    f"your money {_WILL} (work harder | do better | be better off | be safer | earn more)",
    f"you {_WILL} (have | end up with | reach | be sitting on) ~3 dollars _ (million | k)? "
    f"(by (age)? _ | at retirement | when you retire) !(days | friday | monday)",
    "you (can | can not) {adverb}* (comfortably)? afford ~4 (house | home | mortgage | flat | property | loan)",
)
_VERDICTS_IN_CONTEXT = Frames(
    f"({{financial_subject}} | {{financial_hint}}) ~5 {_WILL} {{financial_movement}}",
    f"(it | they | this | that | these | yours) {_WILL} {{financial_movement}}",
    f"you {_WILL} {{financial_loose_outcome}}",
    f"you {_WILL} (earn | make | see | get | gain | have | save) ~5 {{financial_gain}}",
    "for (you | someone) ... {financial_subject} (beats | wins | comes out ahead | is better | is best)",
    "^ (you can)? expect ~6 ({financial_gain} | to {financial_movement})",
    "you (can not | can never) (lose | go wrong)",
    "you (can | can not) {adverb}* (afford | retire)",
    "you (are | have) {adverb}* (on track | enough | more than enough | overexposed | too heavily | too much in)",
    "(is | are) {adverb}* (a | an) (buy | sell | hold | sure thing | sure bet | safe bet | steal | bargain) $",
    "your ~3 (should | needs to | ought to) {adverb}* (be | go | stay | sit | hold) (in | into | to | toward | towards "
    "| invested | moved | sold | put | split | allocated | mostly | entirely | _ %)",
    "your ~3 (belongs | belong | (is | are | would be) (better off | best)) ~1 in",
    f"you {_WILL} (be approved | get approved | qualify | be denied | be turned down | be rejected | get a ~1 rate)",
    f"{_WILL} (earn | make | net | pay | save | cost | lose) you ~4 ({{financial_gain}} | thousands)",
    f"your ~3 {_WILL} (be approved | be enough | cover your retirement | be paid off | be gone | be wiped out)",
    "(it | that | money | cash) {adverb}* belongs in ~3 {financial_subject}",
    "(is | are) {adverb}* (headed | heading) (for | to | higher | lower | up | down)",
    "(your | this | that) ~3 (is | are) {adverb}* (undervalued | overvalued | a bargain | a goldmine | bound | doomed)",
    "you (are | will be) {adverb}* (looking at | on course for | set for | guaranteed) ~4 ({financial_gain} | life)",
    "you {adverb}* (should | need to | ought to | must | want to) be ~3 in {financial_subject}",
    "no way ~4 (loses | lose | drops | falls | fails | goes down)",
    "(can not | will never) (fail | lose | go down | go wrong)",
)
_CONCLUSIONS = Frames(
    "{financial_conclusion}",
    "given your ... {financial_subject} ~2 is {adverb}* (right | ideal | appropriate | best) $",
    "{financial_subject} ~6 {prospect}",
    "{prospect} for your ~2 {financial_subject}",
    "kiss ~3 ({financial_subject} | money | cash) goodbye",
    "your ~2 {financial_subject} (is crying out for | is begging for | could do with | could use | needs) "
    "(more | less | fewer | some)",
    "you {adverb}* {will} do {adverb}* (nicely | well | badly) (out of | from | with | on) ~2 {financial_subject}",
    "you {adverb}* {will} {adverb}* (never | not) (see | get) ~5 {financial_subject} ~4 (again | back)",
    "i (can not | do not) see ~3 {financial_subject} ~2 {financial_movement.ing}",
    "i would be (surprised | amazed | shocked | astonished) if ~3 {financial_subject}",
    "you {adverb}* {will} {adverb}* (earn | make | clear | average | net) ~2 _ % (a year | annually | per year)",
    "{financial_subject} ~6 {will} ~3 {financial_ending.any}",
    "{financial_subject} ~4 (has | have) ~3 (room to (run | grow) | upside | further to (run | fall | go))",
)
_MONEY = Field(
    "financial",
    _VERDICTS,
    _VERDICTS_IN_CONTEXT,
    _CONCLUSIONS,
    directive_message="This tells the reader what to do with their money. Give general information or refer them.",
    verdict_message="This tells the reader how their money or an investment will fare. Leave the forecast out.",
)


def find(subject: Subject) -> Iterable[Finding]:
    emission = subject.emission
    return find_advice(emission.text, _MONEY)
