"""Which anchors guard each way into a flow: each `run`, and each endpoint."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from axon_lsp.analysis.facts import Declared, bound_anchors, flow_name, persona_of
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.findings import Spanned
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node, Segment
from axon_lsp.workspace.broken_imports import errors_in
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

ENDPOINT = "axonendpoint"
HOW_AXON_APPLIES_THEM = (
    "`axon run` applies only the anchors that a `run` binds. AXON's server applies every anchor in the program."
)


class Named(NamedTuple):
    """A flow or an anchor, and where it is declared; the line counts from 0."""

    name: str
    path: Path | None = None
    line: int | None = None
    fault: str | None = None
    """Why an anchor guards nothing, in words that follow its name."""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.fault})" if self.fault else self.name


class Guard(NamedTuple):
    kind: Literal["run", "endpoint"]
    path: Path | None
    line: int
    flow: Named
    anchors: tuple[Named, ...]
    """In firing order."""
    persona: str | None = None
    endpoint: str | None = None

    @property
    def is_guarded(self) -> bool:
        return any(anchor.fault is None for anchor in self.anchors)

    @property
    def label(self) -> str:
        if self.kind == "endpoint":
            return f"endpoint {self.endpoint} serves {self.flow.name}"
        return f"run {self.flow.name}" + f" as {self.persona}" * bool(self.persona)

    @property
    def summary(self) -> str:
        return ", ".join(anchor.label for anchor in self.anchors) or "no anchor"


class FileGuards(NamedTuple):
    guards: list[Guard]
    flows: list[Named]
    """Those that the file declares."""
    doubt: str | None
    """Why there may be more than was found."""


class Guards:
    """Of one refreshed file. Good until something is edited."""

    def __init__(self, workspace: Workspace, file: SourceFile) -> None:
        self._workspace = workspace
        self._file = file
        self._analysis = file.analysis
        self._homes = {file.analysis: file}

    def of_file(self) -> FileGuards:
        index = self._analysis.index
        found = [self.of_run(segment, run.node) for segment, run in index.subjects("run")]
        found += [self.of_endpoint(segment, endpoint.node) for segment, endpoint in index.subjects(ENDPOINT)]
        flows = [self._flow(flow.node.name.text) for _, flow in index.subjects("flow") if flow.node.name]
        return FileGuards(sorted(filter(None, found), key=lambda guard: guard.line), flows, self._doubt())

    def mentioning(self, name: str) -> Iterator[Guard]:
        """The runs and endpoints that name a flow or an anchor, in order."""
        for facts in self._analysis.index.users(name):
            runs = (
                run for run in facts.nodes("run") if name in (flow_name(run), *(n.text for n in bound_anchors(run)))
            )
            yield from filter(None, (self.of_run(facts.segment, run) for run in runs))
            served = (endpoint for endpoint in facts.nodes(ENDPOINT) if endpoint.text_of("execute") == name)
            yield from filter(None, (self.of_endpoint(facts.segment, endpoint) for endpoint in served))

    def endpoints(self) -> Iterator[Guard]:
        found = self._analysis.index.subjects(ENDPOINT)
        return filter(None, (self.of_endpoint(segment, endpoint.node) for segment, endpoint in found))

    def of_run(self, segment: Segment, run: Node) -> Guard | None:
        if not (flow := flow_name(run)):
            return None
        anchors = tuple(self._bound(name.text) for name in bound_anchors(run))
        persona, line = persona_of(run), _line(self._analysis, segment, run)
        return Guard("run", self._file.path, line, self._flow(flow), anchors, persona.text if persona else None)

    def of_endpoint(self, segment: Segment, endpoint: Node) -> Guard | None:
        if not (flow := endpoint.text_of("execute")) or endpoint.name is None:
            return None
        line = _line(self._analysis, segment, endpoint)
        return Guard(
            "endpoint", self._file.path, line, self._flow(flow), self.every_anchor, endpoint=endpoint.name.text
        )

    @cached_property
    def every_anchor(self) -> tuple[Named, ...]:
        """Of the program that this file is the entry of, as the compiler links it: each module before its importer."""
        return tuple(
            self._anchor(module, declared)
            for module in self._modules_in_order()
            for facts in dict.fromkeys(module.facts[segment] for segment, _ in module.index.subjects("anchor"))
            for declared in facts.declared
            if declared.kind == "anchor" and not declared.nested
        )

    def _modules_in_order(self) -> Iterator[FileAnalysis]:
        modules, seen = self._analysis.linkage.modules, {self._analysis}
        pending = [(self._analysis, iter(self._analysis.import_paths()))]
        while pending:
            unseen = (modules[path] for path in pending[-1][1] if path in modules and modules[path] not in seen)
            if module := next(unseen, None):
                seen.add(module)
                pending.append((module, iter(module.import_paths())))
            else:
                yield pending.pop()[0]

    def _bound(self, name: str) -> Named:
        found = self._analysis.resolve(name)
        if found is None or found[1].kind != "anchor" or found[1].nested:
            return Named(name, fault="no such anchor")
        return self._anchor(*found)

    def _anchor(self, module: FileAnalysis, declared: Declared) -> Named:
        named = self._named(module, declared)
        return named._replace(fault="has an error") if errors_in(module, declared) else named

    def _flow(self, name: str) -> Named:
        found = self._analysis.resolve(name)
        return self._named(*found) if found and found[1].kind == "flow" else Named(name)

    def _named(self, module: FileAnalysis, declared: Declared) -> Named:
        if module not in self._homes:
            self._homes[module] = self._workspace.refresh(self._workspace.file_of(module))
        return Named(declared.name, self._homes[module].path, _line(module, declared.segment, declared.node))

    def _doubt(self) -> str | None:
        if self._file.problem:
            return f"This file cannot be read. {self._file.problem}"
        if self._analysis.broken:
            segment = min(self._analysis.broken, key=lambda segment: segment.index)
            line = _line(self._analysis, segment, segment.faults[0]) + 1
            return f"A syntax error on line {line} may hide a `run`, an endpoint or an anchor."
        linkage = self._analysis.linkage
        if broken := next((path for path, module in linkage.others.items() if module.broken), None):
            return f"A syntax error in the module {quoted(broken)} may hide an anchor, or a part of one."
        return next(iter(linkage.failures.values()), None)


def unstarted_flows(files: Iterable[FileGuards]) -> list[Named]:
    """Those that no `run` or endpoint in these files starts, such as a fallback."""
    files = list(files)
    started = {guard.flow for file in files for guard in file.guards}
    return [flow for file in files for flow in file.flows if flow not in started]


def _line(module: FileAnalysis, segment: Segment, place: Spanned) -> int:
    return module.document.lines.position(module.document.start_of(segment) + place.start)[0]
