"""A tool's `effects` hold an unknown effect, lack a qualifier, or contradict each other.

`stream`, `trust`, `legal`, `ingest`, `epistemic`, `sensitive` and `ots` each need a qualifier after a colon. Inferred
data cannot be `epistemic:know` (T1001), and a HIPAA basis rules out the `ffmpeg` backend. In a tool, document or
deliver, `sensitive` needs a `legal` effect (T913, T924). A deliver or a notify needs `web` (T924, T934).

Bad:
```axon
tool Captions { effects: <network, stream> }
```
Good:
```axon
tool Captions { effects: <network, stream:drop_oldest> }
```
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.reading import effect_of, effects, words
from axon_lsp.analysis.laws.reporting import outside_catalog
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import one_of
from axon_lsp.syntax.tree import Node

CODE = Code("effect-row", Severity.ERROR, __doc__)

_QUALIFIERS = {
    "stream": "stream_policy",
    "trust": "trust_proof",
    "legal": "legal_basis",
    "ingest": "ingest_class",
    "epistemic": "epistemic_level",
}


@CODE.check("tool")
def known_effects(tool: Node, scope: Scope) -> Iterator[Finding]:
    for effect in effects(tool):
        faults = list(_faults(effect))
        if faults and not any(effect.text in words(extension, "members") for extension in scope.all("extension")):
            yield from faults


def _faults(effect: Node) -> Iterator[Finding]:
    name, _, qualifier = effect.text.partition(":")
    head = replace(key_of(effect), text=name)
    tail = replace(effect, start=effect.children[1].start if len(effect.children) > 1 else effect.start, text=qualifier)
    yield from outside_catalog(head, dict.fromkeys((*catalog("effect"), *_QUALIFIERS)), "an effect")
    if name in _QUALIFIERS and qualifier:
        yield from outside_catalog(tail, catalog(_QUALIFIERS[name]), f"a qualifier of `{name}`")
    elif name in _QUALIFIERS or (name == "sensitive" and not qualifier):
        example = catalog(_QUALIFIERS[name])[0] if name in _QUALIFIERS else "health"
        yield CODE.at(effect, f"`{name}` needs a qualifier, as in `{name}:{example}`.")
    elif name == "ots" and not re.fullmatch(r"transform:[^:]+:.+", qualifier):
        backends = [f"backend:{backend}" for backend in catalog("ots_backend")]
        if qualifier not in backends:
            yield CODE.at(effect, f"After `ots:` comes {one_of(['transform:FROM:TO', *backends])}.")


@CODE.check("tool")
def contradictions(tool: Node, _scope: Scope) -> Iterator[Finding]:
    row = {effect.text: effect for effect in effects(tool)}
    if "ingest:inferred" in row and "epistemic:know" in row:
        yield CODE.at(row["epistemic:know"], "Inferred data is not known for certain. Write `epistemic:believe`.")
    if "ots:backend:ffmpeg" in row and any(text.startswith("legal:HIPAA") for text in row):
        yield CODE.at(row["ots:backend:ffmpeg"], "HIPAA data may not go through `ffmpeg`. Write `ots:backend:native`.")


@CODE.check("tool", "document", "deliver")
def legal_basis(declaration: Node, _scope: Scope) -> Iterator[Finding]:
    if (sensitive := effect_of(declaration, "sensitive")) and not effect_of(declaration, "legal"):
        yield CODE.at(sensitive, "Sensitive data needs a legal basis. Add one, such as `legal:GDPR.Art6.Consent`.")


@CODE.check("deliver", "notify")
def reaches_the_web(declaration: Node, _scope: Scope) -> Iterator[Finding]:
    if (row := declaration.field("effects")) and effects(declaration) and not effect_of(declaration, "web"):
        yield CODE.at(key_of(row), f"A `{declaration.text}` sends data out. Add `web` to its `effects`.")
