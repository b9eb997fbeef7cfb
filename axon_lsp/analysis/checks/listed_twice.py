"""An anchor listed twice in one `constrained_by`, or an anti-pattern twice in one `reject`.

The second adds nothing, and often stands where another name was meant.

Bad:
```axon
anchor Cited { require: source_citation }
flow Answer() { }
run Answer() constrained_by [Cited, Cited]
```
Good:
```axon
anchor Cited { require: source_citation }
flow Answer() { }
run Answer() constrained_by [Cited]
```
"""

from collections.abc import Iterator
from itertools import pairwise

from axon_lsp.analysis.facts import bound_anchors
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Edit, Fix, Node

CODE = Code("listed-twice", Severity.WARNING, __doc__)


@CODE.check("run", "anchor")
def repeats(holder: Node, scope: Scope) -> Iterator[Finding]:
    items = bound_anchors(holder) if holder.kind == "run" else holder.values("reject")
    seen: set[str] = set()
    for previous, item in pairwise(items):
        seen.add(previous.text)
        if item.text in seen:
            has_comment = "/" in scope.text[previous.end : item.start]
            fix = None if has_comment else Fix("Remove the repeat", (Edit(previous.end, item.end, ""),), safe=True)
            yield CODE.at(item, f"{quoted(item.text)} is already in this list. Remove one.", fix)
