"""A fact that rides inside "the documents do not say": "...when the $15 fee is due", "...before it was rebuilt".

Such a sentence may repeat anything of the question, so only what neither the question nor the evidence has counts.
"""

from collections.abc import Iterator, Set

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.claims import Claim, read_output
from axon_lsp.runtime.rules.support.index import index_of
from axon_lsp.runtime.rules.support.lexicon import LIGHT, Lexicon, word_set
from axon_lsp.runtime.rules.support.remarks import what_is_unknown
from axon_lsp.runtime.rules.support.wording import Term, Wording
from axon_lsp.runtime.values.judgement import Finding

_ASKS_FOR_A_DETAIL = frozenset("when how why which who where what reason reasons".split())
_LEAVES_OPEN = frozenset(("whether", "if"))
_OPENS_AN_EVENT = frozenset(("before", "after", "since", "because", "when", "now"))
_PAST = word_set("irregular_past") | word_set("irregular_participles") | {"was", "were", "had"}


def presupposed_facts(subject: Subject) -> Iterator[Finding]:
    remarks = subject.document.derived(read_output).remarks
    for remark, unknown in [(each, tokens) for each in remarks if (tokens := _unknown_tokens(each))]:
        lexicon, known = subject.derived(_lexicon), subject.evidence.derived(index_of).postings
        wording, asked = Wording(remark.sentence, lexicon), subject.derived(_asked)
        for term in wording.terms:
            keys = (term.key, *(term.amount.conversions() if term.amount else ()))
            if (
                term.first in unknown
                and term.key not in LIGHT
                and not any(key in known or key in asked for key in keys)
            ):
                before = [wording.words[at] for at in sorted(unknown) if at < term.first]
                if _is_a_given_amount(wording, term, before) or (asked and _is_a_past_event(wording, term, before)):
                    message = f"This says that there is no answer, but takes `{wording.shown(term)}` for granted."
                    yield Finding(remark.start, remark.end, f"{message} No chunk has it, nor does `input`.")
                    break


def _unknown_tokens(remark: Claim) -> Set[int]:
    return what_is_unknown(remark.sentence.words) & remark.left_out


def _lexicon(subject: Subject) -> Lexicon:
    return Lexicon(subject.document.vocabulary)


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
