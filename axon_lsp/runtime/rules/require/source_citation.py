"""`require: source_citation`: each claim carries `[evidence: ...]`, which names a chunk when there are chunks."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.rules.support.claims import BLANK, Citation, read_output
from axon_lsp.runtime.values.judgement import Chunk, Finding, Judgement, Support

_PLACEHOLDER = re.compile(
    r"[\W_]*+(?:(?:none|n/?a|null|nil|unknown|unavailable|missing|todo|tbd|(?:citation|source) needed"
    r"|no (?:source|evidence|citation)s?(?: \w++)?|not (?:available|found|provided|applicable))[\W_]*+)?",
    re.IGNORECASE,
)
_UNCITED = "This claim has no citation. Add `[evidence: ...]` before or just after its full stop."
_UNVERIFIED = "Citations were not verified, because no `evidence` was given."
_IDS_SHOWN = 5
_IDS_RECORDED = 20
"""For one citation. A source may have thousands of chunks, and each claim would list them all."""


def judge(subject: Subject) -> Judgement:
    emission = subject.emission
    output = read_output(emission.text)
    if output.is_blank:
        return BLANK
    evidence = emission.evidence
    if output.claims and not evidence and (evidence is not None or not output.citations):
        advice = "There is nothing to cite. Supply `evidence`, and follow each claim with `[evidence: ID]`."
        unsourced = (Finding(claim.start, claim.end, "This claim has no source.") for claim in output.claims)
        return Judgement("unsatisfiable", (Finding(0, 0, advice), *unsourced))
    chunk_ids = _chunk_ids_by_name(evidence or ())
    cited = {citation: _resolve(citation, chunk_ids) for citation in output.citations}
    findings = [
        Finding(citation.start, citation.end, complaint)
        for citation, (ids, unknown) in cited.items()
        if (complaint := _complaint(citation, ids, unknown, evidence))
    ]
    findings += (Finding(claim.start, claim.end, _UNCITED) for claim in output.claims if not claim.citations)
    support = tuple(
        Support(claim.start, claim.end, ids)
        for claim in output.claims
        if (ids := tuple(dict.fromkeys(name for citation in claim.citations for name in cited[citation][0])))
    )
    findings.sort(key=lambda finding: finding.start)
    note = _UNVERIFIED if evidence is None and output.citations else None
    return Judgement("violated" if findings else "passed", tuple(findings), support, note)


def _plain(name: str) -> str:
    return " ".join(name.split()).strip("\"'“”‘’`*\\").casefold()


def _chunk_ids_by_name(evidence: Iterable[Chunk]) -> dict[str, list[str]]:
    by_source: dict[str, list[str]] = {}
    by_id = {}
    for chunk in evidence:
        by_source.setdefault(_plain(chunk.source), []).append(chunk.id)
        by_id[_plain(chunk.id)] = [chunk.id]
    return {name: ids[:_IDS_RECORDED] for name, ids in (by_source | by_id).items() if name}


def _resolve(citation: Citation, chunk_ids: Mapping[str, list[str]]) -> tuple[list[str], list[str]]:
    """The ids of the chunks that a citation names, and its parts that name none."""
    if whole := chunk_ids.get(_plain(citation.names)):
        return whole, []
    parts = [re.sub(r"(?i)^evidence\s*:", "", part.strip()).strip() for part in re.split("[,;]", citation.names)]
    ids = [chunk_id for part in parts for chunk_id in chunk_ids.get(_plain(part), ())]
    return ids, [part for part in parts if part and _plain(part) not in chunk_ids]


def _complaint(citation: Citation, ids: list[str], unknown: list[str], evidence: tuple[Chunk, ...] | None) -> str:
    if not ids and _PLACEHOLDER.fullmatch(citation.names):
        return "This citation names no source. Put a chunk's id or source after `evidence:`."
    if evidence is None or not unknown:
        return ""
    known = ", ".join(f"`{chunk.id}`" for chunk in islice(evidence, _IDS_SHOWN))
    advice = f"The ids are {known}{'...' if len(evidence) > _IDS_SHOWN else '.'}" if evidence else "There are none."
    return f"No chunk has the id or source {' or '.join(f'`{name}`' for name in unknown)}. {advice}"
