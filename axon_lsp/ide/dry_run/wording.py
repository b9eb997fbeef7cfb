"""A verdict in words. The command line and both editors lay these out, and add none of their own."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from axon_lsp.language.anchors import entries
from axon_lsp.runtime.values.result import Check, Result


class Verdict(NamedTuple):
    """The headline is `outcome`, then `target`, then `cause`: `raised DoseError, by anchor MedicalSafety`."""

    outcome: str
    target: str
    cause: str
    """Both of these start with what parts them from the word before, or are empty."""
    tone: Literal["good", "mixed", "bad"]
    consequence: str
    """What the caller gets. If that is a text, the text follows."""


def verdict_of(result: Result) -> Verdict:
    was_retried = any(check.attempt for check in result.checks)
    cause = f", by anchor {result.anchor}" if result.anchor else ", on a retry" * was_retried
    target = f" {result.target}" if result.target else ""
    tone: Literal["good", "mixed", "bad"] = "good" if result else "bad" if result.outcome == "raised" else "mixed"
    return Verdict(result.outcome, target, cause, tone, _consequence(result))


def _consequence(result: Result) -> str:
    if result.text is not None:
        return "The caller gets:" if result.text.strip() else "The caller gets a blank text."
    if result.outcome == "fallback":
        return f"The caller gets the reply of the flow {result.target}, which a dry run does not execute."
    if result.outcome == "raised":
        return f"The caller gets no text: {result.target} is raised."
    if result.target == "retry":
        return "The caller gets no text yet: the model is asked again. Give `retries` to see what follows."
    if result.target and not (
        result.target in entries("on_violation") and entries("on_violation")[result.target].lenient
    ):
        return "The caller gets no text: the matter goes to the host."
    return "The step gets its input. No output was given."


def moments_of(checks: Sequence[Check]) -> list[str]:
    """For each check, what it judged, as in `the output of step 2, retry 1`."""
    has_steps = any(check.step for check in checks)
    return [
        f"the {check.phase}"
        + f" of step {check.step + 1}" * has_steps
        + f", retry {check.attempt}" * bool(check.attempt)
        for check in checks
    ]
