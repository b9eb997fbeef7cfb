"""Runs the checks on a segment, and keeps their findings for as long as what they looked up stays the same."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from axon_lsp.analysis.checks.syntax import without_echoes
from axon_lsp.analysis.facts import Facts, Parts, Subject
from axon_lsp.analysis.findings import SEGMENT, TEXT, Finding
from axon_lsp.analysis.gathering import gather
from axon_lsp.analysis.index import Key
from axon_lsp.analysis.module import Module
from axon_lsp.analysis.registry import checks_by_subject
from axon_lsp.analysis.scope import Scope, Surroundings
from axon_lsp.syntax.parser import parse_segment
from axon_lsp.syntax.spares import Spares
from axon_lsp.syntax.tokens import Source
from axon_lsp.syntax.tree import Segment

_log = logging.getLogger(__name__)

_Placed = tuple[int, list[Finding]]
"""Findings, and where their piece started when they were made."""


class Checker:
    """The unit of checking is a segment's facts, or in a long flow those of each piece and of the rest."""

    def __init__(self) -> None:
        self.stale: set[Segment] = set()
        self.crashed: set[Segment] = set()
        self._looked_up: dict[Facts, tuple[Key, ...]] = {}
        self._watchers: dict[Key, set[Facts]] = defaultdict(set)
        self._clean: set[Facts] = set()
        """Pieces with no finding. A fault elsewhere in the flow only ever silences checks, so they have none then."""
        self._found: dict[tuple[Facts, bool], _Placed] = {}
        """For other pieces, by whether the flow had a fault. Typing goes to and fro between the two."""

    def replace(self, removed: list[Facts], added: list[Facts]) -> None:
        old, new = ([facts for facts in side if facts.parts] for side in (removed, added))
        if len(old) == len(new) == 1 and old[0].traits() == new[0].traits():
            assert old[0].parts and new[0].parts
            gone = [old[0].parts.shell, *new[0].parts.dropped]
            self.announce(_rebound(gone, [new[0].parts.shell, *new[0].parts.fresh]))
            gone += [facts for facts in removed if not facts.parts]
        else:
            gone = [unit for facts in removed for unit in _units(facts)]
        for unit in gone:
            self._forget(unit)
        for segments in (self.stale, self.crashed):
            segments.difference_update(facts.segment for facts in removed)
        self.stale.update(facts.segment for facts in added)

    def announce(self, changed: Iterable[Key]) -> None:
        for unit in {unit for key in changed for unit in self._watchers.get(key, ())}:
            self._forget(unit)
            self.stale.add(unit.segment)

    def start_over(self, segments: Iterable[Segment]) -> None:
        self._clean.clear()
        self._found.clear()
        self.stale.update(segments)

    def check(self, module: Module, segment: Segment) -> tuple[Finding, ...]:
        self.stale.discard(segment)
        self.crashed.discard(segment)
        whole = module.facts[segment]
        surroundings = Surroundings(module, whole)
        own = whole.parts.shell if whole.parts else whole
        self._forget(own)
        found = self._run(own, surroundings, (TEXT, SEGMENT))
        if whole.parts:
            found += self._of_pieces(whole.parts, surroundings)
        if segment.faults:
            found = without_echoes(found, segment)
        return tuple(sorted(found, key=lambda finding: (finding.start, finding.code)))

    @classmethod
    def try_out(cls, module: Module, text: str, place: int) -> list[Finding]:
        """What one declaration would get as the segment at `place`. The module is left as it is.

        It may be half typed, so it is read with the closers that it lacks.
        """
        segment = parse_segment(Source(text), 0, Spares())
        closers = (edit for fault in segment.faults if fault.fix for edit in fault.fix.edits)
        if missing := [edit for edit in closers if edit.text.strip() in ("]", "}")]:
            # Faults are in the order of their openers, so the outermost closer comes first and stands last.
            for start, end, closer in missing:
                text = text[:start] + closer + text[end:]
            segment = parse_segment(Source(text), 0, Spares())
        segment.index = place
        facts = gather(segment, None)
        return cls()._run(facts, Surroundings(module, facts), (SEGMENT,))

    def _of_pieces(self, parts: Parts, surroundings: Surroundings) -> Iterator[Finding]:
        segment = parts.shell.segment
        has_faults = bool(segment.faults)
        for piece, unit in [entry for entry in parts.pieces.items() if entry[1] not in self._clean]:
            start = piece.node.start
            was_at, found = self._found.get((unit, has_faults)) or (start, self._run(unit, surroundings, (SEGMENT,)))
            if was_at != start:
                found = [_moved(finding, start - was_at) for finding in found]
            if segment in self.crashed:
                self._forget(unit)
            elif found or has_faults:
                self._found[unit, has_faults] = start, found
            else:
                self._clean.add(unit)
            yield from found

    def _run(self, unit: Facts, surroundings: Surroundings, general: tuple[str, ...]) -> list[Finding]:
        segment = unit.segment
        scope = Scope(unit, surroundings)
        checks = checks_by_subject(with_laws=not segment.faults)
        found: list[Finding] = []
        for subject in (*(Subject(key, segment.node, True) for key in general), *unit.subjects):
            scope.enforced = subject.enforced
            for check in checks.get(subject.key, ()):
                try:
                    found += check(subject.node, scope)
                except Exception:
                    self.crashed.add(segment)
                    _log.exception("The check %s.%s failed, and was skipped", check.__module__, check.__name__)
        if scope.looked_up:
            self._looked_up[unit] = tuple(scope.looked_up.union(self._looked_up.get(unit, ())))
            for key in scope.looked_up:
                self._watchers[key].add(unit)
        return found

    def _forget(self, unit: Facts) -> None:
        self._clean.discard(unit)
        self._found.pop((unit, False), None)
        self._found.pop((unit, True), None)
        for key in self._looked_up.pop(unit, ()):
            watchers = self._watchers[key]
            watchers.discard(unit)
            if not watchers:
                del self._watchers[key]


def _units(facts: Facts) -> Iterable[Facts]:
    return (facts.parts.shell, *facts.parts.pieces.values()) if facts.parts else (facts,)


def _rebound(gone: list[Facts], fresh: list[Facts]) -> list[Key]:
    old, new = (Counter((b.name, b.fingerprint) for unit in side for b in unit.bindings) for side in (gone, fresh))
    return [("local", name) for name, _ in (old - new) + (new - old)]


def _moved(finding: Finding, shift: int) -> Finding:
    fix = finding.fix and finding.fix.moved(shift)
    return Finding(finding.code, finding.severity, finding.start + shift, finding.end + shift, finding.message, fix)
