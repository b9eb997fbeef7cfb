"""An edge of a topology does not join two of its nodes, or a cycle of edges would deadlock.

A cycle deadlocks when the first role of each of its sessions starts by receiving.

Bad:
```axon
shield Front { scan: [jailbreak] }
shield Back { scan: [pii_leak] }
session Relay { near: [send Note, end] far: [receive Note, end] }
topology Site { nodes: [Front] edges: [Front -> Back : Relay] }
```
Good:
```axon
shield Front { scan: [jailbreak] }
shield Back { scan: [pii_leak] }
session Relay { near: [send Note, end] far: [receive Note, end] }
topology Site { nodes: [Front, Back] edges: [Front -> Back : Relay] }
```
"""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.protocols import opens_with, roles_of
from axon_lsp.analysis.laws.reading import words
from axon_lsp.analysis.laws.reporting import listing
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("topology-edges", Severity.ERROR, __doc__)


@CODE.check("topology")
def edges(topology: Node, scope: Scope) -> Iterator[Finding]:
    field = topology.field("edges")
    if field is None:
        return
    nodes = words(topology, "nodes")
    waits: TopologicalSorter[str] = TopologicalSorter()
    for edge in field.all("edge"):
        source, target, protocol = edge.children
        for end in (source, target):
            if end.text not in nodes:
                yield CODE.at(end, f"{quoted(end.text)} is not one of the `nodes`. List it there.")
        session = visible(scope, protocol.text, "session")
        if source.text == target.text:
            yield CODE.at(target, "An edge cannot lead from a node to itself. Name another node.")
        elif session and any(opens_with(role, "receive") for role in roles_of(session)[:1]):
            waits.add(target.text, source.text)
    try:
        waits.prepare()
    except CycleError as cycle:
        fault = f"{listing(cycle.args[1][1:])} each wait to receive from the next."
        yield CODE.at(key_of(field), f"{fault} Have the first role of one of their sessions send first.")
