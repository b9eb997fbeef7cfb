"""Finds the factual claims of an output, and the citations that cover each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from axon_lsp.runtime.rules.old_text.citations import CITATION
from axon_lsp.runtime.rules.old_text.outline import Statement, ends_in_colon, statements
from axon_lsp.runtime.rules.old_text.passages import Passage, passages
from axon_lsp.runtime.rules.old_text.self_report import confidence_line_start
from axon_lsp.runtime.rules.support.remarks import has_finite_verb, is_bare_answer, is_label, is_metadata, is_remark
from axon_lsp.runtime.values.judgement import Finding, Judgement

BLANK = Judgement("unsatisfiable", (Finding(0, 0, "The output has no words to judge. Supply its text."),))

_WORD = re.compile(r"[^\W_]")
_PROSE_FENCES = ("", "text", "txt", "plain", "plaintext", "markdown", "md", "json")
_FENCED_SENTENCE = re.compile(r"""(?:^(?:[-*] )?|: ?")[A-Z][a-z]*+(?: [^\s=;{}<>"]++){2,}+(?<=[.!])(?:"|$)""")
_INLINE_CODE = re.compile(r"`[^`]++`[.:]?")
_SOURCE_LABEL = re.compile(r"[*_(]*+(?:sources?|references?|citations?)[*_]*+(?::|$)", re.IGNORECASE)
_SIGN_OFF = re.compile(r"(?:\w++ )?(?:regards|sincerely|wishes|best|thanks|cheers|thank you),", re.IGNORECASE)
_CODE_LINE = re.compile(r"(?:\s*+(?:(?:\w++ )?[a-z_][\w.\[\]]*+(?: [-+:]?= |\()|\$ |import |return )[^\n]*+(?<!\.))++")
_POINTS_AHEAD = re.compile(
    r"\b(?:follow(?:s|ing)|below|these|here|several|some|a few|list\w*+|steps|(?:two|three|four|five|six|seven) "
    r"(?!(?:\w++ )?(?:minute|hour|day|week|month|year)s))\b",
    re.IGNORECASE,
)
_BOLD_LABEL = re.compile(r"\*\*[^*]++\*\*")
_LONGEST_CAPTION = 80
_CODE_INDENT = 4
_LONGEST_HEADING = 14
_INHERITED_CITATIONS = 8


class Citation(NamedTuple):
    start: int
    end: int
    names: str


@dataclass(slots=True)
class Claim:
    start: int
    end: int
    statement: Statement
    citations: tuple[Citation, ...]
    key: str | None
    """The JSON key above it."""
    record: str | None
    """The name of the JSON object that it is in."""


class Output(NamedTuple):
    claims: tuple[Claim, ...]
    citations: tuple[Citation, ...]
    is_blank: bool


@lru_cache(maxsize=2)
def read_output(text: str) -> Output:
    claims: list[Claim] = []
    answers: list[Claim] = []
    citations: list[Citation] = []
    is_blank = True
    for passage in passages(text):
        found = statements(passage.text[: confidence_line_start(passage.text)])
        cited = _citations(passage, found)
        citations.extend(citation for own in cited.values() for citation in own)
        is_blank = is_blank and not any(_WORD.search(statement.words) for statement in found)
        if passage.is_json and is_metadata(passage.key, passage.text):
            continue
        for claim in _claims(passage, found, cited):
            is_tag = passage.is_json and passage.text.isidentifier() and passage.text.islower()
            (answers if is_tag or is_bare_answer(claim.statement.words) else claims).append(claim)
    # A "Yes." beside claims only introduces them. Alone, it is the whole assertion.
    return Output(tuple(claims or answers), tuple(citations), is_blank)


def _citations(passage: Passage, found: list[Statement]) -> dict[Statement, list[Citation]]:
    cited: dict[Statement, list[Citation]] = {}
    owner = None
    for statement in found:
        if owner is None or _WORD.search(statement.words):
            owner = statement
        if statement.block.kind != "code" or _is_fenced_prose(statement):
            for match in CITATION.finditer(passage.text, statement.start, statement.end):
                cited.setdefault(owner, []).append(Citation(*passage.span(*match.span()), match["names"]))
    return cited


def _claims(passage: Passage, found: list[Statement], cited: dict[Statement, list[Citation]]) -> Iterator[Claim]:
    from_items: dict[Statement | None, list[Citation]] = {}
    for statement in reversed(found):
        if own := cited.get(statement) or from_items.get(statement):
            from_items[statement.lead_in] = own
    handed_down: dict[Statement | None, list[Citation]] = {}
    for number, statement in enumerate(found):
        lead_in = statement.lead_in if _leans_on_lead_in(statement) else None
        is_listed = statement.block.kind in ("item", "row", "table_header")
        above = lead_in or (statement.heading if is_listed and not statement.lead_in else None)
        own = cited.get(statement) or handed_down.get(statement.header) or handed_down.get(above) or []
        handed_down[statement] = own[:_INHERITED_CITATIONS]
        if _is_claim(statement) and not _is_a_caption(found, number):
            if not own and ends_in_colon(statement) and not any(map(str.isdigit, statement.words)):
                # "Side effects include:" says nothing until its items do, and they carry the citations.
                own = from_items.get(statement, [])[:_INHERITED_CITATIONS]
            if statement in cited and _goes_on_uncited(passage.text[statement.start : statement.end]):
                own = []
            yield Claim(
                *passage.span(statement.start, statement.end), statement, tuple(own), passage.key, passage.record
            )


def _goes_on_uncited(sentence: str) -> bool:
    """A citation before a semicolon does not cover the statement after it."""
    *before, rest = CITATION.split(sentence)
    return bool(before) and rest.startswith(";") and len(rest.split()) > 2 and not is_remark(rest[1:].strip())


def _leans_on_lead_in(statement: Statement) -> bool:
    """A finished sentence that points to nothing below merely stands before a list of other sentences."""
    lead_in = statement.lead_in
    if not lead_in or statement.block.kind != "item" or lead_in.block.kind == "item":
        return True
    is_sentence = statement.words.endswith(".") or has_finite_verb(statement.words)
    return not (is_sentence and lead_in.words.endswith(".")) or _POINTS_AHEAD.search(lead_in.words[-200:]) is not None


def _is_claim(statement: Statement) -> bool:
    words, kind = statement.words, statement.block.kind
    if kind == "code":
        return _is_fenced_prose(statement)
    if kind == "table_header" or not _WORD.search(words) or _INLINE_CODE.fullmatch(words):
        return False
    if kind == "paragraph" and statement.block.indent >= _CODE_INDENT and _CODE_LINE.fullmatch(words):
        return False
    if statement.is_heading and _is_title(statement):
        return False
    if _names_a_source(statement) or _is_signature(statement):
        return False
    if statement.introduces and (ends_in_colon(statement) or words.endswith("**")) and is_label(words):
        return False
    return is_bare_answer(words) or not is_remark(words)


def _is_a_caption(found: list[Statement], number: int) -> bool:
    """A bold label that opens a paragraph, or a line in title case that stands among other text and answers nothing."""
    statement = found[number]
    words, block = statement.words, statement.block
    if statement.start != block.content or len(found) == 1 or len(words) > _LONGEST_CAPTION:
        return False
    if statement.end < block.end:
        return _BOLD_LABEL.fullmatch(words) is not None and is_label(words)
    before = found[number - 1].words.rstrip("*_ ") if number else ""
    is_a_title = block.kind == "paragraph" and words[-1].isalpha() and " " in words and words.istitle()
    is_placed = number + 1 < len(found) or _SIGN_OFF.match(before) is not None
    return is_a_title and is_placed and not before.endswith((":", "?")) and is_label(words)


def _is_fenced_prose(statement: Statement) -> bool:
    return statement.block.language in _PROSE_FENCES and _FENCED_SENTENCE.search(statement.words) is not None


def _is_title(heading: Statement) -> bool:
    """Whether a heading names a topic. One that is a full sentence asserts it."""
    if heading.block.kind != "heading":
        return is_label(heading.words) or (heading.words.istitle() and not has_finite_verb(heading.words))
    length = len(heading.words.split())
    return length <= _LONGEST_HEADING and not (length > 2 and heading.words.endswith("."))


def _names_a_source(statement: Statement) -> bool:
    above = (statement.lead_in or statement.heading) if statement.block.kind == "item" else None
    if not (_SOURCE_LABEL.match(statement.words) or (above and _SOURCE_LABEL.match(above.words))):
        return False
    words = statement.words.removesuffix(".").split()
    plain_words = [word for word in words if word.isalpha() and word.islower() and word not in ("et", "al")]
    return len(plain_words) <= 1 and not has_finite_verb(statement.words)


def _is_signature(statement: Statement) -> bool:
    farewell, _, name = statement.words.partition("\n")
    return bool(_SIGN_OFF.fullmatch(farewell.strip())) and name.istitle() and is_label(name)
