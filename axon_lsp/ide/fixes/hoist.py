"""Moves a nested anchor to the top level, and binds it to the runs of the flow that held it."""

from collections.abc import Iterator
from itertools import count

from axon_lsp.analysis.facts import flow_name
from axon_lsp.ide.fixes.binding import bind
from axon_lsp.ide.fixes.site import Site, Span
from axon_lsp.ide.fixes.surgery import declare_before, line_end_after, remove, start_with_comments
from axon_lsp.ide.formatting.style import margin_at
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Edit, Fix, Node


def hoist_anchor(site: Site) -> Iterator[Fix]:
    anchor = site.innermost("declaration")
    if anchor is None or anchor.name is None or not site.spelling(anchor).endswith("}"):
        return
    written, own = anchor.name.text, site.span(anchor)
    name = next(name for name in (f"{written}{n if n > 1 else ''}" for n in count(1)) if not site.is_taken(name))
    has_own_lines = margin_at(site.text, own.start) is not None
    span = Span(
        start_with_comments(site, site.segment, own.start),
        (has_own_lines and line_end_after(site.text, own.end)) or own.end,
    )
    at = site.span(anchor.name)
    moved = site.text[span.start : at.start] + name + site.text[at.end : span.end]
    line, _ = site.file.document.lines.position(own.start)
    line_text = site.file.document.lines.line_text(line)
    moved = _outdented(moved.rstrip(), line_text[: len(line_text) - len(line_text.lstrip())])

    bindings = list(_bindings(site, name, anchor))
    title = f"Move {quoted(written)} to the top level" + (f" as {quoted(name)}" if name != written else "")
    branch = site.innermost("branch")
    # An arrow cannot be left with nothing after it.
    removal = Edit(site.span(branch).start, span.end, "{ }") if branch and anchor in branch.children else None
    edits = (declare_before(site, site.segment, moved), removal or remove(site, span, keep_comments=False), *bindings)
    yield Fix(title + (", and bind it to the flow's `run`" if bindings else ""), edits)


def _bindings(site: Site, name: str, anchor: Node) -> Iterator[Edit]:
    holder = site.segment.node
    if holder.text != "flow" or holder.name is None:
        return
    for facts in site.file.analysis.index.runs_of(holder.name.text):
        for run in facts.nodes("run"):
            if flow_name(run) == holder.name.text and not facts.segment.faults:
                yield from bind(site, facts.segment, run, name, anchor)


def _outdented(text: str, margin: str) -> str:
    """The lines of a string are its content, and stay as they are."""
    parts: list[str] = []
    done = 0
    for string in (token for token in tokens_and_comments(text) if token.kind == "STR"):
        parts += (text[done : string.start].replace("\n" + margin, "\n"), text[string.start : string.end])
        done = string.end
    return "".join(parts) + text[done:].replace("\n" + margin, "\n")
