"""A handler that the anchor reference defines, but that AXON's compiler 4.5 refuses.

`retry` and `log_and_continue` work in dry runs and in host programs that use axon-lsp's runtime. If the file must
also pass `axon check`, use `log`, `warn`, `escalate`, `raise` or `fallback`.

Bad:
```axon
anchor Cited { require: source_citation on_violation: log_and_continue }
```
Good:
```axon
anchor Cited { require: source_citation on_violation: log }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.anchors import entries
from axon_lsp.language.prose import one_of
from axon_lsp.syntax.tree import Node

CODE = Code("compiler-refuses-handler", Severity.INFORMATION, __doc__)


@CODE.check("anchor")
def handler(anchor: Node, _scope: Scope) -> Iterator[Finding]:
    word, policies = anchor.value("on_violation"), entries("on_violation")
    if word and word.text in policies and policies[word.text].compiler_refuses:
        accepted = one_of((name for name, entry in policies.items() if not entry.compiler_refuses), "and")
        yield CODE.at(
            word, f"The anchor reference defines `{word.text}`, but compiler 4.5 refuses it. It takes {accepted}."
        )
