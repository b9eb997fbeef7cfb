"""An upstream's `map` does not match the messages of its role, or cannot tell two frames apart.

Each message that the role sends or receives has exactly one rule. No two JSON receives share a `when`, and at most one
receive is binary. `tag` is for JSON sends, and `when` for JSON receives. The compiler's codes are T849 and T851.

Bad:
```axon
session Dictation { us: [send Audio, receive Words, end] them: [receive Audio, send Words, end] }
upstream Scribe {
    transport: websocket protocol: Dictation role: us resolve: scribe.url secret: scribe.key auth: signed_url
    map: [send Audio as binary]
}
```
Good:
```axon
session Dictation { us: [send Audio, receive Words, end] them: [receive Audio, send Words, end] }
upstream Scribe {
    transport: websocket protocol: Dictation role: us resolve: scribe.url secret: scribe.key auth: signed_url
    map: [send Audio as binary, receive Words as json]
}
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.lookup import visible
from axon_lsp.analysis.laws.protocols import message_of, roles_of
from axon_lsp.analysis.laws.reading import title
from axon_lsp.analysis.laws.reporting import listing, not_among, outside_catalog
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("wire-map", Severity.ERROR, __doc__)

_OPTIONS = {"send": "tag", "receive": "when"}


def _rules(upstream: Node) -> list[Node]:
    field = upstream.field("map")
    return field.all("wire") if field else []


@CODE.check("upstream")
def one_rule_per_message(upstream: Node, scope: Scope) -> Iterator[Finding]:
    session, name = visible(scope, upstream.text_of("protocol"), "session"), upstream.value("role")
    if session is None or name is None:
        return
    roles = {role.text: role for role in roles_of(session)}
    if name.text not in roles:
        yield not_among(CODE, name, roles, f"{quoted(title(session).text)} has no role {quoted(name.text)}.")
        return
    field = upstream.field("map")
    if upstream.child("preset") and not _rules(upstream):
        return
    moves = (node for node in roles[name.text].walk() if node.kind == "move" and node.text in _OPTIONS)
    wanted = dict.fromkeys((move.text, message_of(move)) for move in moves)
    mapped: set[tuple[str, str]] = set()
    for rule in _rules(upstream):
        key, message = (rule.text, message_of(rule)), rule.child("type_name") or rule
        if key not in wanted:
            known = [other for direction, other in wanted if direction == rule.text]
            yield not_among(CODE, message, known, f"{quoted(name.text)} does not {rule.text} {quoted(message.text)}.")
        elif key in mapped:
            yield CODE.at(message, f"{quoted(' '.join(key))} already has a rule. Remove one.")
        mapped.add(key)
    if mapped <= wanted.keys() and (missing := [" ".join(key) for key in wanted if key not in mapped]):
        advice = f"Add one to `map`, such as {quoted(missing[0] + ' as json')}."
        yield CODE.at(key_of(field) if field else title(upstream), f"There is no rule for {listing(missing)}. {advice}")


@CODE.check("upstream")
def distinct_frames(upstream: Node, _scope: Scope) -> Iterator[Finding]:
    seen: set[tuple[str, ...]] = set()
    for rule in _rules(upstream):
        if (framing := rule.child("framing")) is None:
            continue
        yield from outside_catalog(framing, catalog("framing"), "a framing")
        option, strings = rule.all("keyword")[-1], tuple(string.text for string in rule.all("string"))
        if strings and (framing.text == "binary" or option.text != _OPTIONS[rule.text]):
            yield CODE.at(option, "`tag` is for a JSON `send`, and `when` for a JSON `receive`. Remove this one.")
        elif rule.text == "receive" and (strings or framing.text == "binary"):
            if strings in seen:
                advice = "Give it a different `when`." if strings else "Only one `receive` may be `binary`."
                yield CODE.at(option if strings else framing, f"An earlier rule matches the same frames. {advice}")
            seen.add(strings)
