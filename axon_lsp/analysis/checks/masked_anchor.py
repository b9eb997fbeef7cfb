"""A lenient anchor stands ahead of one that would stop the text.

The first anchor that fails ends the stack, whatever its policy. If that policy is `log`, `warn` or
`log_and_continue`, the text faces only the `reject` lists of the later anchors, where a match raises an error. Their
`require`, floor and `fallback` never apply. List the strict anchors first.

Bad:
```axon
anchor Cited { require: source_citation on_violation: log }
anchor Backed { require: evidence_backed }
flow Answer() { }
run Answer() constrained_by [Cited, Backed]
```
Good:
```axon
anchor Cited { require: source_citation on_violation: log }
anchor Backed { require: evidence_backed }
flow Answer() { }
run Answer() constrained_by [Backed, Cited]
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.editing.site import Site, Span
from axon_lsp.analysis.editing.surgery import line_end_after, start_with_comments
from axon_lsp.analysis.facts import bound_anchors
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.policy import enforce_point, is_lenient, reaction, stack_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.anchors import entries
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.style import margin_at
from axon_lsp.syntax.tree import Edit, Fix, Node

CODE = Code("masked-anchor", Severity.WARNING, __doc__)


def _sides(anchor: Node) -> tuple[str, ...]:
    return {"on_input": ("input",), "always": ("input", "output")}.get(enforce_point(anchor), ("output",))


@CODE.check("run")
def lenient_ahead_of_strict(run: Node, scope: Scope) -> Iterator[Finding]:
    next_strict: dict[str, Node] = {}
    for name, anchor in reversed(stack_of(run, scope)):
        if not is_lenient(anchor):
            if reaction(anchor)[0] in entries("on_violation"):
                next_strict.update(dict.fromkeys(_sides(anchor), name))
        elif masked := next((next_strict[side] for side in _sides(anchor) if side in next_strict), None):
            lenient, strict = quoted(name.text), quoted(masked.text)
            yield CODE.at(
                name,
                f"When {lenient} fails, its `{reaction(anchor)[0]}` ends the stack and lets the text through, "
                f"unchecked by the `require` of {strict}. Put {strict} first.",
            )


@CODE.fix
def strict_anchors_first(site: Site) -> Iterator[Fix]:
    """The order among the strict ones, and among the lenient ones, stays."""
    if (run := site.innermost("run")) is None:
        return
    names = bound_anchors(run)
    reordered = sorted(names, key=lambda name: _is_lenient(site, name))
    parts = {name: _with_comments(site, site.span(name)) for name in names}
    # Comments can only move with their anchors where each anchor has a line to itself.
    movable = min(map(len, parts.values()))
    edits = [
        Edit(*old, site.text[new.start : new.end])
        for name, replacement in zip(names, reordered, strict=True)
        for old, new in zip(parts[name][:movable], parts[replacement], strict=False)
        if site.text[old.start : old.end] != site.text[new.start : new.end]
    ]
    yield Fix("Put the strict anchors first", tuple(sorted(edits)))


def _is_lenient(site: Site, name: Node) -> bool:
    found = site.module.resolve(name.text)
    return found is not None and is_lenient(found[1].node)


def _with_comments(site: Site, name: Span) -> list[Span]:
    """The name, the comments above it, and the comment at the end of its line."""
    after = name.end + site.text.startswith(",", name.end)
    line_end = line_end_after(site.text, after)
    if line_end is None or margin_at(site.text, name.start) is None:
        return [name]
    return [name, Span(start_with_comments(site, site.segment, name.start), name.start), Span(after, line_end)]
