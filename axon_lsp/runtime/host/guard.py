"""Carries out a stack's policies around a host's callable.

The policy is written once, as a plan that yields each call it wants made. `calling` makes those calls, plainly or
with `await`.
"""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from axon_lsp.runtime.host.arguments import Unreadable, input_of
from axon_lsp.runtime.host.calling import Plan, Returned
from axon_lsp.runtime.host.errors import Escalated, error_named
from axon_lsp.runtime.inputs import fields
from axon_lsp.runtime.inputs.case import CANDIDATE_KEYS, Step, read_candidate, read_step
from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.policy.engine import Breach, Moment, Request
from axon_lsp.runtime.policy.stack import ResolvedStack
from axon_lsp.runtime.rules.registry import Handler
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Result, Violation

# A reply may be parsed from what a model wrote, so a string in its `evidence` must not open a file.
_NO_FILES = EvidenceFiles()
_CONTEXT_KEYS = tuple(key for key in CANDIDATE_KEYS if key != "output")


@dataclass(frozen=True)
class Guard:
    stack: ResolvedStack
    new_request: Callable[[str | None], Request]
    function: Callable[..., object]
    context: Callable[..., object] | None
    retry: Callable[..., object] | None
    max_retries: int
    fallbacks: Mapping[str, Callable[..., object]]
    handlers: Mapping[str, Handler]
    errors: Mapping[str, Callable[[Result], BaseException]]
    final: bool

    def __post_init__(self) -> None:
        fields.index(self.max_retries, "max_retries")
        for anchor in self.stack.anchors:
            if anchor.on_violation.shape == "fallback" and anchor.on_violation.target not in self.fallbacks:
                flow = anchor.on_violation.target
                raise Refusal(
                    f"`{anchor.name}` falls back to `{flow}`. Pass its callable: fallbacks={{{flow!r}: ...}}."
                )

    def plan(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Plan[Returned]:
        context = (yield partial(self.context, *args, **kwargs)).value if self.context else {}
        known, request_id = self._read_context(context, args, kwargs)
        request = self.new_request(request_id)
        moment = Moment("input", final=self.final)
        step, reply, streamed = known, Returned(None), False

        breach = yield from self._judge(request, known, moment)
        if breach is None:
            call = partial(self.function, *args, **kwargs)
            for attempt in range(self.max_retries + 1):
                reply = yield call
                streamed = streamed or reply.streamed
                step = _with_context(_read_reply(reply.value, "reply"), known, known)
                moment = replace(moment, phase="output", attempt=attempt)
                breach = yield from self._judge(request, step, moment)
                if breach is None:
                    return Returned(step.output, reply.pieces, streamed)
                if breach.then != "retry":
                    break
                call = self._retry_call(breach.violation, args, kwargs)
        assert breach is not None
        text = yield from self._replacement(
            request, breach, step, known, moment, partial(self._fallback_call, args, kwargs)
        )
        return Returned(text, streamed=streamed)

    def _judge(self, request: Request, step: Step, moment: Moment) -> Plan[Breach | None]:
        """The breach, unless the flow may go on. The rows are on disk before any host code hears of the verdict."""
        try:
            breach = request.judge(step, moment)
        finally:
            request.commit()
        if breach and breach.then == "continue":
            yield partial(self.handlers.get(breach.target or "") or _log, breach.violation)
            return None
        return breach

    def _replacement(
        self,
        request: Request,
        breach: Breach,
        step: Step,
        known: Step,
        moment: Moment,
        fallback: Callable[[str], object],
    ) -> Plan[str]:
        """What the caller gets in the candidate's place."""
        target = breach.target or ""
        if breach.reply is not None:
            return breach.reply
        # Asking again cannot mend an input, and for an output the retries are used up.
        if breach.outcome == "raised" or breach.then == "retry":
            raise self._error(request, breach.as_raised())
        if breach.outcome == "fallback":
            reply = yield partial(fallback, target)
        else:
            reply = (
                (yield partial(self.handlers[target], breach.violation)) if target in self.handlers else Returned(None)
            )
            if reply.value is None:
                raise Escalated(request.stopped(breach))
        stand_in = _with_context(_read_reply(reply.value, target), step, known)
        if second := (yield from self._judge(request, stand_in, replace(moment, phase="fallback"))):
            raise self._error(request, second)
        return stand_in.output or ""

    def _error(self, request: Request, breach: Breach) -> BaseException:
        name = breach.target or ""
        return (self.errors.get(name) or error_named(name))(request.stopped(breach))

    def _fallback_call(self, args: tuple[Any, ...], kwargs: dict[str, Any], flow: str) -> object:
        return self.fallbacks[flow](*args, **kwargs)

    def _retry_call(self, violation: Violation, args: tuple[Any, ...], kwargs: dict[str, Any]) -> partial[object]:
        if self.retry:
            return partial(self.retry, violation, *args, **kwargs)
        if _takes_violation(self.function):
            kwargs = {**kwargs, "violation": violation}
        return partial(self.function, *args, **kwargs)

    def _read_context(self, context: object, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Step, str | None]:
        given = fields.table(context, "context", (*_CONTEXT_KEYS, "request_id"))
        request_id = fields.optional(given, "context", "request_id", fields.string)
        given.pop("request_id", None)
        if "input" not in given and (args or kwargs):
            given["input"] = self._input(args, kwargs)
        return read_step(given, "context", _NO_FILES), request_id

    def _input(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str | None:
        """Where no anchor judges it, an input is only context, and may be done without."""
        judging = self.stack.firing("input")
        try:
            return fields.string(input_of(args, kwargs), "input")
        except Unreadable as what:
            if not judging:
                return None
            raise Refusal(
                f"`{judging[0].name}` judges the input, and an argument holds {what}, which cannot be read. "
                "Pass a `context` callable that returns `input`."
            ) from None
        except Refusal:
            if judging:
                raise
            return None


def _read_reply(reply: object, name: str) -> Step:
    try:
        return read_candidate(reply, name, _NO_FILES)
    except Refusal as refusal:
        reason = str(refusal)
    from axon_lsp.runtime.rules.masking import masked

    # It may quote a key that a model wrote. Raised out here, it does not carry the unmasked one.
    raise Refusal(masked(reason.replace(f"`{name}.", f"`{name}. ")).replace(f"`{name}. ", f"`{name}."))


def _with_context(reply: Step, defaults: Step, known: Step) -> Step:
    """A reply may be parsed from what a model wrote, so it can add accesses, and can replace nothing of the host's."""
    accesses = None if known.accesses is None else tuple(dict.fromkeys((*known.accesses, *(reply.accesses or ()))))
    return Step(input=known.input, evidence=known.evidence, accesses=accesses).over(reply.over(defaults))


def _takes_violation(function: Callable[..., object]) -> bool:
    try:
        return "violation" in inspect.signature(function).parameters
    except ValueError:
        return False


def _log(violation: Violation) -> None:
    import logging

    # Python shows nothing below a warning until a host configures logging.
    rules = ", ".join(check.rule for check in violation.checks)
    logging.getLogger("axon_lsp.runtime").warning("The anchor %s failed on %s.", violation.anchor, rules)
