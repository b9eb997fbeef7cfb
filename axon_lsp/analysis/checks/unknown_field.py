"""A key that its declaration does not have.

The compiler drops the field and its value without a word. In an anchor, whose fields are closed, that is an error.

Bad:
```axon
anchor Sure { require: source_citation confidence_flor: 0.8 }
```
Good:
```axon
anchor Sure { require: source_citation confidence_floor: 0.8 }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity, change_to, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import closest, did_you_mean, one_of, quoted, with_article
from axon_lsp.syntax.grammar import statement_keys
from axon_lsp.syntax.tree import Node

CODE = Code("unknown-field", Severity.ERROR, __doc__)

_MOST_LISTED = 8
_CONFUSED_IN_ANCHORS = {"confidence_threshold": "confidence_floor", "on_breach": "on_violation"}


@CODE.check(SEGMENT)
def unknown_keys(_node: Node, scope: Scope) -> Iterator[Finding]:
    unknown = [(item, body) for item, body in scope.facts.dropped if item.kind == "unknown_field"]
    if not unknown:
        return
    owners = {s.node.child("body"): (s.node, s.node.text, statement_keys(s.node.text)) for s in scope.facts.subjects}
    for node, spec, *_ in scope.facts.records:
        if node.kind in ("declaration", "body"):
            keys = tuple(key for key, field in spec.fields.items() if not field.retired)
            owners[node if node.kind == "body" else node.child("body")] = (node, spec.name, keys)
    for item, body in unknown:
        key = key_of(item)
        owner, kind, keys = owners.get(body, (body, "block", ()))
        if key.text in keys:
            advice = "goes before the `{`" if kind == "observe" else "takes no colon"
            yield CODE.at(key, f"`{key.text}` {advice}. As written, the compiler drops it.", enforced=False)
            continue
        guess = closest(key.text, keys) or (_CONFUSED_IN_ANCHORS.get(key.text) if kind == "anchor" else None)
        listing = f"Its fields are {one_of(keys, 'and')}." if 0 < len(keys) <= _MOST_LISTED else ""
        refused = kind == "tool" and bool(owner.field("target") or owner.field("scrape"))
        effect = "" if refused else ", so the compiler drops it"
        is_given = guess is not None and owner.field(guess) is not None
        advice = f"Remove it, or merge it into `{guess}`." if is_given else did_you_mean(guess, listing)
        message = f"{quoted(key.text)} is not a field of {with_article(kind)}{effect}. {advice}"
        yield CODE.at(key, message, None if is_given else change_to(key, guess), enforced=refused or kind == "anchor")
