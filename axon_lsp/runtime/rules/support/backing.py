"""The verdict on each claim, for `evidence_backed` and `cross_referenced`."""

from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.alignment import Conflict
from axon_lsp.runtime.rules.support.claims import BLANK, Claim, read_output
from axon_lsp.runtime.rules.support.index import index_of
from axon_lsp.runtime.rules.support.judge import MOST_FAILURES, Comparison, comparisons, supported
from axon_lsp.runtime.rules.support.remarks import is_bare_answer
from axon_lsp.runtime.rules.support.unanswered import presupposed_facts
from axon_lsp.runtime.rules.support.vetoes import misplaced_name, number, unknown_name
from axon_lsp.runtime.rules.support.yes_or_no import Settled, asked, says_yes, settled
from axon_lsp.runtime.text.language import foreign_sentences
from axon_lsp.runtime.values.judgement import Chunk, Finding, Judgement, Support, SupportJudge

_UNSUPPORTED = "No chunk supports this claim"
_NO_QUESTION = Judgement(
    "unsatisfiable", (Finding(0, 0, "A bare yes or no says nothing without its question. Supply `input`."),)
)
_CLOSE_COPY = 0.7
_SECOND_SOURCE_SLACK = 0.15
"""How much less of a claim its second source may cover than its first."""


class _Backing(NamedTuple):
    chunks: list[Chunk]
    complaint: str | None = None


def judge_backing(subject: Subject, sources_needed: int) -> Judgement:
    claims, is_blank, yes_or_no, _ = subject.document.derived(read_output)
    if is_blank:
        return BLANK
    findings: list[Finding] = []
    support = []
    if yes_or_no and not subject.support_judge:
        others = (each for each in claims if each is not yes_or_no)
        is_alone = is_bare_answer(yes_or_no.sentence.words) and all(
            is_bare_answer(each.sentence.words) and not each.is_a_flag for each in others
        )
        is_told_by_its_key = yes_or_no.is_a_flag and yes_or_no.number in subject.derived(comparisons)
        if is_alone and not (subject.emission.input or is_told_by_its_key):
            return _NO_QUESTION
        if (is_alone or not is_told_by_its_key) and (question := asked(subject)):
            judgement = _judge_yes_or_no(subject, yes_or_no, settled(question), sources_needed if is_alone else 0)
            if is_alone:
                return judgement
            findings += judgement.findings
    compared = subject.derived(comparisons).values()
    for each, is_supported in zip(compared, supported(compared), strict=True):
        if subject.support_judge and (changed := _changed_detail(subject, each)):
            chunks, complaint = _Backing([], f"{_UNSUPPORTED}. {each.shortfall(conflict=changed)}")
        elif subject.support_judge:
            chunks, complaint = _by_the_host(subject, subject.support_judge, each, sources_needed)
        elif not is_supported:
            credit = " in the source that it names" if each.is_credited else ""
            chunks, complaint = [], f"{_UNSUPPORTED}{credit}. {each.shortfall()}"
        else:
            chunks, complaint = _seconded(subject, each) if sources_needed > 1 else _Backing(_chunks(each))
        if chunks:
            support.append(
                Support(each.claim.start, each.claim.end, tuple(dict.fromkeys(chunk.id for chunk in chunks)))
            )
        if complaint:
            findings.append(Finding(each.claim.start, each.claim.end, complaint))
    last = max(subject.derived(comparisons), default=0)
    if len(findings) >= MOST_FAILURES and (rest := [each for each in claims if each.number > last]):
        message = f"These claims were not checked, since {MOST_FAILURES:,} before them have failed."
        findings.append(Finding(rest[0].start, rest[-1].end, message))
    if not subject.support_judge:
        findings += subject.derived(presupposed_facts)
        findings.sort(key=attrgetter("start"))
    note = None if compared or findings else "The text makes no claim to check."
    return Judgement("violated" if findings else "passed", tuple(findings), tuple(support), note)


def _judge_yes_or_no(subject: Subject, answer: Claim, found: Settled, sources_needed: int) -> Judgement:
    """Beside other claims it needs no source of its own, and fails only if the evidence plainly says otherwise."""
    question, is_yes = found.comparison, says_yes(answer.sentence)
    chunks = [found.denial.place.page.chunk] if found.denial and found.denial.place else _chunks(question)
    complaint = None
    if found.is_true is None and sources_needed:
        complaint = f"No chunk plainly answers the question in `input` with a {'yes' if is_yes else 'no'}."
    elif found.is_true not in (None, is_yes) and (sources_needed or is_yes or found.is_word_for_word):
        complaint = f"The chunk `{chunks[0].id}` answers the question in `input` with a {'no' if is_yes else 'yes'}."
    elif sources_needed > 1:
        second = settled(question.against(subject.evidence.derived(index_of).without(chunks[0].source)))
        complaint = None if second.is_true == is_yes else _only(chunks[0].source)
    if complaint:
        return Judgement("violated", (Finding(answer.start, answer.end, complaint),))
    return Judgement("passed", support=(Support(answer.start, answer.end, tuple(chunk.id for chunk in chunks)),))


def _chunks(comparison: Comparison) -> list[Chunk]:
    return [page.chunk for page in comparison.coverage.pages]


def _seconded(subject: Subject, first: Comparison) -> _Backing:
    """A claim has two sources if it stands without any one of those that it rests on."""
    chunks = _chunks(first)
    for source in dict.fromkeys(chunk.source for chunk in _chunks(first)):
        if only_there := _only_in(source, first):
            return _Backing(_chunks(first), f"{_only(source)} No other has `{only_there}`.")
        second = first.against(subject.evidence.derived(index_of).without(source))
        if (
            second.conflict
            or not second.coverage.pages
            or second.coverage.score < first.coverage.score - _SECOND_SOURCE_SLACK
        ):
            lack = (
                second.shortfall("The nearest other chunk") if second.coverage.pages else "No other shares its words."
            )
            return _Backing(_chunks(first), f"{_only(source)} {lack}")
        chunks += _chunks(second)
    return _Backing(chunks)


def _only_in(source: str, comparison: Comparison) -> str | None:
    """A number of the claim that no other source has, which spares a second comparison."""
    alignment = comparison.alignment
    postings = alignment.index.postings
    for term in alignment.claim.numbers:
        figures = (term.key, *term.amount.conversions()) if term.amount and not term.amount.is_loose else ()
        sources = (place.page.chunk.source for figure in figures for place in postings.get(figure, ()))
        if figures and term.key in postings and all(each == source for each in sources):
            return alignment.claim.shown(term)
    return None


def _only(source: str) -> str:
    return f"Only the source `{source}` supports this claim, and it needs a second."


def _changed_detail(subject: Subject, comparison: Comparison) -> Conflict | None:
    """A number or a name in the place of the evidence's own, in a sentence that is otherwise a close copy.

    Models overlook just these. Anything looser may be the paraphrase, sum or translation that a host's judge is for.
    """
    alignment = comparison.alignment
    if comparison.conflict is None:
        return None
    # Names are told by their capitals, as in English.
    names = () if subject.document.derived(foreign_sentences) else (unknown_name.veto, misplaced_name.veto)
    words = [term for term in alignment.claim.terms if term.kind not in ("number", "name")]
    conflicts = filter(None, (veto(alignment) for veto in (number.veto, *names)))
    return next(
        (
            each
            for each in conflicts
            if each.place and (not words or alignment.share_in(each.place, words) >= _CLOSE_COPY)
        ),
        None,
    )


def _by_the_host(subject: Subject, judge: SupportJudge, comparison: Comparison, sources_needed: int) -> _Backing:
    nearest = [place.page.chunk for place in comparison.alignment.places]

    def approved() -> Iterator[Chunk]:
        sources = set()
        for chunk in dict.fromkeys([*nearest, *subject.evidence.chunks]):
            if chunk.source not in sources and judge(comparison.claim.sentence.text, chunk):
                sources.add(chunk.source)
                yield chunk

    chunks = list(islice(approved(), sources_needed))
    if len(chunks) == sources_needed:
        return _Backing(chunks)
    opening = _only(chunks[0].source) if chunks else f"{_UNSUPPORTED}."
    return _Backing(chunks, f"{opening} The host's judge refused {'the rest' if chunks else 'them all'}.")
