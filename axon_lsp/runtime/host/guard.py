"""Carries out a stack's policies around a host's callable.

The policy is written once, as a plan that yields each call it wants made. `calling` makes those calls, plainly or
with `await`.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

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
        known, request_id = self._read_context(context, (*args, *kwargs.values()))
        request = self.new_request(request_id)
        moment = Moment("input", final=self.final)
        step, reply, streamed = known, Returned(None), False

        breach = yield from self._judge(request, known, moment)
        if breach is None:
            call = partial(self.function, *args, **kwargs)
            for attempt in range(self.max_retries + 1):
                reply = yield call
                streamed = streamed or reply.streamed
                step = read_candidate(reply.value, "reply", _NO_FILES).over(known)
                moment = replace(moment, phase="output", attempt=attempt)
                breach = yield from self._judge(request, step, moment)
                if breach is None:
                    return Returned(step.output, reply.pieces, streamed)
                if breach.then != "retry":
                    break
                call = self._retry_call(breach.violation, args, kwargs)
        assert breach is not None
        text = yield from self._replacement(request, breach, step, moment, partial(self._fallback_call, args, kwargs))
        return Returned(text, streamed=streamed)

    def _judge(self, request: Request, step: Step, moment: Moment) -> Plan[Breach | None]:
        """The breach, unless the flow may go on. The rows are on disk before any host code hears of the verdict."""
        try:
            breach = request.judge(step, moment)
        finally:
            request.trail.commit()
        if breach and breach.then == "continue":
            yield partial(self.handlers.get(breach.target or "") or partial(_log, breach), breach.violation)
            return None
        return breach

    def _replacement(
        self, request: Request, breach: Breach, step: Step, moment: Moment, fallback: Callable[[str], object]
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
        stand_in = read_candidate(reply.value, target, _NO_FILES).over(step)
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

    def _read_context(self, context: object, arguments: tuple[Any, ...]) -> tuple[Step, str | None]:
        given = fields.table(context, "context", (*_CONTEXT_KEYS, "request_id"))
        request_id = fields.optional(given, "context", "request_id", fields.string)
        given.pop("request_id", None)
        if "input" not in given and arguments and (judging := self.stack.firing("input")):
            texts = list(_strings(arguments, set()))
            if not texts:
                raise Refusal(
                    f"`{judging[0].name}` judges the input, but no argument holds a string. "
                    "Pass a `context` callable that returns `input`."
                )
            given["input"] = "\n\n".join(texts)
        return read_step(given, "context", _NO_FILES), request_id


def _strings(values: Iterable[object], seen: set[int]) -> Iterator[str]:
    """Every string among the arguments, those in a list of chat messages included."""
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, Mapping | list | tuple) and id(value) not in seen:
            seen.add(id(value))
            yield from _strings(value.values() if isinstance(value, Mapping) else value, seen)


def _takes_violation(function: Callable[..., object]) -> bool:
    try:
        return "violation" in inspect.signature(function).parameters
    except ValueError:
        return False


def _log(breach: Breach, violation: Violation) -> None:
    import logging

    level = logging.WARNING if breach.target == "warn" else logging.INFO
    rules = ", ".join(check.rule for check in violation.checks)
    logging.getLogger("axon_lsp.runtime").log(level, "The anchor %s failed on %s.", violation.anchor, rules)
