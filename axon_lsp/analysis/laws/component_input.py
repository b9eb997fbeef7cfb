"""A component's `on_interact` flow does not take the type that the component renders.

The flow is called with the value on show, as its first parameter if it has any.

Bad:
```axon
type Room { number: Int }
flow Reserve(guest: Text) { }
component RoomCard { renders: Room on_interact: Reserve }
```
Good:
```axon
type Room { number: Int }
flow Reserve(room: Room) { }
component RoomCard { renders: Room on_interact: Reserve }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.types import head_of, parameters_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("component-input", Severity.ERROR, __doc__)


@CODE.check("component")
def first_parameter(component: Node, scope: Scope) -> Iterator[Finding]:
    name, rendered = component.value("on_interact"), component.text_of("renders")
    flow = visible(scope, component.text_of("on_interact"), "flow")
    first = next(iter(parameters_of(flow).values()), None) if flow else None
    if name and first and rendered and visible(scope, rendered, "type") and head_of(first) != rendered:
        advice = f"Make its first parameter {quoted(rendered)}, which this component renders."
        yield CODE.at(name, f"{quoted(name.text)} takes {quoted(first.text)}. {advice}")
