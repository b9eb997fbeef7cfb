"""For each anchor and rule, whether some case passes it and some case fails it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from axon_lsp.runtime.policy.stack import live_rules
from axon_lsp.runtime.values.constraint import AnchorConstraint, Faulty, LoweredProgram
from axon_lsp.runtime.values.result import Result


@dataclass
class RuleCoverage:
    anchor: str
    rule: str | None
    """`None` for an anchor with an error in it, which no case can cover."""
    passes: int = 0
    fails: int = 0

    @property
    def gap(self) -> str | None:
        if self.rule is None:
            return "the anchor has an error"
        if self.passes and self.fails:
            return None
        return "no case fails it" if self.passes else "no case passes it" if self.fails else "no case reaches it"


class Coverage:
    """An anchor that several files import is counted once, under the first, with the cases of them all.

    `homes` tells, for each anchor of a program, which file declares it: a copy elsewhere is another anchor.
    """

    def __init__(self) -> None:
        self._rules: dict[tuple[str, str], dict[str | None, RuleCoverage]] = {}
        self._by_file: dict[str, list[RuleCoverage]] = {}

    def declare(self, file: str, program: LoweredProgram, homes: Mapping[str, str]) -> None:
        for name, anchor in program.anchors.items():
            if (name, homes[name]) not in self._rules:
                rules = (None,) if isinstance(anchor, Faulty) else live_rules(anchor)
                self._rules[name, homes[name]] = {rule: RuleCoverage(name, rule) for rule in rules}
                self._by_file.setdefault(file, []).extend(self._rules[name, homes[name]].values())

    def count(self, program: LoweredProgram, homes: Mapping[str, str], result: Result) -> None:
        passed, failed = set(), set()
        for check in result.checks:
            anchor = program.anchors[check.anchor]
            if check.status == "passed":
                passed.add((check.anchor, check.rule))
            # A pattern that had no input to read has not shown that it matches anything.
            elif check.status == "violated" or (
                check.failed and isinstance(anchor, AnchorConstraint) and check.rule not in anchor.reject
            ):
                failed.add((check.anchor, check.rule))
        for name, rule in passed | failed:
            if counted := self._rules[name, homes[name]].get(rule):
                counted.passes += (name, rule) in passed
                counted.fails += (name, rule) in failed

    def by_file(self) -> Iterator[tuple[str, list[RuleCoverage]]]:
        return iter(self._by_file.items())
