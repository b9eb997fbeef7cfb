"""Counts a replay's lines, in memory that does not grow with the log, and gives the report as JSON values."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from axon_lsp.language.prose import quoted
from axon_lsp.runtime.cases.replay.examples import Json
from axon_lsp.runtime.cases.replay.replayer import Flip, Judged, Plan, shown_name
from axon_lsp.runtime.cases.replay.trial import FLOORS
from axon_lsp.runtime.inputs.case import OUTCOMES
from axon_lsp.runtime.policy.stack import live_rules, resolve_stack
from axon_lsp.runtime.rules.masking import masked

EXAMPLES_OF_A_KIND = 40
MOST_GROUPS = 1000
OTHER_GROUPS = "(others)"
_MOST_BAD_LINES = 100
_MOST_GISTS = 200
_COMMONEST = 3
_LINES_OF_A_RULE = 5


@dataclass
class _Rule:
    statuses: Counter[str] = field(default_factory=Counter)
    hidden: int = 0
    gists: Counter[str] = field(default_factory=Counter)
    lines: list[Json] = field(default_factory=list)


class Tally:
    def __init__(self, plan: Plan, logs: Sequence[str]) -> None:
        self._plan, self._logs = plan, logs
        self._stack = resolve_stack(plan.program, plan.selection)
        self._outcomes: Counter[str] = Counter()
        self._rules = {(anchor.name, rule): _Rule() for anchor in self._stack.anchors for rule in live_rules(anchor)}
        self._groups: dict[str, Counter[str]] = defaultdict(Counter)
        self._labels: Counter[tuple[bool | None, bool]] = Counter()
        self._sweeps: Counter[tuple[bool | None, tuple[bool, ...]]] = Counter()
        self._notes: dict[str, None] = {}
        self._never_found = frozenset(plan.fields.places.values())
        self._bad_count, self._bad_lines = 0, list[Json]()
        self._examples: list[Json] = []
        self._shown: Counter[str] = Counter()
        self._kinds_of_flip: dict[Flip, int] = {}
        self._flips = array("Q")
        """Three numbers for each, since all are listed: its log, its line and its kind."""

    @property
    def sated(self) -> frozenset[str]:
        """The kinds that have all their examples."""
        return frozenset(kind for kind, count in self._shown.items() if count >= EXAMPLES_OF_A_KIND)

    def add(self, log: int, line: int, judged: Judged | str) -> None:
        place = {"log": self._logs[log], "line": line}
        if isinstance(judged, str):
            self._bad_count += 1
            if len(self._bad_lines) < _MOST_BAD_LINES:
                self._bad_lines.append(place | {"reason": self._masked_reason(judged)})
            return
        self._outcomes[judged.outcome] += 1
        self._labels[judged.is_good, judged.outcome != "accepted"] += 1
        self._sweeps[judged.is_good, judged.blocked_at] += 1
        self._notes.update(dict.fromkeys(judged.notes))
        self._never_found &= judged.unmapped
        self._count_rules(judged, place)
        group = judged.group
        if group is not None:
            group = group if group in self._groups or len(self._groups) < MOST_GROUPS else OTHER_GROUPS
            self._groups[group][judged.outcome] += 1
        if judged.flip:
            self._flips.extend((log, line, self._kinds_of_flip.setdefault(judged.flip, len(self._kinds_of_flip))))
        if judged.example and any(self._shown[kind] < EXAMPLES_OF_A_KIND for kind in judged.kinds):
            self._shown.update(judged.kinds)
            why = {"why": judged.flip.why} if judged.flip else {}
            self._examples.append(
                place | {"kinds": judged.kinds, "group": group, "good": judged.is_good} | why | judged.example
            )

    def _masked_reason(self, reason: str) -> str:
        return masked(reason) if self._plan.masks else reason

    def _count_rules(self, judged: Judged, place: Json) -> None:
        for key in dict.fromkeys((failure.anchor, failure.rule) for failure in judged.failures):
            failures = [failure for failure in judged.failures if failure[:2] == key]
            rule = self._rules.setdefault(key, _Rule())
            rule.statuses["violated" if any(each.status == "violated" for each in failures) else "unsatisfiable"] += 1
            rule.hidden += judged.anchor not in (None, key[0])
            gists = sorted({gist for failure in failures for gist in failure.gists})
            rule.gists.update(gist for gist in gists if gist in rule.gists or len(rule.gists) < _MOST_GISTS)
            rule.lines += [place] * (len(rule.lines) < _LINES_OF_A_RULE)

    def flips(self) -> Iterator[Json]:
        kinds, numbers = list(self._kinds_of_flip), iter(self._flips)
        for log, line, kind in zip(numbers, numbers, numbers, strict=True):
            yield {"log": self._logs[log], "line": line, **kinds[kind]._asdict()}

    def report(self) -> Json:
        """All but the list of `flips`, which may be long."""
        plan, names = self._plan, self._group_names()
        report: Json = {
            "anchors": list(self._stack.names),
            "logs": list(self._logs),
            "masked": plan.masks,
            **_counts(self._outcomes),
            "bad_lines": {"count": self._bad_count, "first": self._bad_lines},
            "rules": [_rule(*key, rule) for key, rule in self._rules.items()],
            "notes": [*self._notes, *(f"--map: no line has {quoted(each)}." for each in sorted(self._never_found))],
        }
        if plan.fields.by is not None:
            report["by"] = plan.fields.by
            report["groups"] = {names[group]: _counts(self._groups[group]) for group in sorted(self._groups)}
        if plan.fields.label is not None:
            report["labels"] = self._label_counts()
        if plan.swept:
            floor = self._stack.floor(self._stack.anchors[self._stack.names.index(plan.swept)])
            report["swept"] = {"anchor": plan.swept, "floor": floor}
            report["sweep"] = [self._at_floor(index) for index in range(len(FLOORS))]
        if plan.earlier:
            report["changes"] = self._changes()
        report["examples"] = [example | {"group": names.get(example["group"])} for example in self._examples]
        return report

    def _group_names(self) -> dict[str, str]:
        """Groups that masking would make one are numbered apart."""
        names: dict[str, str] = {}
        taken: Counter[str] = Counter(list(self._groups))
        for group in self._groups:
            name = shown_name(group, masks=self._plan.masks)
            taken[name] += name != group
            names[group] = group if name == group else f"{name} {taken[name]}"
        return names

    def _label_counts(self) -> Json:
        labels = self._labels
        return {
            "key": self._plan.fields.label,
            "good": labels[True, True] + labels[True, False],
            "bad": labels[False, True] + labels[False, False],
            "unlabelled": labels[None, True] + labels[None, False],
            "good_blocked": labels[True, True],
            "bad_accepted": labels[False, False],
        }

    def _at_floor(self, index: int) -> Json:
        counts: Counter[tuple[bool | None, bool]] = Counter()
        for (is_good, blocked_at), count in self._sweeps.items():
            counts[is_good, blocked_at[index]] += count
        is_labelled = self._plan.fields.label is not None
        return {
            "value": FLOORS[index],
            "blocked": sum(count for (_, is_blocked), count in counts.items() if is_blocked),
            "good_blocked": counts[True, True] if is_labelled else None,
            "bad_accepted": counts[False, False] if is_labelled else None,
        }

    def _changes(self) -> list[Json]:
        """The flips, by what became of them and why."""
        changes = {flip: {**flip._asdict(), "count": 0, "lines": []} for flip in self._kinds_of_flip}
        for flip in self.flips():
            change = changes[Flip(flip["before"], flip["after"], flip["why"])]
            change["count"] += 1
            change["lines"] += [{"log": flip["log"], "line": flip["line"]}] * (change["count"] <= EXAMPLES_OF_A_KIND)
        return sorted(changes.values(), key=lambda change: -change["count"])


def _counts(outcomes: Counter[str]) -> Json:
    return {"cases": outcomes.total(), "outcomes": {name: outcomes[name] for name in OUTCOMES}}


def _rule(anchor: str, name: str, rule: _Rule) -> Json:
    return {
        "anchor": anchor,
        "rule": name,
        "violated": rule.statuses["violated"],
        "unsatisfiable": rule.statuses["unsatisfiable"],
        "behind_another": rule.hidden,
        "findings": [{"message": gist, "count": count} for gist, count in rule.gists.most_common(_COMMONEST)],
        "lines": rule.lines,
    }
