"""Writes JSON evidence out as lines of words, since its keys, numbers and truth values are facts too."""

import re
from collections.abc import Iterator

from axon_lsp.runtime.rules.old_text.passages import parse_json

_WORD_SEAM = re.compile(r"(?<=[a-z])(?=[A-Z])|[_-]")
_LONGEST_KEY = 60
_LONGEST_NAME = 60
_DEEPEST = 20
_LABELS_KEPT = 4


def key_words(key: str) -> str:
    """The words of a key such as `batteryHours` or `weight_kg`."""
    return _WORD_SEAM.sub(" ", key[:_LONGEST_KEY]).lower()


def as_prose(text: str) -> str:
    """For JSON, a paragraph for each value, after the keys above it and the name of its record. Else `text` itself."""
    document = parse_json(text)
    return text if document is None else "\n\n".join(_paragraphs(document, (), 0))


def _paragraphs(value: object, labels: tuple[str, ...], depth: int) -> Iterator[str]:
    if depth > _DEEPEST or value is None:
        return
    if isinstance(value, dict):
        yield from _record(value, labels, depth)
    elif isinstance(value, list):
        for member in value:
            yield from _paragraphs(member, labels, depth + 1)
    else:
        yield f"{', '.join(labels)}: {_words(value)}" if labels else _words(value)


def _record(record: dict[str, object], labels: tuple[str, ...], depth: int) -> Iterator[str]:
    names = [value for value in record.values() if isinstance(value, str) and len(value) <= _LONGEST_NAME][:1]
    # One line holds the short fields, so that a claim may draw on several of them at once.
    short = {key: value for key, value in record.items() if _is_short(value)}
    if short:
        yield ", ".join([*labels, *(f"{key_words(key)} {_words(value)}" for key, value in short.items())])
    for key, value in record.items():
        if key not in short:
            yield from _paragraphs(value, (*labels, *names, key_words(key))[-_LABELS_KEPT:], depth + 1)


def _is_short(value: object) -> bool:
    return isinstance(value, bool | float) or (isinstance(value, str) and len(value) <= _LONGEST_NAME)


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.15g}" if isinstance(value, float) else str(value)
