"""Turns a loaded program into the runtime's plain values. It fails closed: whatever has an error becomes `Faulty`."""

import re
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import Any

from axon_lsp.analysis.facts import Declared, bound_anchors, flow_name, persona_of
from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.findings import Severity
from axon_lsp.analysis.index import imports_of
from axon_lsp.analysis.policy import reaction
from axon_lsp.language.declarations import declarations
from axon_lsp.language.prose import Vocabulary, closest, quoted
from axon_lsp.runtime.values.constraint import AnchorConstraint, Binding, Faulty, LoweredProgram, Persona, Policy
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Node, Segment
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

_RUN_OR_ANCHOR = re.compile(r"\b(?:run\s+\w+\s*\(|anchor\s+\w+\s*\{)")
_NAMES_OF_A_MODULE = re.compile(r"\w\.\{")


def load_program(path: Path) -> LoweredProgram:
    workspace = Workspace()
    file = workspace.file(path)
    if file is None:
        raise Refusal(f"{path}: there is no such file.")
    return lower(workspace, file)


def lower(workspace: Workspace, file: SourceFile) -> LoweredProgram:
    workspace.refresh(file)
    if file.problem:
        raise Refusal(f"{file.path}: the file cannot be read. {file.problem}")
    if file.config.problems:
        raise Refusal(" ".join(file.config.complaints))
    own = _Module(file)
    anchors: dict[str, AnchorConstraint | Faulty] = {}
    personas: dict[str, Persona | Faulty] = {}
    flows = set()
    modules = {file.analysis: own}
    for name in _visible_names(file.analysis):
        found = file.analysis.resolve(name)
        if found is None:
            continue
        analysis, declared = found
        if analysis not in modules:
            modules[analysis] = _Module(workspace.refresh(workspace.file_of(analysis)))
        if declared.kind == "flow":
            flows.add(name)
        elif declared.kind == "anchor":
            anchors[name] = own.clash(name) or modules[analysis].fault(declared) or _constraint(name, declared.node)
        elif declared.kind == "persona":
            threshold = declared.node.number_of("confidence_threshold")
            personas[name] = own.clash(name) or modules[analysis].fault(declared) or Persona(name, threshold)
    runs = own.bindings(flows)
    # A `run` of a flow that the file cannot see is an error, and must stay a refusal.
    fallbacks = _linked_fallbacks(file.analysis, anchors.values()) - {binding.flow for binding in runs}
    return LoweredProgram(
        anchors, personas, frozenset(flows | fallbacks), runs, file.config.catalog, own.unreadable(flows)
    )


def _linked_fallbacks(analysis: FileAnalysis, anchors: Iterable[AnchorConstraint | Faulty]) -> set[str]:
    """Modules are linked whole, so an anchor's fallback flow comes with it, whether or not the file imports that."""
    policies = (anchor.on_violation for anchor in anchors if isinstance(anchor, AnchorConstraint))
    targets = {policy.target for policy in policies if policy.shape == "fallback"}
    homes = analysis.linkage.homes
    return {target for target in targets if target in homes and homes[target][1] == "flow"}


def _visible_names(analysis: FileAnalysis) -> list[str]:
    """In the order in which the file declares or imports them."""
    places = [(d.segment.index, d.node.start, d.name) for facts in analysis.facts.values() for d in facts.declared]
    for name in analysis.index.imported_names():
        if entry := analysis.index.imported(name):
            places.append((entry.segment.index, entry.node.start, name))
    return list(dict.fromkeys(name for *_, name in sorted(places)))


def _constraint(name: str, anchor: Node) -> AnchorConstraint:
    """Each field that the runtime has an attribute for is read by its shape. One not stated takes its default."""
    specs = (spec for spec in declarations()["anchor"].fields.values() if spec.name in AnchorConstraint.__annotations__)
    stated = {spec.name: _value(anchor, spec.name, spec.shape) for spec in specs}
    return AnchorConstraint(name, **{key: value for key, value in stated.items() if value is not None})


def _value(anchor: Node, key: str, shape: str) -> Any:
    if shape == "violation":
        word, target = reaction(anchor)
        return Policy("handler", word) if target is None else Policy("raise" if word == "raise" else "fallback", target)
    if shape == "word_list":
        return tuple(dict.fromkeys(value.text for value in anchor.values(key)))
    return anchor.number_of(key) if shape == "number" else anchor.text_of(key)


def _is_like_an_import(text: str) -> bool:
    opening = re.findall(r"\w+", text[:200].lower())[:4]
    return any(word == "import" or closest(word, ("import",)) for word in opening) or bool(
        _NAMES_OF_A_MODULE.search(text)
    )


def _dropped_anchors(run: Node) -> tuple[str, ...]:
    """Those of an earlier `constrained_by`, which the last one replaces."""
    bound = {name.text for name in bound_anchors(run)}
    written = (name.text for clause in run.all("clause") for name in clause.all("anchor_ref"))
    return tuple(dict.fromkeys(name for name in written if name not in bound))


class _Module:
    """Reads the findings as the checks made them, so that no ignore comment or severity can lift a refusal."""

    def __init__(self, file: SourceFile) -> None:
        self._file = file
        self._analysis = file.analysis
        self._findings = dict(file.analysis.findings())
        self._imported_from: dict[str, set[str]] = {}
        for segment, _ in file.analysis.index.subjects("import"):
            for entry in imports_of(file.analysis.facts[segment]):
                self._imported_from.setdefault(entry.name, set()).add(entry.module)

    def _line(self, segment: Segment, offset: int) -> int:
        document = self._file.document
        return document.lines.position(document.start_of(segment) + offset)[0] + 1

    def _faulty(self, subject: str, segment: Segment, offset: int, message: str) -> Faulty:
        place = f"line {self._line(segment, offset)}" + (f" of {self._file.path.name}" if self._file.path else "")
        return Faulty(f"{subject} has an error, on {place}: {message}")

    def _first_error(self, subject: str, segment: Segment, node: Node, codes: tuple[str, ...] = ()) -> Faulty | None:
        for finding in self._findings.get(segment, ()):
            inside = node.start <= finding.start <= node.end
            if inside and finding.severity is Severity.ERROR and (not codes or finding.code in codes):
                return self._faulty(subject, segment, finding.start, finding.message)
        if segment in self._analysis.partly_checked:
            return Faulty(f"{subject} could not be checked, through a bug in axon-lsp, so it gives no verdict.")
        return None

    def _spillover(self, subject: str, segment: Segment, keys: tuple[str, ...]) -> Faulty | None:
        """A `}` too many leaves a declaration that parses, with the rest of its fields lying after it."""
        segments = self._file.document.segments
        later = (segments[at] for at in range(segment.index + 1, len(segments)))
        for following in takewhile(lambda s: s.kind in ("junk", "close") and not s.node.name, later):
            words = (token.text for token in tokens_and_comments(following.text, following.cuts))
            if following.faults and any(word in keys or closest(word, keys) for word in words):
                return self._faulty(subject, following, following.faults[0].start, following.faults[0].message)
        return None

    def fault(self, declared: Declared) -> Faulty | None:
        subject = f"The {declared.kind} {quoted(declared.name)}"
        if self._file.config.problems:
            return Faulty(" ".join(self._file.config.complaints))
        keys = tuple(declarations()[declared.kind].fields)
        return (
            self.clash(declared.name)
            or self._first_error(subject, declared.segment, declared.node)
            or self._spillover(subject, declared.segment, keys)
            or self._lost_to_a_comment(subject, declared.segment)
        )

    def _lost_to_a_comment(self, subject: str, segment: Segment) -> Faulty | None:
        """Where lines end in CR alone, a `//` takes in lines that the author's editor shows as code."""
        for finding in self._findings.get(segment, ()):
            if finding.code == "ignored-text" and segment.text.startswith("//", finding.start):
                return self._faulty(subject, segment, finding.start, finding.message)
        return None

    def clash(self, name: str) -> Faulty | None:
        index, linkage = self._analysis.index, self._analysis.linkage
        count = len(index.declarations(name)) + sum(bool(m.index.declaration(name)) for m in linkage.others.values())
        if count > 1:
            return Faulty(f"{quoted(name)} is declared more than once. Rename all but one.")
        # A module that is missing, or lacks the name, may be the very one that the author means.
        if len(self._imported_from.get(name, ())) + bool(index.declaration(name)) > 1:
            return Faulty(f"{quoted(name)} is imported, and also comes from somewhere else. Keep one of them.")
        return None

    def bindings(self, flows: set[str]) -> tuple[Binding, ...]:
        bindings = []
        nearby = (self._analysis.index.vocabulary(("flow",)), Vocabulary(flows & self._imported_from.keys()))
        for segment, subject in self._analysis.index.subjects("run"):
            run = subject.node
            if flow := flow_name(run):
                persona = persona_of(run)
                about = f"The `run` of {quoted(flow)}"
                fault = (
                    self._first_error(about, segment, run, ("syntax",))
                    or self._cut_short(about, segment, run)
                    or self._runs_on(about, segment, run)
                    or self._holds_anchor(flow)
                )
                # Left out, a `run` with a slip in its flow's name would hand the flow another stack.
                if flow not in flows and (meant := nearby[0].closest(flow) or nearby[1].closest(flow)):
                    flow, fault = meant, fault or self._first_error(about, segment, run)
                anchors = tuple(name.text for name in bound_anchors(run))
                line = self._line(segment, run.start)
                named = persona.text if persona else None
                bindings.append(Binding(flow, named, anchors, line, fault, _dropped_anchors(run)))
        return tuple(bindings)

    def _holds_anchor(self, flow: str) -> Faulty | None:
        """Whoever wrote an anchor inside a flow believes that it guards that flow."""
        declared = self._analysis.index.declaration(flow)
        subject = f"The flow {quoted(flow)}"
        return self._first_error(subject, declared.segment, declared.node, ("nested-anchor",)) if declared else None

    def _cut_short(self, subject: str, segment: Segment, run: Node) -> Faulty | None:
        """A `run` has no closing mark, so junk right after one may be a misspelt clause."""
        if run is not segment.node:
            junk = [n for n in segment.node.walk() if n.kind == "junk" and not segment.text[run.end : n.start].strip()]
            culprit = segment if any(node.start >= run.end for node in junk) else None
        else:
            following = self._file.document.segments[segment.index + 1]
            culprit = (
                following if following.kind == "junk" and following.node.broken and not following.node.name else None
            )
        if culprit is None or not culprit.faults:
            return None
        return self._faulty(subject, culprit, culprit.faults[0].start, culprit.faults[0].message)

    def _runs_on(self, subject: str, segment: Segment, run: Node) -> Faulty | None:
        """Any token is an argument, so with its `)` lost a `run` still parses, and takes the next one's clauses."""
        arguments = run.child("arguments")
        if arguments is None or "constrained_by" not in (written := segment.text[arguments.start : arguments.end]):
            return None
        if all(token.kind == "STR" or token.text != "constrained_by" for token in tokens_and_comments(written, None)):
            return None
        return self._faulty(subject, segment, arguments.start, "Its arguments take in a `constrained_by`. Add the `)`.")

    def unreadable(self, flows: set[str]) -> Faulty | None:
        suspects = {*self._analysis.broken, *(segment for segment, _ in self._analysis.index.subjects("import"))}
        for segment in sorted(suspects, key=lambda segment: segment.index):
            hides = self._may_hide_a_policy(segment, flows)
            if hides and (fault := self._first_error("The file", segment, segment.node)):
                return fault
        return next(filter(None, (self._lost_to_a_comment("The file", segment) for segment in self._findings)), None)

    def _may_hide_a_policy(self, segment: Segment, flows: set[str]) -> bool:
        facts, node = self._analysis.facts[segment], segment.node
        if node.kind == "import" or (node.kind == "junk" and _is_like_an_import(segment.text[node.start :])):
            return True
        runs = [run for run in facts.nodes("run") if flow_name(run)]
        anchors = [declared for declared in facts.declared if declared.kind == "anchor"]
        if len(_RUN_OR_ANCHOR.findall(segment.text, node.start)) > len(runs) + len(anchors):
            return True
        if runs or anchors:
            return any(flow_name(run) not in flows for run in runs)
        return node.text in ("run", "anchor") or bool(
            re.search(r"constrained_by|\brequire\s*:", segment.text[node.start :])
        )
