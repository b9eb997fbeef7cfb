"""The code behind each catalog value: the built-in modules, a project's phrases, and a host's callables."""

import traceback
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from pathlib import PurePath
from typing import Any, TypeVar

from axon_lsp.language.anchors import ProjectCatalog, built_in_checks, entries
from axon_lsp.language.prose import quoted
from axon_lsp.runtime.inputs.fields import advice
from axon_lsp.runtime.rules.allowed import without_allowed
from axon_lsp.runtime.rules.english import unless_foreign
from axon_lsp.runtime.rules.phrases import find_phrases
from axon_lsp.runtime.rules.subject import Readings, Subject
from axon_lsp.runtime.values.constraint import AnchorConstraint
from axon_lsp.runtime.values.judgement import Chunk, Emission, Finding, Judgement, Pattern, Rule, SupportJudge
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Violation

T = TypeVar("T")
Handler = Callable[[Violation], object]


@cache
def built_in_rule(name: str) -> Callable[[Subject], Judgement]:
    rule: Callable[[Subject], Judgement] = import_module(f"axon_lsp.runtime.rules.require.{name}").judge
    return rule


@cache
def built_in_pattern(name: str) -> Callable[[Subject], Iterable[Finding]]:
    pattern: Callable[[Subject], Iterable[Finding]] = import_module(f"axon_lsp.runtime.rules.reject.{name}").find
    return pattern


@dataclass(frozen=True)
class HostCode:
    """What a host program supplies. Its rule or pattern replaces a built-in one of the same name."""

    rules: Mapping[str, Rule] = field(default_factory=dict)
    patterns: Mapping[str, Pattern] = field(default_factory=dict)
    handlers: Mapping[str, Handler] = field(default_factory=dict)
    support_judge: SupportJudge | None = None

    def check_names(self, *catalogs: ProjectCatalog) -> None:
        """Refuses a callable that no anchor of these projects could use, since its name may be a slip."""
        for key, supplied in (("require", self.rules), ("reject", self.patterns), ("on_violation", self.handlers)):
            known = dict.fromkeys(value for catalog in catalogs for value in catalog.values(key))
            for name in supplied:
                if name in ("raise", "fallback", "retry") and key == "on_violation":
                    raise Refusal(f"`{name}` takes no handler. Pass `errors`, `fallbacks` or `retry` to `guard`.")
                if name not in known:
                    raise Refusal(
                        f"{quoted(name)} is not a value of `{key}`, so no anchor could use its callable. "
                        f"Add it under `[catalog]` in axon-lsp.toml. {advice(name, known)}"
                    )


@dataclass(frozen=True)
class Registry:
    catalog: ProjectCatalog
    host: HostCode = field(default_factory=HostCode)

    def check_implemented(self, anchor: AnchorConstraint) -> None:
        """Refuses an anchor that names a value with no code behind it, whether or not this text would reach it."""
        phrases = [name for name, listed in self.catalog.patterns.items() if any(map(str.strip, listed))]
        named: list[tuple[str, str, Collection[str]]] = [
            ("require", anchor.require, self.host.rules),
            ("enforce", anchor.enforce, ()),
            *(("reject", name, (*self.host.patterns, *phrases)) for name in anchor.reject),
        ]
        if anchor.on_violation.shape == "handler":
            named.append(("on_violation", anchor.on_violation.target, self.host.handlers))
        for key, value, supplied in named:
            if value not in entries(key) and value not in supplied:
                raise Refusal(f"`{anchor.name}` has `{value}` in `{key}`, with no code behind it. {_REMEDY[key]}")

    def subject(self, emission: Emission, readings: Readings | None = None) -> Subject:
        judge = self.host.support_judge
        return Subject(emission, self.catalog, None if judge is None else _strict(judge), readings or Readings())

    def judge(self, name: str, subject: Subject) -> Judgement:
        def run() -> Judgement:
            own = self.host.rules.get(name)
            judgement = own(subject.emission) if own else built_in_rule(name)(subject)
            if not isinstance(judgement, Judgement) or judgement.status not in ("passed", "violated", "unsatisfiable"):
                raise Refusal(f"The rule `{name}` must return a `Judgement`: passed, violated or unsatisfiable.")
            judgement = replace(judgement, findings=_checked(judgement.findings, name, subject.emission.text))
            return self._in_its_language(name, judgement, subject)

        return failing_closed(name, run)

    def find(self, name: str, subject: Subject) -> Judgement:
        def run() -> Judgement:
            text = subject.emission.text
            findings: list[Finding] = []
            if name in self.host.patterns:
                findings += _checked(self.host.patterns[name](subject.emission), name, text)
            elif name in entries("reject"):
                findings += _checked(built_in_pattern(name)(subject), name, text)
            if phrases := self.catalog.patterns.get(name):
                findings += find_phrases(subject.document, tuple(phrases), name)
            if findings and name in self.catalog.allow:
                findings = list(without_allowed(findings, subject, name))
            findings.sort(key=lambda finding: (finding.start, finding.end))
            return self._in_its_language(
                name, Judgement("violated" if findings else "passed", tuple(findings)), subject
            )

        return failing_closed(name, run)

    def is_the_hosts(self, name: str) -> bool:
        return name in self.host.rules or name in self.host.patterns

    def _in_its_language(self, name: str, judgement: Judgement, subject: Subject) -> Judgement:
        entry = built_in_checks().get(name)
        if judgement.status != "passed" or not (entry and entry.english) or self.is_the_hosts(name):
            return judgement
        # A host's judge may know any language.
        return judgement if entry.judged and subject.support_judge else unless_foreign(judgement, name, subject)


_REMEDY = {
    "require": "Have a host supply it in `rules`: on the command line, with --host FILE.py.",
    "reject": "List its phrases under `[patterns]` in axon-lsp.toml, or have a host supply it in `patterns` (--host).",
    "on_violation": "Have a host supply it in `handlers`: on the command line, with --host FILE.py.",
    "enforce": "Use one of the built-in moments.",
}


def failing_closed(name: str, run: Callable[[], T]) -> T:
    try:
        return run()
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    # A compiled library's panic is no `Exception`.
    except BaseException as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        failure = f"{type(error).__name__} at {PurePath(frame.filename).name}:{frame.lineno}"
    # Raised out here, so that it does not carry the error, whose own message may quote the candidate.
    raise Refusal(f"`{name}` failed with {failure}, so the text has no verdict.")


def _checked(found: Any, name: str, text: str) -> tuple[Finding, ...]:
    findings = tuple(found)
    if not all(isinstance(f, Finding) and 0 <= f.start <= f.end <= len(text) for f in findings):
        raise Refusal(f"`{name}` must give `Finding` values whose offsets lie within the judged text.")
    return findings


def _strict(judge: SupportJudge) -> SupportJudge:
    """A coroutine, a score or the string "no" would all be true, and so support every claim."""

    def supports(claim: str, chunk: Chunk) -> bool:
        answer: object = judge(claim, chunk)
        if answer not in (True, False):
            raise Refusal(f"`support_judge` must return True or False, but it returned a {type(answer).__name__}.")
        return bool(answer)

    return supports
