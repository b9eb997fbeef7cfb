"""What a built-in rule is called with."""

from typing import Any

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Chunk, Emission


def subject_of(text: str, evidence: tuple[Chunk, ...] | None = None, **fields: Any) -> Subject:
    return Subject(Emission(text, evidence, **fields))
