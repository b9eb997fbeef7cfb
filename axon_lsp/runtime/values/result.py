"""What a run answers."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from axon_lsp.runtime.values.judgement import Finding, Status, Support
from axon_lsp.runtime.values.masks import MASK, QUOTATION, with_masks

Outcome = Literal["accepted", "handled", "unknown_response", "fallback", "raised"]
Phase = Literal["input", "output", "fallback"]
"""`fallback` is a reply that a host's fallback flow or handler gave in the candidate's place."""


@dataclass(frozen=True)
class Check:
    """One rule or anti-pattern of one anchor, on one text. `step` and `attempt` count from 0."""

    anchor: str
    step: int
    attempt: int
    phase: Phase
    rule: str
    status: Status
    findings: tuple[Finding, ...] = field(default=(), repr=False)
    support: tuple[Support, ...] = ()
    note: str | None = None
    text: str = field(default="", repr=False)
    """The judged text, which the offsets refer to. It is left out of the JSON."""
    private: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    """What the privacy patterns match in the text, if the check failed."""

    @property
    def failed(self) -> bool:
        return self.status in ("violated", "unsatisfiable")

    def without_text(self) -> "Check":
        findings = (replace(each, message=QUOTATION.sub(MASK, each.message)) for each in self.findings)
        return replace(self, text="", findings=tuple(findings))

    def to_json(self) -> dict[str, Any]:
        shown: dict[str, Any] = {
            "anchor": self.anchor,
            "step": self.step,
            "attempt": self.attempt,
            "phase": self.phase,
            "rule": self.rule,
            "status": self.status,
            "findings": [{"start": f.start, "end": f.end, "message": f.message} for f in self.findings],
        }
        if self.support:
            shown["support"] = [{"start": s.start, "end": s.end, "chunks": list(s.chunk_ids)} for s in self.support]
        if self.note:
            shown["note"] = self.note
        return shown


@dataclass(frozen=True)
class Violation:
    """An anchor's failure on one text. `str()` lists the findings, in words fit to send back to a model."""

    anchor: str
    checks: tuple[Check, ...]
    """Only those that failed."""

    @property
    def text(self) -> str:
        return self.checks[0].text

    def __str__(self) -> str:
        lines = []
        for check in self.checks:
            for finding in check.findings or (Finding(0, 0, "This rule does not hold."),):
                words = with_masks(check.text, check.private, finding.start, finding.end)
                lines.append(f"- {check.rule}: {finding.message}" + (f' At: "{words}"' if words else ""))
        return "\n".join(lines)


@dataclass(frozen=True)
class Result:
    name: str | None
    outcome: Outcome
    target: str | None
    """The handler, the fallback flow or the error."""
    text: str | None
    """What the caller gets."""
    anchor: str | None
    """The anchor that decided the outcome."""
    checks: tuple[Check, ...]
    audit: tuple[dict[str, Any], ...]
    notes: tuple[str, ...] = ()

    @property
    def accepted(self) -> bool:
        return self.outcome == "accepted"

    def __getstate__(self) -> dict[str, Any]:
        """A result travels inside errors, to logs and to other processes, so its pickle holds no withheld text."""
        checks = tuple(check if check.text == self.text else check.without_text() for check in self.checks)
        return {**vars(self), "checks": checks}

    def __bool__(self) -> bool:
        """Or `if stack.judge(text):` would let every text through."""
        return self.accepted

    def to_json(self) -> dict[str, Any]:
        shown: dict[str, Any] = {
            "name": self.name,
            "outcome": self.outcome,
            "target": self.target,
            "text": self.text,
            "anchor": self.anchor,
            "checks": [check.to_json() for check in self.checks],
            "audit": list(self.audit),
        }
        if self.notes:
            shown["notes"] = list(self.notes)
        return shown
