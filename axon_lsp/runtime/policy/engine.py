"""Fires a policy stack at one text after another, and keeps the checks, the audit rows and the outcome."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from axon_lsp.language.anchors import DEFAULT_ERROR, entries
from axon_lsp.language.floor import FLOOR_RULE
from axon_lsp.runtime.inputs.case import Step
from axon_lsp.runtime.policy.audit.chain import Row
from axon_lsp.runtime.policy.audit.trail import Trail
from axon_lsp.runtime.policy.digest import policy_digest
from axon_lsp.runtime.policy.stack import ResolvedStack, field_read_by, required_rules, rules_facing, rules_of
from axon_lsp.runtime.rules.registry import Registry, failing_closed
from axon_lsp.runtime.rules.subject import Readings, Subject
from axon_lsp.runtime.text.self_report import self_reported_confidence
from axon_lsp.runtime.values.constraint import AnchorConstraint
from axon_lsp.runtime.values.judgement import Emission, Finding, Judgement
from axon_lsp.runtime.values.result import Check, Outcome, Phase, Result, Violation

_SKIPPED = Judgement("skipped")
_NO_INPUT = Judgement(
    "unsatisfiable", (Finding(0, 0, "This anchor judges the input, and there is none. Give `input`."),)
)


@dataclass(frozen=True)
class Moment:
    phase: Phase
    step: int = 0
    attempt: int = 0
    final: bool = True
    """Whether this step's output is the flow's return value."""


@dataclass(frozen=True)
class Breach:
    """The first failure in a stack, and what its anchor's policy makes of it."""

    violation: Violation
    outcome: Outcome
    target: str | None
    then: Literal["continue", "retry", "stop"] = "stop"
    reply: str | None = None
    """The anchor's `unknown_response`, when that is the outcome."""

    def as_raised(self) -> "Breach":
        """What becomes of a breach when its policy has nothing left to try."""
        return self if self.outcome == "raised" else Breach(self.violation, "raised", DEFAULT_ERROR)


class Request:
    """One pass of a flow through its stack. The dry run and the guard both drive it."""

    def __init__(
        self, stack: ResolvedStack, registry: Registry, trail: Trail | None, readings: Readings | None = None
    ) -> None:
        """Requests on one case and one registry may share their `readings`, and then run no rule twice."""
        for anchor in stack.anchors:
            registry.check_implemented(anchor)
        self.stack = stack
        self._trail = trail
        self._registry = registry
        self._digest = policy_digest(stack, registry) if trail else ""
        self._readings = readings or Readings()
        self._checks: list[Check] = []
        self._notes = list(stack.notes)
        self._tolerated: Breach | None = None
        self._last_moment = Moment("output")

    def judge(self, step: Step, moment: Moment) -> Breach | None:
        """Fires the anchors of this moment in order; the first that fails ends the stack.

        A text that its handler lets through still faces the later `reject` lists, as a fallback's reply does.
        """
        self._last_moment = moment
        text = step.input if moment.phase == "input" else step.output
        breach = None
        for anchor in self.stack.firing(moment.phase, final=moment.final):
            only_rejects = moment.phase == "fallback" or breach is not None
            if text is None and anchor.enforce == "always":
                self._notes.append(f"`{anchor.name}` also judges inputs, but no `input` was given.")
            elif breach and (breach.then != "continue" or not anchor.reject or text is None):
                self._checks += _skipped(anchor, moment, text or "")
            elif anchor.reject or not only_rejects:
                checks = self._evaluate(anchor, step, text, moment, only_rejects)
                own = _breach(anchor, checks)
                if own and (moment.phase == "fallback" or (breach and own.then != "continue")):
                    breach = own = own.as_raised()
                breach = breach or own
                self._checks += checks
                action = None if own is None else {"outcome": own.outcome, "target": own.target}
                if self._trail:
                    self._trail.record(anchor, self._digest, checks, step, text, action)
        if breach and breach.then == "continue":
            self._tolerated = self._tolerated or breach
        return breach

    def survey(self, step: Step, moment: Moment) -> list[Check]:
        """What every anchor of this moment would say, were none before it to fail. It decides and records nothing."""
        text = step.input if moment.phase == "input" else step.output
        firing = self.stack.firing(moment.phase, final=moment.final)
        anchors = (anchor for anchor in firing if text is not None or anchor.enforce == "on_input")
        return [check for anchor in anchors for check in self._evaluate(anchor, step, text, moment, False)]

    def commit(self) -> tuple[Row, ...]:
        return self._trail.commit() if self._trail else ()

    def completed(self, text: str | None, name: str | None = None) -> Result:
        """The result of a flow that ran to its end and returned `text`."""
        if breach := self._tolerated:
            return self._result(name, breach.outcome, breach.target, text, breach.violation.anchor)
        if all(check.status == "skipped" for check in self._checks):
            self._notes.append("Nothing was checked: no rule in this stack judges such a text.")
        return self._result(name, "accepted", None, text, None)

    def stopped(self, breach: Breach, name: str | None = None) -> Result:
        """The result of a flow that `breach` ended. Anchors whose moment never came show as skipped."""
        shown = {check.anchor for check in self._checks}
        for anchor in self.stack.anchors:
            if anchor.name not in shown:
                self._checks += _skipped(anchor, self._last_moment, breach.violation.text)
        return self._result(name, breach.outcome, breach.target, breach.reply, breach.violation.anchor)

    def _result(
        self, name: str | None, outcome: Outcome, target: str | None, text: str | None, anchor: str | None
    ) -> Result:
        notes = tuple(dict.fromkeys(self._notes))
        return Result(name, outcome, target, text, anchor, tuple(self._checks), self.commit(), notes)

    def _evaluate(
        self, anchor: AnchorConstraint, step: Step, text: str | None, moment: Moment, only_rejects: bool
    ) -> list[Check]:
        """Every check runs, even after one fails, so that the author sees all that is wrong."""
        facing = anchor.reject if only_rejects else rules_facing(anchor, moment.phase)
        if moment.phase == "input":
            emission = Emission(text or "", evidence=step.evidence, accesses=step.accesses)
        else:
            confidence, floor = self._confidence(anchor, step), self.stack.floor(anchor)
            emission = Emission(text or "", step.evidence, confidence, floor, step.samples, step.accesses, step.input)
        subject = self._registry.subject(emission, self._readings)

        def once(ask: Callable[[str, Subject], Judgement], rule: str) -> Judgement:
            sees_the_floor = rule == FLOOR_RULE or self._registry.is_the_hosts(rule)
            key = (ask.__name__, rule, moment, step, sees_the_floor and (emission.confidence, emission.floor))
            return self._readings.derived(key, lambda: ask(rule, subject))

        def run(rule: str) -> Judgement:
            if text is None:
                return _NO_INPUT if rule in (facing or (anchor.require,)) else _SKIPPED
            if rule not in facing:
                return _SKIPPED
            if rule in required_rules(anchor) and not only_rejects:
                required = once(self._registry.judge, rule)
                # A host may register one name as both a rule and a pattern; then both must hold.
                if required.status != "passed" or rule not in anchor.reject:
                    return required
            return once(self._registry.find, rule)

        checks = [_check(anchor, rule, moment, emission.text, run(rule)) for rule in rules_of(anchor)]
        return failing_closed("masking", lambda: self._masked(checks, subject))

    def _masked(self, checks: list[Check], subject: Subject) -> list[Check]:
        if not any(check.findings or check.support for check in checks):
            return checks
        from axon_lsp.runtime.rules.masking import Masker, private_spans

        masker = Masker(subject, self._trail.masked_names if self._trail else {})

        def mask(check: Check) -> Check:
            findings = masker.of_a_host if self._registry.is_the_hosts(check.rule) else masker.built_in
            support = tuple(replace(each, chunk_ids=tuple(map(masker.name, each.chunk_ids))) for each in check.support)
            is_marked = any(finding.start < finding.end for finding in check.findings)
            private = tuple(subject.document.derived(private_spans)) if is_marked else ()
            return replace(check, findings=findings(check.findings), support=support, private=private)

        return list(map(mask, checks))

    def _confidence(self, anchor: AnchorConstraint, step: Step) -> float | None:
        is_read = "confidence" in map(field_read_by, rules_of(anchor)) or anchor.require not in entries("require")
        return self.stated_confidence(step) if step.confidence is None and is_read else step.confidence

    def stated_confidence(self, step: Step) -> float | None:
        """What the step's output says of itself."""
        subject = self._registry.subject(Emission(step.output or "", step.evidence), self._readings)
        return failing_closed("confidence", lambda: self_reported_confidence(subject.document))


def _check(anchor: AnchorConstraint, rule: str, moment: Moment, text: str, said: Judgement) -> Check:
    where = (anchor.name, moment.step, moment.attempt, moment.phase)
    return Check(*where, rule, said.status, said.findings, said.support, said.note, text)


def _skipped(anchor: AnchorConstraint, moment: Moment, text: str) -> list[Check]:
    return [_check(anchor, rule, moment, text, _SKIPPED) for rule in rules_of(anchor)]


def _breach(anchor: AnchorConstraint, checks: list[Check]) -> Breach | None:
    failed = tuple(check for check in checks if check.failed)
    if not failed:
        return None
    violation, policy = Violation(anchor.name, failed), anchor.on_violation
    if anchor.unknown_response is not None and all(check.status == "unsatisfiable" for check in failed):
        return Breach(violation, "unknown_response", None, reply=anchor.unknown_response)
    if policy.shape != "handler":
        return Breach(violation, "raised" if policy.shape == "raise" else "fallback", policy.target)
    if policy.target == "retry":
        return Breach(violation, "handled", policy.target, "retry")
    handler = entries("on_violation").get(policy.target)
    return Breach(violation, "handled", policy.target, "continue" if handler and handler.lenient else "stop")
