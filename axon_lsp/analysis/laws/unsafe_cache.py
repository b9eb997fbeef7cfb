"""A cache would keep for ever what can change, would hold a stream, or is a second default.

A cache needs a `ttl` if it serves a `retrieve` or anything that is not `pure` (T865). A stream cannot be cached
(T1213). At most one cache is the `default` (T863).

Bad:
```axon
cache Recent { backend: in_process }
tool Rates { effects: <network> cache: Recent }
```
Good:
```axon
cache Recent { backend: in_process ttl: 5m }
tool Rates { effects: <network> cache: Recent }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, change_to
from axon_lsp.analysis.laws.lookup import is_outside_blocks, referent, visible
from axon_lsp.analysis.laws.reading import effect_name, effect_of, effects, is_true, title
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("unsafe-cache", Severity.ERROR, __doc__)


@CODE.check("cache")
def policy(cache: Node, scope: Scope) -> Iterator[Finding]:
    for effect in cache.values("apply_to_effects"):
        if effect.text == "stream":
            yield CODE.at(effect, "A stream cannot be cached. Remove `stream`.")
        elif effect.text != "pure" and effect.text in catalog("effect") and not cache.field("ttl"):
            yield CODE.at(effect, f"A result with the effect `{effect.text}` can change. Give this cache a `ttl`.")
    if is_true(cache, "default") and is_outside_blocks(scope):
        defaults = (other for other in scope.all("cache") if is_true(other, "default") and other is not cache)
        if rival := next((other for other in defaults if visible(scope, title(other).text, "cache")), None):
            yield CODE.at(
                cache.values("default")[0], f"{quoted(title(rival).text)} is the default cache too. Keep one."
            )


@CODE.check("tool")
def cached_tool(tool: Node, scope: Scope) -> Iterator[Finding]:
    name, cache = tool.value("cache"), visible(scope, tool.text_of("cache"), "cache")
    if name is None or cache is None or name.text == "none":
        return
    if effect_of(tool, "stream"):
        yield CODE.at(name, "A tool that streams cannot be cached. Write `cache: none`.", change_to(name, "none"))
    elif not cache.field("ttl") and any(effect_name(effect) not in ("pure", "epistemic") for effect in effects(tool)):
        yield CODE.at(name, f"This tool is not `pure`, so its result can change. Give {quoted(name.text)} a `ttl`.")


@CODE.check("statement:retrieve")
def cached_rows(retrieve: Node, scope: Scope) -> Iterator[Finding]:
    field = retrieve.field("cache")
    if field and (found := referent(scope, field, "cache_ref", "cache")) and not found[1].field("ttl"):
        message = f"A store's rows can change. Give {quoted(found[0].text)} a `ttl`."
        yield CODE.at(found[0], message, enforced=scope.enforced)
