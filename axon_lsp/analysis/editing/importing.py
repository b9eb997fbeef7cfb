"""Adds a name to the imports of a file."""

from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.editing.surgery import add_after, line_end_after, start_with_comments
from axon_lsp.syntax.tree import Edit, Fix


def import_edits(site: Site, module: str, name: str) -> list[Edit]:
    statements = [(s, found.node) for s, found in site.module.index.subjects("import") if not s.faults]
    for segment, statement in statements:
        if statement.items and not statement.child("scoped") and statement.all("module_path")[0].text == module:
            return add_after(site, site.span(statement.items[-1], segment), [name], ",")
    line, newline = f"import {module}.{{{name}}}", site.style.newline
    for segment, statement in reversed(statements):
        if line_end_after(site.text, (span := site.span(statement, segment)).end) is not None:
            return add_after(site, span, [line])
    first = site.module.document.segments[0]
    start = start_with_comments(site, first, first.node.start)
    return [Edit(start, start, line + newline * 2)]


def with_its_uses(site: Site, fix: Fix) -> Fix:
    """The uses of a misspelt import resolve to it, and would be left undefined if it alone were mended."""
    imported = site.innermost("imported")
    if imported is None:
        return fix
    uses = (
        Edit(*site.span(reference.node, facts.segment), fix.edits[0].text)
        for facts in site.module.facts.values()
        for reference in facts.references
        if reference.node.text == imported.text == facts.segment.text[reference.node.start : reference.node.end]
    )
    return Fix(fix.title, tuple(sorted({*fix.edits, *uses})))
