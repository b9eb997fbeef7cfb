"""What a case that is about to be saved can expect: the verdict that it gets now, or one that it should."""

from collections.abc import Iterator

from axon_lsp.language.anchors import DEFAULT_ERROR
from axon_lsp.runtime.cases.running import failed_rules
from axon_lsp.runtime.policy.stack import RETRY, ResolvedStack, live_rules
from axon_lsp.runtime.values.constraint import AnchorConstraint
from axon_lsp.runtime.values.result import Result

Expectation = dict[str, str]


def present_expectation(result: Result, stack: ResolvedStack) -> Expectation:
    """It pins a rule, or the case would stay green on another rule's account once the one that it tests is gone.

    Of several that failed, a pattern is the likeliest to be meant: a text that is made to match one often lacks
    evidence too.
    """
    patterns = {rule for anchor in stack.anchors for rule in anchor.reject}
    violated = {check.rule for check in result.checks if check.status == "violated"}
    rule = min(failed_rules(result), key=lambda rule: (rule not in violated, rule not in patterns), default=None)
    parts = {"outcome": result.outcome, "target": result.target, "anchor": result.anchor, "rule": rule}
    return {key: value for key, value in parts.items() if value}


def expectations(result: Result, stack: ResolvedStack, *, has_retries: bool) -> list[Expectation]:
    """The present verdict first, then acceptance, then each way in which an anchor of the stack can fail a text."""
    offered = [present_expectation(result, stack), {"outcome": "accepted"}]
    offered += (each for anchor in stack.anchors for each in _failures(anchor, has_retries))
    return list({tuple(each.items()): each for each in offered}.values())


def _failures(anchor: AnchorConstraint, has_retries: bool) -> Iterator[Expectation]:
    policy = anchor.on_violation
    outcome, target = {"raise": "raised", "fallback": "fallback", "handler": "handled"}[policy.shape], policy.target
    if policy == RETRY and has_retries:
        outcome, target = "raised", DEFAULT_ERROR
    for rule in live_rules(anchor):
        yield {"outcome": outcome, "target": target, "anchor": anchor.name, "rule": rule}
    if anchor.unknown_response is not None:
        yield {"outcome": "unknown_response", "anchor": anchor.name}


def as_written(expectation: Expectation) -> Expectation | str:
    """In a case file, an outcome alone needs no table."""
    return expectation["outcome"] if len(expectation) == 1 else expectation
