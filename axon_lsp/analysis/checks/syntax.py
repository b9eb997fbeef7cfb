"""Text that does not parse, or a value of the wrong shape.

Each independent fault is marked once. A lost `}` or `"` is marked on its opener, and the declarations after it are
still checked.

Bad:
```axon
anchor Polite { require: source_citation reject: judgmental_language }
```
Good:
```axon
anchor Polite { require: source_citation reject: [judgmental_language] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.blocks import Blocks
from axon_lsp.analysis.editing.rebalancing import Trial, close_block
from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.findings import TEXT, Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.document import Document
from axon_lsp.syntax.misplaced_braces import explain_stray_closer, explain_unclosed_block
from axon_lsp.syntax.tree import Fix, Node, Segment

CODE = Code("syntax", Severity.ERROR, __doc__)


@CODE.check(TEXT)
def parse_faults(_node: Node, scope: Scope) -> Iterator[Finding]:
    for fault in scope.facts.segment.faults:
        yield CODE.at(fault, fault.message, fault.fix)


@CODE.fix
def put_back_a_lost_mark(site: Site) -> Iterator[Fix]:
    segment = site.segment
    if segment.kind == "open":
        yield close_block(site)
        return
    origin, trial = site.module.document.start_of(segment), Trial(site)
    if not trial.is_affordable:
        return
    own = next((fault.fix for fault in segment.faults if fault.start == site.offset), None)
    if not (own and own.title.startswith("Add") and trial.mends(own.moved(origin))) and (fix := trial.lost_mark()):
        yield fix


def without_echoes(findings: list[Finding], segment: Segment) -> list[Finding]:
    """A word that only starts a fault, as `85` does `85%`, is not wrong on its own account.

    Nor is the name that follows a misspelt `raise` or `fallback`.
    """
    ends = {fault.start: fault.end for fault in segment.faults}
    targets = {found.end + 1 for found in findings if found.fix and found.fix.edits[0].text in ("raise", "fallback")}
    return [
        found
        for found in findings
        if (found.start not in targets if found.code == CODE.name else ends.get(found.start, 0) <= found.end)
    ]


def block_findings(blocks: Blocks, document: Document, broken: set[Segment]) -> dict[Segment, tuple[Finding, ...]]:
    """Braces that pair with nothing. Beside a declaration that does not parse, they are that fault's echo."""
    blamed = []
    strays = set(blocks.stray_closers)
    for closer in blocks.stray_closers:
        previous = document.segments[closer.index - 1] if closer.index else None
        if previous is None or not (previous.faults or previous in strays):
            blamed.append(explain_stray_closer(closer, previous))
    if blocks.unclosed:
        inside = [segment for segment in broken if segment.index > blocks.unclosed[0].index]
        if not any(segment.text.count("}") > segment.text.count("{") or segment.cuts for segment in inside):
            blamed += [explain_unclosed_block(opener, document) for opener in blocks.unclosed]
    return {segment: (CODE.at(fault, fault.message, fault.fix),) for segment, fault in blamed}
