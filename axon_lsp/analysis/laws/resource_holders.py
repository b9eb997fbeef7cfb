"""A resource has more or fewer holders than its `lifetime` allows.

Stores, tools and upstreams hold the `resource` that they name. An `affine` resource, which is the default, has at most
one holder. A `linear` one has exactly one, or none and a `lease`. A `persistent` one may be shared. The compiler's
code is T945.

Bad:
```axon
resource Pool { kind: postgres endpoint: hotel.db }
axonstore Rooms { backend: postgresql resource: Pool }
axonstore Guests { backend: postgresql resource: Pool }
```
Good:
```axon
resource Pool { kind: postgres endpoint: hotel.db lifetime: persistent }
axonstore Rooms { backend: postgresql resource: Pool }
axonstore Guests { backend: postgresql resource: Pool }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import is_outside_blocks, visible
from axon_lsp.analysis.laws.reading import title
from axon_lsp.analysis.laws.reporting import listing
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("resource-holders", Severity.ERROR, __doc__)

_HOLDERS = ("axonstore", "tool", "upstream")


@CODE.check("resource")
def holders(resource: Node, scope: Scope) -> Iterator[Finding]:
    name = title(resource)
    yield from _shared(name, resource, scope)
    lifetime = resource.value("lifetime")
    if lifetime and lifetime.text == "linear" and not _naming(name.text, scope, *_HOLDERS, "lease"):
        advice = "Name it as the `resource` of a store, tool, upstream or lease, or make it `affine`."
        message = f"{quoted(name.text)} is `linear`, but nothing holds it. {advice}"
        yield CODE.at(lifetime, message, enforced=is_outside_blocks(scope))


@CODE.check(*_HOLDERS)
def imported_resource(holder: Node, scope: Scope) -> Iterator[Finding]:
    """The module that declares the resource cannot see who holds it here."""
    name = holder.value("resource")
    if name and not scope.local(name.text) and (resource := visible(scope, name.text, "resource")):
        yield from _shared(name, resource, scope)


def _shared(name: Node, resource: Node, scope: Scope) -> Iterator[Finding]:
    lifetime = resource.text_of("lifetime") or "affine"
    if lifetime not in ("affine", "linear"):
        return
    naming = _naming(name.text, scope, *_HOLDERS)
    held_by = [title(node).text for node in naming if visible(scope, title(node).text, node.text) is node]
    if len(held_by) > 1:
        fault = f"{quoted(name.text)} is `{lifetime}`, but {listing(held_by)} each hold it."
        advice = "Give each its own resource, or share this one with `lifetime: persistent`."
        yield CODE.at(name, f"{fault} {advice}", enforced=is_outside_blocks(scope))


def _naming(resource: str, scope: Scope, *kinds: str) -> list[Node]:
    return [node for node in scope.users(resource, *kinds) if node.text_of("resource") == resource]
