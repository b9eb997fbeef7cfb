"""A flow's signature has a `Stream` or an `Untrusted` value, but the flow applies no tool that deals with it.

A stream needs a tool whose `stream:` effect says what happens when the reader falls behind. An `Untrusted` parameter
needs a tool whose `trust:` effect says how it is verified.

Bad:
```axon
tool Speech { effects: <network> }
flow Caption(audio: Stream<Bytes>) { step Hear { given: audio apply: Speech } }
```
Good:
```axon
tool Speech { effects: <network, stream:drop_oldest> }
flow Caption(audio: Stream<Bytes>) { step Hear { given: audio apply: Speech } }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import is_outside_blocks
from axon_lsp.analysis.laws.reading import effect_of
from axon_lsp.analysis.laws.types import head_of, parameters_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("missing-effect", Severity.ERROR, __doc__)

_EFFECTS = {"Stream": "stream:drop_oldest", "Untrusted": "trust:hmac"}
_TOOL_NAMES = frozenset({"applied_ref", "tool_ref", "source_ref"})


@CODE.check("flow")
def signature(flow: Node, scope: Scope) -> Iterator[Finding]:
    results = [written for written in flow.all("type") if head_of(written) == "Stream"]
    first: dict[str, Node] = {}
    for written in (*parameters_of(flow).values(), *results):
        if head_of(written) in _EFFECTS:
            first.setdefault(head_of(written), written)
    for head, written in first.items():
        effect = _EFFECTS[head].partition(":")[0]
        names = {name for name, kind, _ in scope.whole.digest().mentions if kind in _TOOL_NAMES}
        if not any(_may_have(name, effect, scope) for name in names):
            advice = f"Have a step `apply` one with an effect such as `{_EFFECTS[head]}`."
            message = f"{quoted(written.text)} needs a tool with a `{effect}` effect. {advice}"
            yield CODE.at(written, message, enforced=is_outside_blocks(scope))


def _may_have(name: str, effect: str, scope: Scope) -> bool:
    tool = scope.find(name, "tool")
    return effect_of(tool, effect) is not None if tool else scope.kind_of(name) in ("", "tool")
