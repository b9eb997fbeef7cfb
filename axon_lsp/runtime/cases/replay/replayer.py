"""Judges the lines of a log, each into a small record that can cross between processes."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from axon_lsp.runtime.cases.replay.examples import Example, Json
from axon_lsp.runtime.cases.replay.log_fields import LogFields
from axon_lsp.runtime.cases.replay.trial import Trial
from axon_lsp.runtime.inputs.case import Case, read_case
from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.inputs.json_lines import Line
from axon_lsp.runtime.policy.stack import ResolvedStack, resolve_stack
from axon_lsp.runtime.rules.masking import masked
from axon_lsp.runtime.rules.registry import HostCode, Registry, failing_closed
from axon_lsp.runtime.rules.subject import EvidenceCache
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.masks import QUOTATION
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Check, Result

_LONGEST_NAME = 200
_LIST_OF_GAPS = re.compile(r"…(?:(?:,| or| and) …)+")
_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?\b")


@dataclass(frozen=True)
class Plan:
    """All that a replay is asked, in plain values."""

    program: LoweredProgram
    selection: Mapping[str, object]
    fields: LogFields
    earlier: LoweredProgram | None = None
    """The policy to compare with."""
    swept: str | None = None
    """The anchor whose floor moves."""
    masks: bool = True
    confine: Path | None = None
    """No evidence is read from outside this folder."""


class Failure(NamedTuple):
    anchor: str
    rule: str
    status: str
    gists: frozenset[str]
    """Its findings' messages, less their particulars."""


class Flip(NamedTuple):
    before: str
    after: str
    why: str


@dataclass(frozen=True)
class Judged:
    outcome: str
    anchor: str | None
    failures: tuple[Failure, ...]
    notes: tuple[str, ...]
    group: str | None
    is_good: bool | None
    blocked_at: tuple[bool, ...]
    flip: Flip | None
    unmapped: frozenset[str]
    """The places of `--map` at which the line has nothing."""
    example: Json | None = None

    @property
    def kinds(self) -> list[str]:
        """What a reader may want examples of."""
        kinds = [self.outcome, *dict.fromkeys(f"{failure.anchor}.{failure.rule}" for failure in self.failures)]
        if self.is_good is not None and self.is_good != (self.outcome == "accepted"):
            kinds.append("good_blocked" if self.is_good else "bad_accepted")
        return [*kinds, "flip"] if self.flip else kinds


class Replayer:
    def __init__(self, plan: Plan, host: HostCode) -> None:
        self._plan = plan
        self._policies = [_policy(each, plan, host) for each in (plan.program, plan.earlier) if each]
        self._cache = EvidenceCache()
        self._files: dict[Path, EvidenceFiles] = {}

    def read(self, value: object, folder: Path) -> Case:
        """`folder` is the log's, to which a path in `evidence` is relative."""
        if folder not in self._files:
            self._files[folder] = EvidenceFiles(folder, self._plan.confine)
        case = read_case({**self._plan.fields.case(value, folder), **self._plan.selection}, self._files[folder])
        if case.steps[0].output is None and any(each.enforce != "on_input" for each in self._policies[0][0].anchors):
            assert isinstance(value, Mapping)
            raise self._plan.fields.lacks_output(value)
        return case

    def trials(self, case: Case) -> list[Trial]:
        """Under the present policy, and then under the earlier one."""
        return [Trial(stack, registry, case, self._cache) for stack, registry in self._policies]

    def judge(self, line: Line, folder: Path, sated: Collection[str] = ()) -> Judged | str:
        """A bad line gives the reason. A line whose kinds are all `sated` comes without its example."""
        try:
            return failing_closed("replay", lambda: self._judge(line.value(), folder, sated))
        except Refusal as refusal:
            return str(refusal)

    def _judge(self, value: object, folder: Path, sated: Collection[str]) -> Judged:
        plan = self._plan
        now, *earlier = trials = self.trials(self.read(value, folder))
        flip = next((_flip(each, now) for each in earlier if _fate(each.result) != _fate(now.result)), None)
        judged = Judged(
            now.result.outcome,
            now.result.anchor,
            tuple(map(_failure, now.failures)),
            now.result.notes,
            plan.fields.group(value),
            plan.fields.is_good(value),
            now.blocked_at_each_floor(plan.swept) if plan.swept else (),
            flip,
            plan.fields.unmapped(value),
        )
        if all(kind in sated for kind in judged.kinds):
            return judged
        example = Example(trials if flip else [now], masks=plan.masks)
        name = now.case.name and shown_name(now.case.name, masks=plan.masks)
        shown = {"name": name, "input": example.question(now), **example.verdict(now)}
        return replace(judged, example=shown | {"before": example.verdict(earlier[0])} if flip else shown)


def shown_name(name: str, *, masks: bool) -> str:
    """Of a line or a group, which may be a user's mail address as well as a model's name."""
    shown = masked(name) if masks else name
    return shown if len(shown) <= _LONGEST_NAME else f"{shown[:_LONGEST_NAME]}…"


def _policy(program: LoweredProgram, plan: Plan, host: HostCode) -> tuple[ResolvedStack, Registry]:
    stack, registry = resolve_stack(program, plan.selection), Registry(program.catalog, host)
    for anchor in stack.anchors:
        registry.check_implemented(anchor)
    return stack, registry


def _failure(check: Check) -> Failure:
    """What is unsatisfiable lacks a field, and its message names that field rather than quoting the text."""
    messages = (finding.message for finding in check.findings)
    gists = map(_gist, messages) if check.status == "violated" else messages
    return Failure(check.anchor, check.rule, check.status, frozenset(gists))


def _gist(message: str) -> str:
    gist = _LIST_OF_GAPS.sub("…", _NUMBER.sub("…", QUOTATION.sub("…", message)))
    return gist.replace(", …,", "").replace("….", "…")


def _fate(result: Result) -> tuple[str, bool]:
    """`escalate` and `warn` are both `handled`, but only one keeps the text from the caller."""
    return result.outcome, result.text is None


def _flip(before: Trial, after: Trial) -> Flip:
    was, now = (list(dict.fromkeys(_deciding(trial))) for trial in (before, after))
    gone, come = [each for each in was if each not in now], [each for each in now if each not in was]
    changes = [
        f"{verb} {', '.join(rules)}" for verb, rules in (("now fails", come), ("no longer fails", gone)) if rules
    ]
    why = (
        "; ".join(changes)
        or f"{after.result.anchor or before.result.anchor} now gives {_reaction(after)}, not {_reaction(before)}"
    )
    return Flip(before.result.outcome, after.result.outcome, why)


def _reaction(trial: Trial) -> str:
    return trial.result.target or trial.result.outcome


def _deciding(trial: Trial) -> Iterator[str]:
    return (f"{check.anchor}.{check.rule}" for check in trial.result.checks if check.failed)
