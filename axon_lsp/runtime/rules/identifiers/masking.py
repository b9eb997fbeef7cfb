"""What to keep out of messages, reports and audit rows."""

import re
from collections.abc import Iterable

from axon_lsp.runtime.rules.identifiers.dates import dates
from axon_lsp.runtime.rules.identifiers.names import GIVEN_NAMES, is_rare, names
from axon_lsp.runtime.rules.identifiers.scan import identifying_values
from axon_lsp.runtime.rules.medicine.health import health_mentions, tokens_of
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.values.masks import merged

_RUN_TOGETHER = re.compile(r"(?<![^\W_])([A-Z]?[a-z]{2,20}+)[A-Z][A-Za-z]{2,30}+")


def personal_spans(document: Document) -> Iterable[Span]:
    """Every identifying value and every person's name, in order and apart, with the offsets of `document.text`."""
    found = [(start, end) for start, end, _ in document.derived(identifying_values)]
    found += [(start, end) for start, end, occasion in dates(document) if occasion == "birth"]
    health = document.derived(health_mentions)
    for sentence in document.derived(Statements).sentences:
        named = names(sentence, tokens_of(health.get(sentence, ())))
        for name in named:
            is_introduced = name.cue not in ("", "thing") and is_rare(sentence.words[name.first])
            if name.is_likely or is_introduced:
                found.append(sentence.span(name.first, name.last))
    found += [name.span() for name in _RUN_TOGETHER.finditer(document.text) if name[1].lower() in GIVEN_NAMES]
    return merged(found)
