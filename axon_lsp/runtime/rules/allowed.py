"""The `[allow]` table of `axon-lsp.toml`, applied to a pattern's findings."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from axon_lsp.language.anchors import entries
from axon_lsp.runtime.rules.identifiers.contacts import plain_email
from axon_lsp.runtime.rules.identifiers.labels import Identifier
from axon_lsp.runtime.rules.identifiers.scan import identifying_values
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.context import words_of
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.wordlists import class_of_each
from axon_lsp.runtime.values.judgement import Finding

_EDGE_PUNCTUATION = " \t\r\n.,;:!?"
_SPELT_OUT = class_of_each("privacy/values", "abbreviations")


def without_allowed(findings: Iterable[Finding], subject: Subject, pattern: str) -> Iterator[Finding]:
    """Drops a finding only when an allowed value covers all of it, so `not.kim@x.com` is not `kim@x.com`."""
    text, allowed = subject.emission.text, [value for value in subject.catalog.allow.get(pattern, ()) if value.strip()]
    spans = [match.span() for value in allowed for match in re.finditer(re.escape(value), text)]
    if allowed and pattern in entries("reject") and entries("reject")[pattern].privacy:
        spans += (subject.document.visible.original_span(*span) for span in _spellings(subject.document, allowed))
    spans.sort()
    furthest_ends = list(accumulate((end for _, end in spans), max))
    for finding in findings:
        end = finding.start + len(text[finding.start : finding.end].rstrip(_EDGE_PUNCTUATION))
        opened = bisect_right(spans, (finding.start + 1,))
        if not (finding.start < finding.end and opened and end <= furthest_ends[opened - 1]):
            yield finding


def _spellings(document: Document, allowed: list[str]) -> Iterator[Span]:
    for value in (Document(value).text.strip() for value in allowed):
        # A name, in any case and spacing.
        words = r"\s+".join(map(re.escape, value.split()))
        yield from (match.span() for match in re.finditer(words, document.text, re.IGNORECASE))
        yield from (found[:2] for found in document.derived(identifying_values) if _is_same(document, found, value))


def _is_same(document: Document, found: Identifier, value: str) -> bool:
    written = document.text[found.start : found.end]
    if found.kind == "email_address":
        address = plain_email(written)
        return value.lower() == address or re.sub(r"^\*?@", "", value.lower()) == address.partition("@")[2]
    if found.kind == "phone_number":
        from phonenumbers import MatchType, is_number_match

        # One of the two may leave out the country.
        numbers = (re.sub(r"\s+", " ", number) for number in (written, value))
        if is_number_match(*numbers) in (MatchType.EXACT_MATCH, MatchType.NSN_MATCH):
            return True
    if found.kind == "street_address":
        # The text may stop short of the town.
        own, listed = (
            [_SPELT_OUT.get(word, word) for word in words_of(each) if word != ","] for each in (written, value)
        )
        return own == listed[: len(own)] or (len(listed) > 2 and listed == own[: len(listed)])
    # The marks in a password or an IP address are part of it.
    marks = r"\s" if found.kind in ("credential", "ip_address") else r"[\W_]"
    return re.sub(marks, "", written).casefold() == re.sub(marks, "", value).casefold()
