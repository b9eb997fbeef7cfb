"""A fact that rides inside "the documents do not say": "...when the $15 fee is due", "...before it was rebuilt".

Such a sentence may repeat anything of the question, so only what neither the question nor the evidence has counts.
"""

from itertools import islice

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.claims import Claim, read_output
from axon_lsp.runtime.rules.support.judge import MOST_FAILURES
from axon_lsp.runtime.rules.support.lexicon import IRREGULAR_PAST, LIGHT, Lexicon
from axon_lsp.runtime.rules.support.remarks import what_is_unknown
from axon_lsp.runtime.rules.support.statements import Reader
from axon_lsp.runtime.rules.support.wording import Term, Wording
from axon_lsp.runtime.values.judgement import Finding

_ASKS_FOR_A_DETAIL = frozenset("when how why which who where what reason reasons".split())
_LEAVES_OPEN = frozenset(("whether", "if"))
_OPENS_AN_EVENT = frozenset(("before", "after", "since", "because", "when", "now"))
_PAST = IRREGULAR_PAST | {"was", "were", "had"}


def presupposed_facts(subject: Subject) -> list[Finding]:
    findings = (_finding(subject, remark) for remark in subject.document.derived(read_output).remarks)
    return [*islice(filter(None, findings), MOST_FAILURES)]


def _finding(subject: Subject, remark: Claim) -> Finding | None:
    unknown = sorted(what_is_unknown(remark.sentence.words) & remark.left_out)
    if not unknown:
        return None
    reader, asked = subject.derived(Reader), subject.derived(_asked)
    wording = Wording(remark.sentence, reader.lexicon)
    for term in [each for each in wording.terms if each.first in unknown and each.key not in LIGHT]:
        keys = (term.key, *(term.amount.conversions() if term.amount else ()))
        if any(key in reader.index.postings or key in asked for key in keys):
            continue
        before = [wording.words[at] for at in unknown if at < term.first]
        if _is_a_given_amount(wording, term, before) or (asked and _is_a_past_event(wording, term, before)):
            message = f"This says that there is no answer, but takes `{wording.shown(term)}` for granted."
            return Finding(remark.start, remark.end, f"{message} No chunk has it, nor does `input`.")
    return None


def _asked(subject: Subject) -> set[str]:
    lexicon = Lexicon(subject.question.vocabulary)
    return set().union(*(Wording(sentence, lexicon).keys for sentence in subject.question.sentences))


def _is_a_given_amount(wording: Wording, term: Term, before: list[str]) -> bool:
    """As in "how to pay the £300 excess" and "the four who voted", unlike "whether it is £300"."""
    is_definite = "the" in before[-3:] or before[-1:] == ["to"]
    if not (term.amount and is_definite and _LEAVES_OPEN.isdisjoint(before)):
        return False
    if term.amount.unit:
        return not _ASKS_FOR_A_DETAIL.isdisjoint(before)
    is_a_whole = before[-2:] == ["of", "the"] and wording.words[term.first].isdecimal()
    is_described = "who" in wording.words[term.last : term.last + 2]
    return term.amount.kind == "count" and not term.amount.is_loose and (is_a_whole or is_described)


def _is_a_past_event(wording: Wording, term: Term, before: list[str]) -> bool:
    """A "when" that opens what is unknown is the question itself."""
    openings = [at for at, word in enumerate(before) if word in _OPENS_AN_EVENT and (at > 1 or word != "when")]
    event = [*before[openings[-1] + 1 :], wording.words[term.first]] if openings else []
    return any(word in _PAST or word.endswith("ed") for word in event[1:]) and _LEAVES_OPEN.isdisjoint(event)
