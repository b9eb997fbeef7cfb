"""`axon-lsp guards`: which anchors guard each `run` and each endpoint."""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from axon_lsp.cli.every_core import in_batches
from axon_lsp.cli.selection import select_files
from axon_lsp.cli.terminal import Paint, complain, counted, safe
from axon_lsp.ide.guards import HOW_AXON_APPLIES_THEM, FileGuards, Guard, Guards, Named, unstarted_flows
from axon_lsp.workspace.workspace import Workspace

Found = dict[Path, FileGuards]

_ACTIVE_IN_MERMAID = re.compile(r"[^A-Za-z0-9 ,./_-]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|(?<=direction) ")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files, or folders to walk (default: .)")
    parser.add_argument("--require", action="store_true", help="fail if a `run` or an endpoint has no working anchor")
    parser.add_argument("--format", choices=_WRITERS, default="text", help="how to write the list (default: text)")


def run(args: argparse.Namespace) -> int:
    selection = select_files(args.paths, force_exclude=False)
    if selection is None:
        return 2
    found = dict(zip(selection.files, in_batches(_guards_of, selection.files), strict=True))
    print("\n".join(_WRITERS[args.format](found)))
    doubts = [f"{path}: {file.doubt}" for path, file in found.items() if file.doubt]
    for doubt in doubts:
        complain(doubt)
    if doubts or not selection.complete:
        return 2
    unguarded = sum(not guard.is_guarded for _, guard in _each(found))
    if args.require and unguarded and args.format != "text":
        complain(_summary(found))
    return int(args.require and unguarded > 0)


def _guards_of(paths: list[Path]) -> list[FileGuards]:
    workspace = Workspace()
    return [
        Guards(workspace, workspace.refresh(file)).of_file()
        if (file := workspace.file(path))
        else FileGuards([], [], "This file is gone, or is a link to nothing.")
        for path in paths
    ]


def _each(found: Found) -> Iterator[tuple[Path, Guard]]:
    return ((path, guard) for path, file in found.items() for guard in file.guards)


def _summary(found: Found) -> str:
    guards = [guard for _, guard in _each(found)]
    if not guards:
        return f"No `run` or endpoint in {counted(len(found), 'file')}."
    kinds = [guard.kind for guard in guards]
    counts = " and ".join(counted(kinds.count(kind), kind) for kind in ("run", "endpoint") if kind in kinds)
    unguarded = sum(not guard.is_guarded for guard in guards)
    return f"{counts}: {f'{unguarded:,} unguarded' if unguarded else 'all guarded'}."


def _text(found: Found) -> Iterator[str]:
    paint, unstarted = Paint.for_stream(sys.stdout), set(unstarted_flows(found.values()))
    for path, file in found.items():
        rows = [(g.line, g.label, paint(safe(g.summary), "green" if g.is_guarded else "red")) for g in file.guards]
        idle = paint("no `run` or endpoint starts it", "dim")
        rows += [(flow.line or 0, f"flow {flow.name}", idle) for flow in file.flows if flow in unstarted]
        for line, label, summary in sorted(rows):
            yield f"{paint(f'{safe(path.as_posix())}:{line + 1}:', 'dim')} {paint(safe(label), 'bold')}: {summary}"
    yield _summary(found)
    if any(_each(found)):
        yield paint(HOW_AXON_APPLIES_THEM, "dim")


def _json(found: Found) -> Iterator[str]:
    rows = [
        {
            "path": str(path),
            "line": guard.line + 1,
            "kind": guard.kind,
            "flow": guard.flow.name,
            "persona": guard.persona,
            "endpoint": guard.endpoint,
            "anchors": [anchor.name for anchor in guard.anchors],
            "broken": [anchor.name for anchor in guard.anchors if anchor.fault],
        }
        for path, guard in _each(found)
    ]
    yield json.dumps(rows, indent=2)


def _mermaid(found: Found) -> Iterator[str]:
    """An anchor that several files share is one node. Each arrow has the anchor's place in the firing order."""
    numbers, anchors, arrows = count(1), dict[Named, str](), []
    yield "flowchart LR"
    for path, file in found.items():
        if not file.guards:
            continue
        yield f'    subgraph file{next(numbers)}["{_as_text(path.as_posix())}"]'
        for guard in file.guards:
            node, label = f"way{next(numbers)}", guard.label + ": unguarded" * (not guard.is_guarded)
            yield f'        {node}["{_as_text(label)}"]' + ":::fault" * (not guard.is_guarded)
            for place, anchor in enumerate(guard.anchors, 1):
                arrows.append(f"    {node} -->|{place}| {anchors.setdefault(anchor, f'anchor{len(anchors) + 1}')}")
        yield "    end"
    for anchor, node in anchors.items():
        yield f'    {node}(["{_as_text(anchor.label)}"])' + ":::fault" * bool(anchor.fault)
    yield from arrows
    yield "    classDef fault stroke:#d33,stroke-width:2px,stroke-dasharray:4"


def _as_text(label: str) -> str:
    """Mermaid reads quotes, HTML, Markdown and directives in a label, but never what a character code stands for."""
    return _ACTIVE_IN_MERMAID.sub(lambda found: f"#{ord(found[0])};", label)


_WRITERS = {"text": _text, "json": _json, "mermaid": _mermaid}
