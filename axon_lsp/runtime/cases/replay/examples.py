"""A judged line as a report shows it: its texts, masked and cut short, with the words at fault."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from axon_lsp.language.anchors import entries
from axon_lsp.runtime.cases.replay.trial import Trial
from axon_lsp.runtime.rules.masking import private_spans
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.values.masks import MASK, merged, with_masks
from axon_lsp.runtime.values.result import Check

Json = dict[str, Any]

LONGEST_TEXT = 4000
_LONGEST_INPUT = 400
_BEFORE_THE_FIRST_MARK = 500
_MOST_FINDINGS = 10
_MOST_TEXTS = 4
_SHORTEST_VALUE, _MOST_VALUES = 4, 50


class Example:
    def __init__(self, trials: Sequence[Trial], *, masks: bool) -> None:
        """`trials` are of one case. What either policy finds private is masked under both."""
        self._failures = [check for trial in trials for check in trial.failures]
        self._masks = masks
        self._texts = [text for step in trials[0].case.steps for text in (step.input, step.output) if text]
        self._matches: dict[str, list[Span]] = {}
        self._private: dict[str, list[Span]] = {}

    def question(self, trial: Trial) -> str | None:
        text = trial.case.steps[0].input
        return text and self._shown(text, 0, _LONGEST_INPUT)

    def verdict(self, trial: Trial) -> Json:
        last = trial.case.steps[-1]
        by_text: dict[tuple[str, str], list[Check]] = {} if last.output is None else {("output", last.output): []}
        for check in trial.failures:
            # With no input given, its absence is the finding, and there is no text to show it on.
            moment = (check.phase, check.text) if check.text or not by_text else next(iter(by_text))
            by_text.setdefault(moment, []).append(check)
        texts = [self._text(phase, text, checks) for (phase, text), checks in islice(by_text.items(), _MOST_TEXTS)]
        result = trial.result
        return {"outcome": result.outcome, "target": result.target, "anchor": result.anchor, "texts": texts}

    def _text(self, phase: str, text: str, checks: list[Check]) -> Json:
        found = [(check, finding) for check in checks for finding in check.findings[:_MOST_FINDINGS]]
        first = min((finding.start for _, finding in found if finding.start < finding.end), default=0)
        start = max(0, min(first - _BEFORE_THE_FIRST_MARK, len(text) - LONGEST_TEXT))
        end = min(len(text), start + LONGEST_TEXT)

        def place(offset: int, *, is_start: bool) -> int:
            offset = min(max(offset, start), end)
            spans = self._spans(text)
            is_in_a_mask = is_start and offset > start and any(low < offset < high for low, high in spans)
            return (
                bool(start)
                + len(with_masks(text, spans, start, offset) if offset > start else "")
                - len(MASK) * is_in_a_mask
            )

        findings = [
            {
                "anchor": check.anchor,
                "rule": check.rule,
                "status": check.status,
                "start": place(finding.start, is_start=finding.start < finding.end),
                "end": place(finding.end, is_start=False),
                "message": finding.message,
            }
            for check, finding in found
        ]
        return {"phase": phase, "text": self._shown(text, start, end), "findings": findings}

    def _shown(self, text: str, start: int, end: int) -> str:
        return (
            "…" * bool(start)
            + with_masks(text, self._spans(text), start, min(end, len(text)))
            + "…" * (end < len(text))
        )

    def _spans(self, text: str) -> list[Span]:
        """A name that the question ties to an illness is as telling where the answer repeats it."""
        if self._masks and text not in self._private:
            values = {each[start:end] for each in self._texts for start, end in self._matched(each)}
            longest = sorted((value for value in values if len(value) >= _SHORTEST_VALUE), key=len)[-_MOST_VALUES:]
            repeats = (
                match.span() for value in longest for match in re.finditer(re.escape(value), text, re.IGNORECASE)
            )
            self._private[text] = merged([*self._matched(text), *repeats])
        return self._private.get(text, [])

    def _matched(self, text: str) -> list[Span]:
        if text not in self._matches:
            # A project's phrases and a host's code can add to what a privacy pattern matches.
            patterns = {name for name, entry in entries("reject").items() if entry.privacy}
            checks = (check for check in self._failures if check.rule in patterns and check.text == text)
            added = (each for check in checks if check.status == "violated" for each in check.findings)
            spans = ((each.start, each.end) for each in added if each.start < each.end)
            self._matches[text] = merged([*private_spans(Document(text)), *spans])
        return self._matches[text]
