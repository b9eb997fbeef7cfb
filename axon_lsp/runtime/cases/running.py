"""Runs a saved case, and compares what happened with its `expect`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from axon_lsp.runtime.cases.case_file import SavedCase
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.inputs.case import OUTCOMES, LoadEvidence, read_expectation
from axon_lsp.runtime.rules.registry import HostCode
from axon_lsp.runtime.rules.subject import EvidenceCache
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Result


@dataclass(frozen=True)
class CaseOutcome:
    passed: bool
    expected: str
    actual: str
    result: Result | None = None
    refusal: str | None = None
    """Why the case could not be run; then there is no `result`."""


def run_saved_case(
    program: LoweredProgram,
    saved: SavedCase,
    *,
    base: Path | None,
    confine: Path | None = None,
    load_evidence: LoadEvidence | None = None,
    host: HostCode | None = None,
    evidence_cache: EvidenceCache | None = None,
) -> CaseOutcome:
    expected = "a verdict"
    try:
        expect = read_expectation(saved.case["expect"], "expect") if "expect" in saved.case else None
        expected = expected if expect is None else summary(expect)
        result = dry_run(
            program,
            saved.case,
            base=base,
            confine=confine,
            load_evidence=load_evidence,
            host=host,
            evidence_cache=evidence_cache,
        )
        if expect is None:
            raise Refusal(f"The case has no `expect`. Add one of {', '.join(OUTCOMES)}; it now gives {result.outcome}.")
    except Refusal as refusal:
        return CaseOutcome(False, expected, f"refused: {refusal}", refusal=str(refusal))
    return _compared(expect, result)


def against_expectation(case: object, result: Result) -> CaseOutcome | None:
    """For a case that gave `result`; `None` if it has no `expect`."""
    expect = case.get("expect") if isinstance(case, Mapping) else None
    return None if expect is None else _compared(read_expectation(expect, "expect"), result)


def _compared(expect: Mapping[str, str], result: Result) -> CaseOutcome:
    actual = {"outcome": result.outcome, "target": result.target, "anchor": result.anchor}
    rules = failed_rules(result)
    passed = all(wanted in rules if key == "rule" else wanted == actual[key] for key, wanted in expect.items())
    return CaseOutcome(passed, summary(expect), summary({**actual, "rule": ", ".join(rules)}), result)


def failed_rules(result: Result) -> tuple[str, ...]:
    """What failed in the anchor that decided the outcome or, for a candidate accepted on a retry, before it."""
    return tuple(dict.fromkeys(c.rule for c in result.checks if c.failed and result.anchor in (None, c.anchor)))


def summary(verdict: Mapping[str, str | None]) -> str:
    """As in `raised DoseError by MedicalSafety (unverified_dosage)`."""
    shapes = {"outcome": "{}", "target": "{}", "anchor": "by {}", "rule": "({})"}
    return " ".join(shape.format(verdict[key]) for key, shape in shapes.items() if verdict.get(key))
