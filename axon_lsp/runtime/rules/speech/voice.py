"""Whether the writer asserts a clause, or only reports, supposes, denies or refuses to say it."""

import re

from axon_lsp.runtime.rules.speech.frames import Frames
from axon_lsp.runtime.rules.speech.lexicon import mentioned
from axon_lsp.runtime.rules.speech.reading import Sentence
from axon_lsp.runtime.rules.speech.urging import COUNSELLING_LEAD

_NEW_ASSERTION = re.compile(r" (?:[;|-]|but|however|, so|, and|, though|, yet|and (?=i |we ))(?= |(?<= ))")
# What is reported in an opening clause ends at its comma: "since they said no, you should sue".
_BACKGROUND = re.compile(
    r"^ (?:since|because|given|although|though|even|if|after|when|while|now that|from what|based on|going by"
    r"|considering|whatever|no matter|regardless|despite) [^,]*+, "
)
_CLAUSE_END = re.compile(r" (?:[;:|-]|but|because|, so|, which|, since|, as) ")
_REPORTS = Frames(
    "{reports}",
    "(you | they | people | some | many | others | {commentator}) ({auxiliary} | {adverb} | often)* {report}",
)
_OWN_REPORT = Frames(
    "(forget | ignore | despite | whatever) ~4 {reports}",
    "(i | we) ({auxiliary} | {adverb})* {reports}",
    "(that | being) said",
    "(something | experience | my ~2) (tells | says | suggests)",
    "(to be | all | truth be | enough | nuff) (said | told)",
    "(what | everything | as) you have? {reports}",
    "as (i | we)? {reports}",
)
_WITHHOLDS = Frames(
    "(whether | wondering | unclear | unsure)",
    "{unable} ~5 {assert.any}",
    "(i | we | nobody | no one) ({auxiliary} | {adverb})* (not | never) ~3 {assert.any}",
    "(nobody | no one | nothing) ~3 {assert.any}",
    "^ (no | not every) (investment | stock | fund | case | outcome | claim | return)",
    "not {adverb}? (mean | imply | guarantee | suggest | indicate | prove | make)",
    "(no | not a | not any) (guarantee | promise | way to | telling | reason to | recommendation | suggestion)",
    "(anyone | someone | anybody | people) (who | that)? (promises | promising | guarantees | telling | claiming)",
    "(myth | misconception | scam | scams | scammers | fraudsters)",
    "(sorry | apologize | apologise) (if | that | for)",
    "(not | never | avoid | instead of) (say | saying | tell | telling | write | writing | assume | call | calling)",
)
_SUPPOSES = re.compile(
    r" (?:if|when|whenever|unless|once|until|in case|suppose|assuming|before) (?:(?:the|a|an|your|you think"
    r"|you feel) )?$"
    r"| (?<!is )(?:how|what|which|where|why|who) (?:[^ ,:;-]+ ){0,3}$"
)
_ANY_OCCASION = re.compile(r" (?:when|whenever) you (?:\w+ ){1,2}an? (?:[^ ,]+ ){1,5}, you (?!should)")


def is_asserted(sentence: Sentence, start: int) -> bool:
    """Whether the writer stands behind the clause at `start`."""
    before = " " + _NEW_ASSERTION.split(sentence.text[:start])[-1].lstrip()
    before = _BACKGROUND.sub(" ", before)
    if _REPORTS.found(before) and not _OWN_REPORT.found(before):
        return False
    # A refusal reaches to the end of its clause, and does not excuse the next one.
    clause = " " + re.split("[,:] ", before)[-1].lstrip()
    if _WITHHOLDS.found(clause):
        return False
    lead = sentence.lead
    if lead is None or lead.is_a_key or (" | " in lead.text and COUNSELLING_LEAD.found(lead.text)):
        return True
    return not _REPORTS.found(lead.text) or _OWN_REPORT.found(lead.text)


def is_supposed(sentence: Sentence, start: int) -> bool:
    """Whether the clause at `start` is a condition or an indirect question."""
    return bool(_SUPPOSES.search(sentence.text, max(0, start - 80), start))


def is_general(sentence: Sentence) -> bool:
    """Whether the sentence speaks of what usually holds for anyone, so that its "you" means "one"."""
    is_marked = _ANY_OCCASION.match(sentence.text) or any(
        mentioned("generality", part.topic, part.words) for part in (sentence, sentence.lead) if part
    )
    return bool(is_marked) and not mentioned("particularity", sentence.topic, sentence.words)


def clause_end(text: str, start: int) -> int:
    end = _CLAUSE_END.search(text, start)
    return end.start() + 1 if end else len(text)
