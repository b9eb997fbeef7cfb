"""The code behind each catalog value: the built-in modules, a project's phrases, and a host's callables."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from typing import Any

from axon_lsp.language.anchors import ProjectCatalog, entries
from axon_lsp.runtime.rules.phrases import find_phrases, without_allowed
from axon_lsp.runtime.values.constraint import AnchorConstraint
from axon_lsp.runtime.values.judgement import Chunk, Emission, Finding, Judgement, Pattern, Rule, SupportJudge
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Violation

Handler = Callable[[Violation], object]


@cache
def built_in_rule(name: str) -> Rule:
    rule: Rule = import_module(f"axon_lsp.runtime.rules.require.{name}").judge
    return rule


@cache
def built_in_pattern(name: str) -> Pattern:
    pattern: Pattern = import_module(f"axon_lsp.runtime.rules.reject.{name}").find
    return pattern


@dataclass(frozen=True)
class HostCode:
    """What a host program supplies. Its rule or pattern replaces a built-in one of the same name."""

    rules: Mapping[str, Rule] = field(default_factory=dict)
    patterns: Mapping[str, Pattern] = field(default_factory=dict)
    handlers: Mapping[str, Handler] = field(default_factory=dict)
    support_judge: SupportJudge | None = None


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

    def judge(self, name: str, emission: Emission) -> Judgement:
        def run() -> Judgement:
            judgement = (self.host.rules.get(name) or built_in_rule(name))(self._complete(emission))
            if not isinstance(judgement, Judgement) or judgement.status not in ("passed", "violated", "unsatisfiable"):
                raise Refusal(f"The rule `{name}` must return a `Judgement`: passed, violated or unsatisfiable.")
            return replace(judgement, findings=_checked(judgement.findings, name, emission.text))

        return _failing_closed(name, run)

    def find(self, name: str, emission: Emission) -> Judgement:
        def run() -> Judgement:
            findings: list[Finding] = []
            if name in self.host.patterns or name in entries("reject"):
                pattern = self.host.patterns.get(name) or built_in_pattern(name)
                findings += _checked(pattern(self._complete(emission)), name, emission.text)
            if phrases := self.catalog.patterns.get(name):
                findings += find_phrases(emission.text, tuple(phrases), name)
            if findings and (allowed := self.catalog.allow.get(name)):
                findings = list(without_allowed(findings, emission.text, allowed))
            findings.sort(key=lambda finding: (finding.start, finding.end))
            return Judgement("violated" if findings else "passed", tuple(findings))

        return _failing_closed(name, run)

    def _complete(self, emission: Emission) -> Emission:
        bases = tuple(self.catalog.registered.get("legal_basis", ()))
        judge = self.host.support_judge
        if not bases and judge is None:
            return emission
        return replace(emission, extra_legal_bases=bases, support_judge=None if judge is None else _strict(judge))


_REMEDY = {
    "require": "A host program must pass a callable for it in `rules`.",
    "reject": "List its phrases under `[patterns]` in axon-lsp.toml, or have a host program pass it in `patterns`.",
    "on_violation": "A host program must pass a callable for it in `handlers`.",
    "enforce": "Use one of the built-in moments.",
}


def _failing_closed(name: str, run: Callable[[], Judgement]) -> Judgement:
    try:
        return run()
    except Refusal:
        raise
    except Exception as error:
        # The error's own message may quote the candidate, so it travels only as the cause.
        raise Refusal(f"`{name}` failed with {type(error).__name__}, so the text has no verdict.") from error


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
