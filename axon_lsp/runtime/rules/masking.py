"""Keeps what the privacy patterns match out of what is said about a text, whether or not an anchor lists them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import unquote

from axon_lsp.language.anchors import entries
from axon_lsp.runtime.rules.identifiers.masking import personal_spans, repetitions
from axon_lsp.runtime.rules.identifiers.scan import identifying_values
from axon_lsp.runtime.rules.registry import built_in_pattern
from axon_lsp.runtime.rules.subject import Readings, Subject
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.values.judgement import Emission, Finding
from axon_lsp.runtime.values.masks import MASK, QUOTATION, merged, with_masks

_WORD = re.compile(r"\d++|[^\W\d_]++")
_SHORTEST_IDENTIFIER = 7


def private_spans(document: Document) -> list[Span]:
    """In the original text. A project's `[allow]` and `[privacy] ignore` decide verdicts, and unmask nothing."""
    subject = Subject(Emission(document.original), readings=Readings.of(document))
    patterns = (built_in_pattern(name) for name, entry in entries("reject").items() if entry.privacy)
    spans = [(finding.start, finding.end) for find in patterns for finding in find(subject)]
    values = {value[:2] for value in document.derived(identifying_values)}
    written = [
        *(document.text[start:end] for start, end in values),
        *(document.original[slice(*each)] for each in spans),
    ]
    values.update(repetitions(document.text, written))
    return merged([*spans, *(document.visible.original_span(*value) for value in values)])


def masked(text: str) -> str:
    return with_masks(text, private_spans(Document(text)))


def masked_name(name: str) -> str:
    """For the name of a chunk or a resource, where a person's name is telling even with nothing beside it."""
    if len(name) < _SHORTEST_IDENTIFIER:
        return name
    document = Document(unquote(name))
    spans = merged(document.visible.original_span(*span) for span in personal_spans(document))
    return with_masks(document.original, spans) if spans else name


def _private_words(document: Document) -> set[str]:
    written = (document.original[start:end] for start, end in document.derived(private_spans))
    return {word for each in written for form in (each, Document(each).text) for word in _WORD.findall(form.casefold())}


def _is_within(words: list[str], document: Document, is_cut: bool) -> bool:
    """The place where two samples differ `is_cut`: it may begin and end in mid-word."""
    private = document.derived(_private_words)
    return not private.isdisjoint(words) or (is_cut and any(word in whole for word in words for whole in private))


class Masker:
    """For the findings on one text. A message may quote a mere part of a value, so words are traced to their source."""

    def __init__(self, subject: Subject, masked_names: dict[str, str]) -> None:
        """`masked_names` is filled as names come up, and may be shared with the audit trail."""
        self._subject, self._masked_names = subject, masked_names
        emission = subject.emission
        labels = [label for chunk in emission.evidence or () for label in (chunk.id, chunk.source)]
        labels += (label for access in emission.accesses or () for label in (access.resource, access.legal_basis or ""))
        self._names = set(labels)
        self._quotations: dict[str, str] = {}

    def built_in(self, findings: Iterable[Finding]) -> tuple[Finding, ...]:
        """A built-in rule puts all that it quotes between marks."""
        return tuple(map(self._finding, findings))

    def of_a_host(self, findings: Iterable[Finding]) -> tuple[Finding, ...]:
        return tuple(replace(each, message=self._free_text(each.message)) for each in self.built_in(findings))

    def name(self, name: str) -> str:
        if name not in self._masked_names:
            self._masked_names[name] = masked_name(name)
        return self._masked_names[name]

    def _finding(self, finding: Finding) -> Finding:
        """The same one if nothing is masked, so that a long text's findings are not all held twice."""
        message = QUOTATION.sub(self._quotation, finding.message)
        return finding if message == finding.message else replace(finding, message=message)

    def _quotation(self, quotation: re.Match[str]) -> str:
        mark, quoted = quotation[0][0], quotation[0][1:-1]
        if quoted in self._names:
            return mark + self.name(quoted) + mark
        if quoted not in self._quotations:
            words = _WORD.findall(quoted.casefold())
            is_private = any(
                _is_within(words, document, is_cut=mark != "`") for document in self._sources(quoted, words)
            )
            self._quotations[quoted] = MASK if is_private else masked_name(quoted) if "@" in quoted else quoted
        return mark + self._quotations[quoted] + mark

    def _sources(self, quoted: str, words: list[str]) -> Iterator[Document]:
        subject = self._subject
        yield subject.document
        if words and (subject.emission.samples or not subject.document.vocabulary.issuperset(words)):
            others = (
                subject.readings.document(text, subject.evidence)
                for text in (subject.emission.input or "", *(subject.emission.samples or ()))
            )
            yield from (each for each in others if words[0] in each.original.casefold())
            yield from (each for each in subject.evidence.documents if quoted in each.text)

    def _free_text(self, message: str) -> str:
        subject = self._subject
        for document in (subject.document, subject.question, *subject.evidence.documents):
            for start, end in document.derived(private_spans):
                message = message.replace(document.original[start:end], MASK)
        return masked(message)
