"""Two fields of a declaration rule each other out.

For example, a store that names a `resource` takes its address from there, and cannot also have a `connection` (T946).
The compiler's other codes are T853, T883, T900, T902, T903 and T951.

Bad:
```axon
shield Limits { allow_tools: [Search] deny_tools: [Search] }
tool Search { provider: http }
```
Good:
```axon
shield Limits { allow_tools: [Search] }
tool Search { provider: http }
```
"""

from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to, key_of
from axon_lsp.analysis.laws.reading import given, is_true, words
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("conflicting-fields", Severity.ERROR, __doc__)


class _Exclusion(NamedTuple):
    key: str
    value: str | None
    """None for any value."""
    excluded: tuple[str, ...]


_EXCLUSIONS = {
    "axonstore": [
        _Exclusion("resource", None, ("connection",)),
        _Exclusion("backend", "secrets", ("schema", "connection", "isolation", "on_breach", "confidence_floor")),
    ],
    "tool": [_Exclusion("target", None, ("secret", "secret_partition"))],
    "upstream": [_Exclusion("resource", None, ("resolve",))],
    "voice": [_Exclusion("realtime", None, ("stt", "tts"))],
}


@CODE.check(*_EXCLUSIONS)
def exclusions(declaration: Node, _scope: Scope) -> Iterator[Finding]:
    for key, value, excluded in _EXCLUSIONS[declaration.text]:
        if given(declaration, key) and value in (None, declaration.text_of(key)):
            cause = f"{key}: {value}" if value else key
            for field in filter(None, (given(declaration, other) for other in excluded)):
                yield CODE.at(key_of(field), f"`{field.text}` does not go with `{cause}`. Remove one of them.")


@CODE.check("shield")
def allowed_and_denied(shield: Node, _scope: Scope) -> Iterator[Finding]:
    allowed = words(shield, "allow_tools")
    for tool in shield.values("deny_tools"):
        if tool.text in allowed:
            yield CODE.at(tool, f"{quoted(tool.text)} is also in `allow_tools`. Remove it from one list.")


@CODE.check("cors")
def credentials_for_anyone(cors: Node, _scope: Scope) -> Iterator[Finding]:
    for origin in cors.values("allow_origins"):
        if origin.text == "*" and is_true(cors, "allow_credentials"):
            yield CODE.at(origin, 'Browsers refuse `"*"` with `allow_credentials: true`. List the origins.')


@CODE.check("synth")
def unreviewed_risk(synth: Node, _scope: Scope) -> Iterator[Finding]:
    review, risk = synth.value("review"), synth.text_of("risk")
    if review and review.text == "none" and risk in ("high", "critical"):
        yield CODE.at(review, f"`risk: {risk}` needs `review: required`.", change_to(review, "required"))
