"""`require: source_citation`: each claim carries `[evidence: ...]`, which names a chunk when there are chunks."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, pairwise
from math import inf

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.alignment import Alignment
from axon_lsp.runtime.rules.support.citing import Cited, covering, resolve
from axon_lsp.runtime.rules.support.claims import BLANK, Claim, read_output
from axon_lsp.runtime.rules.support.index import index_of
from axon_lsp.runtime.rules.support.judge import Comparison, comparison_of
from axon_lsp.runtime.text.edits import Citation
from axon_lsp.runtime.values.judgement import Chunk, Finding, Judgement, Support

_PLACEHOLDER = re.compile(
    r"[\W_]*+(?:(?:none|n/?a|null|nil|unknown|unavailable|missing|todo|tbd|(?:citation|source) needed"
    r"|no (?:source|evidence|citation)s?(?: \w++)?|not (?:available|found|provided|applicable))[\W_]*+)?",
    re.IGNORECASE,
)
_SHAPES = {"number": "`[1]`", "id": "`[ID]`", "footnote": "`[^1]`", "link": "a link to its source"}
_UNVERIFIED = "Citations were not verified, because no `evidence` was given."
_PLAINLY_SUPPORTED = 0.8
_SLACK = 0.2
"""How much less of a claim the cited chunks may cover than the best ones do."""
_IDS_SHOWN = 5
_IDS_RECORDED = 20
"""For one claim. A source may have thousands of chunks, and each claim would list them all."""


def judge(subject: Subject) -> Judgement:
    document, evidence, forms = subject.document, subject.emission.evidence, subject.catalog.citation_forms
    claims, is_blank, *_ = document.derived(read_output)
    if is_blank:
        return BLANK
    # A bare JSON number has no room for a citation.
    claims = [claim for claim in claims if claim.sentence.passage.kind != "scalar"]
    cited = dict(_citations(subject))
    shapes = " or ".join(["`[evidence: ID]`", *(shape for form, shape in _SHAPES.items() if form in forms)])
    if claims and not evidence and (evidence is not None or not cited):
        advice = f"There is nothing to cite. Supply `evidence`, and follow each claim with {shapes}."
        unsourced = (Finding(claim.start, claim.end, "This claim has no source.") for claim in claims)
        return Judgement("unsatisfiable", (Finding(0, 0, advice), *unsourced))
    findings = [
        Finding(citation.start, citation.end, complaint)
        for citation, resolved in cited.items()
        if (complaint := _complaint(citation, resolved, evidence))
    ]
    support = []
    uncited = f"This claim has no citation. Add {shapes} before or just after its full stop."
    for claim, citations in zip(claims, covering(document, claims, cited.keys()), strict=True):
        if not citations:
            markers = claim.sentence.citations
            findings.append(Finding(claim.start, claim.end, uncited + _hint(markers) if markers else uncited))
        elif chunks := dict.fromkeys(chunk for citation in citations for chunk in cited[citation].chunks):
            support.append(Support(claim.start, claim.end, tuple(chunk.id for chunk in islice(chunks, _IDS_RECORDED))))
            # A lead-in borrows its items' citations, and says nothing that they must hold.
            if claim.sentence.ending != ":" and (miscited := _miscited(subject, claim, chunks, cited)):
                findings.append(Finding(claim.start, claim.end, miscited))
    findings.sort(key=lambda finding: finding.start)
    note = _UNVERIFIED if evidence is None and cited else None
    return Judgement("violated" if findings else "passed", tuple(findings), tuple(support), note)


def _citations(subject: Subject) -> Iterator[tuple[Citation, Cited]]:
    document = subject.document
    claims = {claim.sentence for claim in document.derived(read_output).claims}
    for sentence in document.sentences:
        for citation in sentence.citations if sentence.block.kind != "code" or sentence in claims else ():
            if cited := resolve(citation, subject.catalog.citation_forms, subject.evidence, document):
                yield citation, cited


def _hint(markers: tuple[Citation, ...]) -> str:
    form = next((marker.form for marker in markers if marker.form not in ("evidence", "link")), None)
    return f' To let its marker count, add "{form}" to `[citations] forms` in axon-lsp.toml.' if form else ""


def _complaint(citation: Citation, cited: Cited, evidence: tuple[Chunk, ...] | None) -> str:
    if not cited.chunks and _PLACEHOLDER.fullmatch(citation.names):
        return "This citation names no source. Put a chunk's id or source after `evidence:`."
    if not evidence or not cited.unknown:
        return "There is no chunk for this citation to name." if evidence is not None and cited.unknown else ""
    unknown = " or ".join(f"`{name}`" for name in cited.unknown)
    if citation.form != "evidence" and cited.unknown[0].isdecimal():
        return f"No chunk has the number {unknown}. They count from 1 to {len(evidence)}."
    known = ", ".join(f"`{chunk.id}`" for chunk in evidence[:_IDS_SHOWN])
    return f"No chunk has the id or source {unknown}. The ids are {known}{'...' if len(evidence) > _IDS_SHOWN else '.'}"


def _miscited(
    subject: Subject, claim: Claim, chunks: Mapping[Chunk, None], cited: Mapping[Citation, Cited]
) -> str | None:
    """Speaks only when another chunk plainly supports the claim. A rewording that none does is not for this rule."""
    if len(chunks) == len(subject.evidence.chunks) and len(claim.sentence.citations) < 2:
        return None
    whole = comparison_of(subject, claim)
    for best, citations in _parts_with_citations(subject, whole):
        own = dict.fromkeys(chunk for each in citations if each in cited for chunk in cited[each].chunks)
        if own and (complaint := _better_source(subject, best, own)):
            return complaint
    return _better_source(subject, whole, chunks)


def _parts_with_citations(subject: Subject, whole: Comparison) -> Iterator[tuple[Comparison, list[Citation]]]:
    """Of a sentence that joins facts and follows each with a citation of its own."""
    sentence = whole.claim.sentence
    parts = [part for part in whole.alignment.statement.parts if part.wording.terms] if sentence.citations[1:] else []
    first_words = (sentence.spans[part.wording.terms[0].first] for part in parts)
    starts = [subject.document.visible.original_span(*span)[0] for span in first_words]
    own = [[each for each in sentence.citations if start < each.start < end] for start, end in pairwise([*starts, inf])]
    if all(own):
        for part, citations in zip(parts, own, strict=True):
            yield Comparison(whole.claim, Alignment(part, whole.alignment.index)), citations


def _better_source(subject: Subject, best: Comparison, chunks: Mapping[Chunk, None]) -> str | None:
    others = [] if best.conflict else [page.chunk for page in best.coverage.pages if page.chunk not in chunks]
    if not others or best.coverage.score < _PLAINLY_SUPPORTED:
        return None
    own = best.against(subject.evidence.derived(index_of).only(chunks.__contains__))
    if not own.conflict and own.coverage.score >= best.coverage.score - _SLACK:
        return None
    return f"This claim cites `{next(iter(chunks)).id}`, but it is `{others[0].id}` that supports it. Cite that chunk."
