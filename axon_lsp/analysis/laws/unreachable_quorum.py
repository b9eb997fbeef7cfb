"""An ensemble has fewer than two observations, or fewer than its `quorum`.

Bad:
```axon
manifest Site { }
observe East from Site { sources: [east] }
observe West from Site { sources: [west] }
ensemble Both { observations: [East, West] quorum: 3 }
```
Good:
```axon
manifest Site { }
observe East from Site { sources: [east] }
observe West from Site { sources: [west] }
ensemble Both { observations: [East, West] quorum: 2 }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tree import Node

CODE = Code("unreachable-quorum", Severity.ERROR, __doc__)


@CODE.check("ensemble")
def votes(ensemble: Node, _scope: Scope) -> Iterator[Finding]:
    observations, quorum = ensemble.values("observations"), ensemble.value("quorum")
    if len(observations) == 1:
        yield CODE.at(observations[0], "An ensemble needs at least two observations. Add another.")
    elif observations and quorum and quorum.token == "INT" and float(quorum.text) > len(observations):
        yield CODE.at(quorum, f"There are only {len(observations)} observations. Lower the `quorum`, or add more.")
