"""What guards a flow or an endpoint, and what an anchor guards."""

from collections.abc import Iterable, Iterator
from itertools import islice

from axon_lsp.ide.guards import ENDPOINT, HOW_AXON_APPLIES_THEM, Guard, Guards, Named
from axon_lsp.ide.markdown import code_span, paragraphs
from axon_lsp.ide.symbols_at import Symbol
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

GUARDING_KINDS = ("flow", "anchor", ENDPOINT)

_MOST_SHOWN = 10


def guarding_page(workspace: Workspace, file: SourceFile, symbol: Symbol) -> str | None:
    """`file` holds the cursor."""
    if symbol.declared is None or symbol.declared.nested or symbol.kind not in GUARDING_KINDS:
        return None
    if symbol.kind == ENDPOINT:
        home = workspace.refresh(symbol.file) if symbol.file is not file else file
        guard = Guards(workspace, home).of_endpoint(symbol.segment, symbol.node)
        return guard and _of_endpoint(guard)
    guards = list(islice(_guards(workspace, file, symbol), _MOST_SHOWN + 1))
    if symbol.kind == "flow":
        rows = [f"{_way_in(guard, file)}: {_stack(guard.anchors)}" for guard in guards]
        return _listed("Guarded by:", rows) if rows else "No `run` or endpoint starts this flow."
    rows = [f"{code_span(guard.flow.name)}, in {_way_in(guard, file)}{_rank(guard, symbol.name)}" for guard in guards]
    return _listed("Guards:", rows) if rows else paragraphs("No `run` binds it.", HOW_AXON_APPLIES_THEM)


def _guards(workspace: Workspace, file: SourceFile, symbol: Symbol) -> Iterator[Guard]:
    """Lazily, since thousands of files may import one anchor."""
    for holder in _holders(workspace, file, symbol):
        found = holder.analysis.resolve(symbol.name)
        guards = Guards(workspace, holder)
        if found and found[1] is symbol.declared:
            yield from guards.mentioning(symbol.name)
        if symbol.kind == "anchor":
            yield from guards.endpoints()


def _holders(workspace: Workspace, file: SourceFile, symbol: Symbol) -> Iterator[SourceFile]:
    yield file
    for other in (symbol.file, *workspace.importers_of(symbol.file)):
        index = other.analysis.index
        if other is not file and (index.is_used(symbol.name) or (symbol.kind == "anchor" and index.has(ENDPOINT))):
            linked = workspace.refresh(other).analysis.linkage.others.values()
            if other is symbol.file or symbol.file.analysis in linked:
                yield other


def _of_endpoint(guard: Guard) -> str:
    if not guard.anchors:
        return f"No anchor guards {code_span(guard.flow.name)} here: the program has none."
    return paragraphs(
        f"{code_span(guard.flow.name)} is guarded here by {_stack(guard.anchors)}.", HOW_AXON_APPLIES_THEM
    )


def _listed(title: str, rows: list[str]) -> str:
    shown = [*rows[:_MOST_SHOWN], *["and more: `axon-lsp guards` lists them all"] * (len(rows) > _MOST_SHOWN)]
    return paragraphs(title, "\n".join(f"- {row}" for row in shown), HOW_AXON_APPLIES_THEM)


def _way_in(guard: Guard, file: SourceFile) -> str:
    place = f"line {guard.line + 1}"
    if guard.path and guard.path != file.path:
        place += f" of {code_span(guard.path.name)}"
    if guard.endpoint:
        return f"the endpoint {code_span(guard.endpoint)} on {place}"
    return f"the `run`{f' as {code_span(guard.persona)}' if guard.persona else ''} on {place}"


def _stack(anchors: Iterable[Named]) -> str:
    names = [code_span(anchor.name) + f" ({anchor.fault})" * bool(anchor.fault) for anchor in anchors]
    more = f", and {len(names) - _MOST_SHOWN:,} more" * (len(names) > _MOST_SHOWN)
    return ", then ".join(names[:_MOST_SHOWN]) + more or "no anchor"


def _rank(guard: Guard, name: str) -> str:
    names = [anchor.name for anchor in guard.anchors]
    return f" ({names.index(name) + 1} of {len(names)})" if len(names) > 1 and name in names else ""
