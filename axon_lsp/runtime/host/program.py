"""The host API: load a program, take a stack, and judge a candidate or guard a callable."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ParamSpec, TypedDict, Unpack, overload

from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.host.calling import wrap
from axon_lsp.runtime.host.guard import Guard
from axon_lsp.runtime.inputs import fields
from axon_lsp.runtime.policy.audit.log import AuditLog
from axon_lsp.runtime.policy.audit.trail import Trail
from axon_lsp.runtime.policy.digest import policy_digest
from axon_lsp.runtime.policy.engine import Request
from axon_lsp.runtime.policy.stack import resolve_stack
from axon_lsp.runtime.rules.registry import Handler, HostCode, Registry
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.judgement import Access, Chunk, Pattern, Rule, SupportJudge
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Result

P = ParamSpec("P")
Reply = str | Mapping[str, Any]
"""A text, or a mapping shaped like a step: `output`, and what else is known about it."""


class CaseFields(TypedDict, total=False):
    name: str | None
    input: str | None
    steps: Sequence[Mapping[str, Any]] | None
    confidence: float | None
    evidence: Sequence[Chunk | Mapping[str, Any]] | None
    samples: Sequence[str] | None
    accesses: Sequence[Access | Mapping[str, Any]] | None
    retries: Sequence[Reply] | None


class GuardOptions(TypedDict, total=False):
    context: Callable[..., Mapping[str, Any] | Awaitable[Mapping[str, Any]]]
    retry: Callable[..., object]
    max_retries: int
    fallbacks: Mapping[str, Callable[..., object]]
    errors: Mapping[str, Callable[[Result], BaseException]]
    final: bool


def load(
    path: str | os.PathLike[str],
    *,
    rules: Mapping[str, Rule] | None = None,
    patterns: Mapping[str, Pattern] | None = None,
    handlers: Mapping[str, Handler] | None = None,
    support_judge: SupportJudge | None = None,
    audit_log: str | os.PathLike[str] | None = None,
) -> "Program":
    """Reads an `.axon` file, with its imports and its `axon-lsp.toml`."""
    from axon_lsp.runtime.lowering import load_program

    code = HostCode(dict(rules or {}), dict(patterns or {}), dict(handlers or {}), support_judge)
    return Program(load_program(Path(path)), code, None if audit_log is None else AuditLog(audit_log))


class Program:
    """A loaded file, made by `load`. It never changes, so threads and tasks may share it."""

    def __init__(self, lowered: LoweredProgram, code: HostCode, log: AuditLog | None) -> None:
        self._lowered = lowered
        self._code = code
        self._log = log
        code.check_names(lowered.catalog)
        if log:
            log.append([])

    def stack(
        self,
        run: str | None = None,
        *,
        anchors: Sequence[str] | None = None,
        persona: str | None = None,
        run_index: int | None = None,
    ) -> "Stack":
        """The policy stack of a flow's `run`, or of `anchors` in firing order."""
        return Stack(self, {"run": run, "anchors": anchors, "persona": persona, "run_index": run_index})

    def dry_run(self, case: Mapping[str, Any], *, base: str | os.PathLike[str] | None = None) -> Result:
        """Judges a whole case, as the command line does. An `evidence` path is read only if `base` is given."""
        return self._judge(case, Trail("dry_run", self._log), None if base is None else Path(base))

    def _judge(self, case: Mapping[str, Any], trail: Trail, base: Path | None = None) -> Result:
        try:
            return dry_run(self._lowered, case, base=base, host=self._code, trail=trail)
        except Refusal:
            trail.commit()
            raise


class Stack:
    """Anchors in firing order, made by `Program.stack`."""

    def __init__(self, program: Program, selection: Mapping[str, object]) -> None:
        self._program = program
        self._resolved = resolve_stack(program._lowered, selection)
        self._selection = {**selection, "anchors": None if selection["run"] else self._resolved.names}
        self._registry = Registry(program._lowered.catalog, program._code)
        for anchor in self._resolved.anchors:
            self._registry.check_implemented(anchor)

    @property
    def anchors(self) -> tuple[str, ...]:
        return self._resolved.names

    @property
    def digest(self) -> str:
        """Of the policy, as the audit rows carry it."""
        return policy_digest(self._resolved, self._registry)

    def judge(self, output: str | None = None, *, request_id: str | None = None, **case: Unpack[CaseFields]) -> Result:
        """The verdict on a candidate. It names the policy that applies, and leaves carrying it out to the caller."""
        fields.table(case, "", CaseFields.__annotations__)
        if request_id is not None:
            fields.string(request_id, "request_id")
        trail = Trail("live", self._program._log, request_id)
        return self._program._judge({**case, **self._selection, "output": output}, trail)

    @overload
    def guard(self, function: Callable[P, Reply], **options: Unpack[GuardOptions]) -> Callable[P, str]: ...
    @overload
    def guard(
        self, function: Callable[P, Iterator[Reply]], **options: Unpack[GuardOptions]
    ) -> Callable[P, Iterator[str]]: ...
    @overload
    def guard(
        self, function: Callable[P, AsyncIterator[Reply]], **options: Unpack[GuardOptions]
    ) -> Callable[P, AsyncIterator[str]]: ...
    @overload
    def guard(
        self, function: Callable[P, Awaitable[Reply | AsyncIterator[Reply]]], **options: Unpack[GuardOptions]
    ) -> Callable[P, Coroutine[Any, Any, str]]: ...
    def guard(self, function: Callable[..., object], **options: Unpack[GuardOptions]) -> Callable[..., Any]:
        """Wraps `function` so that its input and its reply are judged, and each anchor's policy is carried out."""
        fields.table(options, "", GuardOptions.__annotations__)
        guard = Guard(
            self._resolved,
            self._new_request,
            function,
            context=options.get("context"),
            retry=options.get("retry"),
            max_retries=options.get("max_retries", 2),
            fallbacks=dict(options.get("fallbacks", {})),
            handlers=self._program._code.handlers,
            errors=dict(options.get("errors", {})),
            final=options.get("final", True),
        )
        return wrap(function, guard.plan)

    def _new_request(self, request_id: str | None) -> Request:
        return Request(self._resolved, self._registry, Trail("live", self._program._log, request_id))
