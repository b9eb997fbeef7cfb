"""A field, or one of its values, needs another field that is absent.

For example, `on_breach: deflect` needs the `deflect_message` to answer with (T952), and a `secrets` store needs the
`class` of secrets that it shows (T900).

Bad:
```axon
shield Polite { scan: [toxicity] on_breach: deflect }
```
Good:
```axon
shield Polite { scan: [toxicity] on_breach: deflect deflect_message: "Let us talk about your stay." }
```
"""

from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.lookup import is_outside_blocks
from axon_lsp.analysis.laws.reading import given, title
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.declarations import declarations
from axon_lsp.language.prose import one_of
from axon_lsp.syntax.tree import Node

CODE = Code("missing-companion", Severity.ERROR, __doc__)


class _Need(NamedTuple):
    key: str
    value: str | None
    """None for any value."""
    any_of: tuple[str, ...]


_NEEDS = {
    "agent": [_Need("strategy", "custom", ("step",))],
    "axonstore": [_Need("backend", "secrets", ("class",))],
    "corpus": [_Need("adaptive", "true", ("relations",))],
    "heal": [_Need("mode", "adversarial", ("shield",))],
    "shield": [
        _Need("on_breach", "deflect", ("deflect_message",)),
        _Need("on_breach", "sanitize_and_retry", ("redact",)),
        _Need("declassifies", None, ("suppress", "generalise")),
    ],
    "tool": [_Need("secret_partition", None, ("secret",))],
    "voice": [_Need("interruptible", "true", ("legal_basis",))],
}
_ONLY_WITH = {"agent": ("step", "strategy", "custom"), "axonstore": ("class", "backend", "secrets")}


@CODE.check(*_NEEDS)
def needed_fields(declaration: Node, scope: Scope) -> Iterator[Finding]:
    for key, value, any_of in _NEEDS[declaration.text]:
        field = given(declaration, key)
        if field and value in (None, declaration.text_of(key)) and not any(given(declaration, k) for k in any_of):
            cause = f"{key}: {value}" if value else key
            enforced = key != "declassifies" or is_outside_blocks(scope)
            yield CODE.at(key_of(field), f"`{cause}` also needs {one_of(any_of)}. Add it.", enforced=enforced)


@CODE.check(*_ONLY_WITH)
def needed_values(declaration: Node, _scope: Scope) -> Iterator[Finding]:
    key, other, value = _ONLY_WITH[declaration.text]
    if (field := given(declaration, key)) and declaration.text_of(other) != value:
        yield CODE.at(key_of(field), f"`{key}` needs `{other}: {value}`. Write that, or remove `{key}`.")


@CODE.check("lambda")
def derived_data(label: Node, _scope: Scope) -> Iterator[Finding]:
    derivation = label.value("derivation")
    derived = set(declarations()["lambda"].fields["derivation"].values) - {"raw"}
    if derivation and derivation.text in derived and label.number_of("certainty") in (None, 1):
        message = f"Only `raw` data is certain, and this is `{derivation.text}`. Give it a `certainty` below 1."
        yield CODE.at(label.value("certainty") or derivation, message)


@CODE.check("voice")
def legs(voice: Node, _scope: Scope) -> Iterator[Finding]:
    if not voice.field("realtime") and not (voice.field("stt") and voice.field("tts")):
        yield CODE.at(title(voice), "A voice needs both `stt` and `tts`, or else `realtime`.")


@CODE.check("budget", "daemon")
def quotas(declaration: Node, _scope: Scope) -> Iterator[Finding]:
    budget = declaration if declaration.text == "budget" else declaration.field("budget")
    if budget and not budget.field("rate") and not budget.field("max"):
        yield CODE.at(
            title(budget), "A budget needs a `rate` or a `max`, such as `rate: 10 per minute on Tool(Search)`."
        )
