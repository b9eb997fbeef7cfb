"""One case under one policy: the dry run's verdict, the rules behind it, and what other floors would make of it."""

from dataclasses import dataclass, replace
from functools import cached_property

from axon_lsp.language.floor import FLOOR_RULE
from axon_lsp.language.prose import quoted
from axon_lsp.runtime.dry_run import run_case
from axon_lsp.runtime.inputs.case import Case, Step
from axon_lsp.runtime.inputs.fields import advice
from axon_lsp.runtime.policy.engine import Moment, Request
from axon_lsp.runtime.policy.stack import ResolvedStack, rules_of
from axon_lsp.runtime.rules.registry import Registry
from axon_lsp.runtime.rules.subject import EvidenceCache, Readings
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Check, Phase

FLOORS = tuple(step / 20 for step in range(21))
_PHASES: tuple[Phase, ...] = ("input", "output")


def swept_anchor(stack: ResolvedStack, option: str) -> str:
    """From `confidence_floor` or `ANCHOR.confidence_floor`."""
    name, _, setting = option.rpartition(".")
    if setting != FLOOR_RULE:
        raise Refusal(f"--sweep takes {FLOOR_RULE} or ANCHOR.{FLOOR_RULE}, but got {quoted(option)}.")
    if name and name not in stack.names:
        raise Refusal(f"--sweep: the stack has no anchor named {quoted(name)}. {advice(name, stack.names)}")
    stating = [anchor.name for anchor in stack.anchors if anchor.confidence_floor is not None]
    requiring = [anchor.name for anchor in stack.anchors if anchor.require == FLOOR_RULE]
    if not (name or stating or requiring):
        raise Refusal(f"--sweep: no anchor here has a floor. Name one to try it in: {stack.names[0]}.{FLOOR_RULE}.")
    return name or [*stating, *requiring][0]


@dataclass
class Trial:
    stack: ResolvedStack
    registry: Registry
    case: Case
    evidence_cache: EvidenceCache

    def __post_init__(self) -> None:
        self._readings = Readings(self.evidence_cache)
        self._request = self._request_for(self.stack)
        self.result = run_case(self._request, self.case)

    def _request_for(self, stack: ResolvedStack) -> Request:
        return Request(stack, self.registry, None, self._readings)

    @cached_property
    def failures(self) -> list[Check]:
        """Also of the anchors, the moments and the steps that the first failure kept from firing."""
        checks, previous = list(self.result.checks), None
        for number, step in enumerate(self.case.steps if self.result.anchor else ()):
            for phase in _PHASES[: 1 if step.output is None else 2]:
                moment = Moment(phase, number, final=number == len(self.case.steps) - 1)
                checks += self._request.survey(step.over(Step(input=previous)), moment)
            previous = step.output
        failed: dict[object, Check] = {}
        for check in filter(lambda check: check.failed, checks):
            failed.setdefault((check.anchor, check.rule, check.step, check.attempt, check.phase), check)
        return list(failed.values())

    def blocked_at_each_floor(self, name: str) -> tuple[bool, ...]:
        """Floors that lie alike to every confidence of the case give one verdict, unless a host's code can see them."""
        attempts = [attempt for step in self.case.steps for attempt in (step, *(step.retries or ()))]
        stated = {value for each in attempts for value in (each.confidence, self._request.stated_confidence(each))}
        swept = next(anchor for anchor in self.stack.anchors if anchor.name == name)
        is_seen = any(map(self.registry.is_the_hosts, (FLOOR_RULE, *rules_of(swept))))
        verdicts: dict[object, bool] = {}

        def is_blocked(floor: float) -> bool:
            alike = floor if is_seen else sum(value is not None and value >= floor for value in stated)
            if alike not in verdicts:
                moved = replace(swept, confidence_floor=floor)
                anchors = tuple(moved if anchor.name == name else anchor for anchor in self.stack.anchors)
                verdicts[alike] = not run_case(self._request_for(replace(self.stack, anchors=anchors)), self.case)
            return verdicts[alike]

        return tuple(map(is_blocked, FLOORS))
