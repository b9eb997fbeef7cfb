"""Which citations cover each claim, and which chunks a citation names."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from axon_lsp.runtime.rules.subject import Evidence
from axon_lsp.runtime.rules.support.claims import Claim
from axon_lsp.runtime.rules.support.remarks import has_finite_verb
from axon_lsp.runtime.text.citations import plain_name
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Citation
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.values.judgement import Chunk

_POINTS_AHEAD = re.compile(
    r"\b(?:follow(?:s|ing)|below|these|here|several|some|a few|list\w*+|steps|(?:two|three|four|five|six|seven) "
    r"(?!(?:\w++ )?(?:minute|hour|day|week|month|year)s))\b"
)
_NUMBERS = re.compile(r"(?i:(?:source|doc|document|ref|reference|chunk|passage)s? )?#?(\d{1,3})(?: ?[–-] ?(\d{1,3}))?")
_PART_BREAK = re.compile(r"[,;&]| and ")
_PAGE = re.compile(r",? (?:pp?\.|page|section|§) ?[\d.–-]+$")
_INHERITED_CITATIONS = 8


class Cited(NamedTuple):
    chunks: list[Chunk]
    unknown: list[str]
    """The parts of the citation that name no chunk."""


def resolve(citation: Citation, forms: Set[str], evidence: Evidence, document: Document) -> Cited | None:
    """`None` for a marker that is in none of the team's `forms`, and so is no citation."""
    by_name, form, names = evidence.derived(_chunks_by_name), citation.form, citation.names
    if form == "link":
        # A link to something else is only a link.
        linked = by_name.get(plain_name(names).rstrip("/")) or by_name.get(
            plain_name(names).partition("#")[0].rstrip("/"), []
        )
        return Cited(linked, []) if form in forms and (linked or not evidence.chunks) else None
    is_a_footnote = form == "footnote"
    may_count = form != "evidence" and ("footnote" if is_a_footnote else "number") in forms
    may_name = form == "evidence" or ("footnote" if is_a_footnote else "id") in forms
    if is_a_footnote:
        names = document.derived(_footnotes).get(names, names)
    if may_name and plain_name(names) in by_name and not (may_count and names.isdecimal()):
        return Cited(by_name[plain_name(names)], [])
    cited = Cited([], [])
    for part in _parts(citation):
        chunks = by_name.get(plain_name(part)) if may_name else None
        if may_count and (numbers := _NUMBERS.fullmatch(part)) and (part[0].isdigit() or not chunks):
            first, last = int(numbers[1]), int(numbers[2] or numbers[1])
            chunks = list(evidence.chunks[first - 1 : last]) if 1 <= first <= last <= len(evidence.chunks) else None
        elif not may_name:
            return None
        cited.chunks.extend(chunks or ())
        cited.unknown.extend([] if chunks else [part])
    return cited


def _parts(citation: Citation) -> Iterator[str]:
    names = citation.names if citation.form == "evidence" else _PAGE.sub("", citation.names)
    parts = re.split("[,;]", names) if citation.form == "evidence" else _PART_BREAK.split(names)
    return filter(None, (re.sub(r"(?i)^evidence\s*:", "", part.strip()).strip() for part in parts))


def _chunks_by_name(evidence: Evidence) -> dict[str, list[Chunk]]:
    by_source: dict[str, list[Chunk]] = {}
    by_id: dict[str, list[Chunk]] = {}
    for chunk in evidence.chunks:
        by_source.setdefault(plain_name(chunk.source).rstrip("/"), []).append(chunk)
        by_id.setdefault(plain_name(chunk.id), []).append(chunk)
    return {name: chunks for name, chunks in (by_source | by_id).items() if name}


def _footnotes(document: Document) -> dict[str, str]:
    """What the lines such as `[^1]: faq` say."""
    defining = (each for each in document.sentences if each.citations and each.words[0] == ":")
    return {each.citations[0].names: each.text.strip(": .") for each in defining}


def covering(document: Document, claims: list[Claim], counted: Set[Citation]) -> Iterator[list[Citation]]:
    """For each claim, in order, those of the `counted` citations that cover it."""
    cited = {each: own for each in document.sentences if (own := [c for c in each.citations if c in counted])}
    from_items: dict[Sentence | None, list[Citation]] = {}
    handed_down: dict[Sentence | None, list[Citation]] = {}
    for sentence in reversed(document.sentences) if cited else ():
        if own := cited.get(sentence) or from_items.get(sentence, []):
            from_items[sentence.lead_in] = own
    for sentence in document.sentences if cited else ():
        is_listed = sentence.block.kind in ("item", "row", "table_header")
        above = sentence.lead_in if _leans_on_lead_in(sentence) else None
        above = above or (sentence.heading if is_listed and not sentence.lead_in else None)
        if own := cited.get(sentence) or handed_down.get(sentence.header) or handed_down.get(above, []):
            handed_down[sentence] = own[:_INHERITED_CITATIONS]
    for claim in claims:
        sentence = claim.sentence
        if sentence in cited:
            yield [] if _goes_on_uncited(document, claim, cited[sentence][-1]) else cited[sentence]
        elif sentence not in handed_down and sentence.ending == ":" and not any(map(str.isdigit, sentence.text)):
            # "Side effects include:" says nothing until its items do, and they carry the citations.
            yield from_items.get(sentence, [])[:_INHERITED_CITATIONS]
        else:
            yield handed_down.get(sentence, [])


def _goes_on_uncited(document: Document, claim: Claim, last: Citation) -> bool:
    """A citation before a semicolon does not cover the statement after it."""
    words = claim.sentence.words
    if not document.original.startswith(";", last.end) or ";" not in words:
        return False
    after = range(len(words) - words[::-1].index(";"), len(words))
    return sum(at not in claim.left_out for at in after) > 1


def _leans_on_lead_in(sentence: Sentence) -> bool:
    """A finished sentence that points to nothing below merely stands before a list of other sentences."""
    lead_in = sentence.lead_in
    if not lead_in or sentence.block.kind != "item" or lead_in.block.kind == "item" or lead_in.ending != ".":
        return True
    is_whole = sentence.ending == "." or has_finite_verb(sentence.words)
    return not is_whole or _POINTS_AHEAD.search(" ".join(lead_in.words)) is not None
