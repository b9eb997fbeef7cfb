"""A scraping tool's effects or `scrape` settings do not suit its provider.

Every `scrape_` provider has the effect `web`. All but `scrape_dom`, which fetches nothing, also have `network`.
`adaptive: true` needs `storage`. The compiler's codes are T904 and T905.

Bad:
```axon
tool Menu { provider: scrape_http effects: <network> }
```
Good:
```axon
tool Menu { provider: scrape_http effects: <network, web> }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity, key_of
from axon_lsp.analysis.laws.reading import effect_of, given, is_true
from axon_lsp.analysis.laws.reporting import listing
from axon_lsp.analysis.scope import Scope
from axon_lsp.syntax.tree import Node

CODE = Code("scraper-setup", Severity.ERROR, __doc__)

_PROVIDER_OF = {
    **dict.fromkeys(("extract", "adaptive", "similarity_floor"), "scrape_dom"),
    **dict.fromkeys(("follow", "max_depth", "max_pages", "concurrency", "politeness", "checkpoint"), "scrape_crawl"),
}


@CODE.check("tool")
def scraper(tool: Node, _scope: Scope) -> Iterator[Finding]:
    provider, settings = tool.value("provider"), tool.field("scrape")
    if provider is None or not provider.text.startswith("scrape_"):
        if settings:
            yield CODE.at(key_of(settings), "`scrape` needs a scraping `provider`, such as `scrape_http`.")
        return
    needed = ["web"] if provider.text == "scrape_dom" else ["web", "network"]
    if settings and is_true(settings, "adaptive") and provider.text == "scrape_dom":
        needed.append("storage")
    if missing := [name for name in needed if not effect_of(tool, name)]:
        row = tool.field("effects")
        yield CODE.at(key_of(row) if row else provider, f"This scraper needs {listing(missing)} in its `effects`.")
    if provider.text == "scrape_dom" and (network := effect_of(tool, "network")):
        yield CODE.at(network, "`scrape_dom` reads a page that is already fetched. Remove `network`.")
    if settings:
        yield from _misplaced(settings, provider.text)


def _misplaced(settings: Node, provider: str) -> Iterator[Finding]:
    for key, owner in _PROVIDER_OF.items():
        if provider != owner and (field := given(settings, key)):
            yield CODE.at(key_of(field), f"`{key}` is for the provider `{owner}` only. Remove it.")
    in_browser = settings.text_of("engine") == "browser"
    if in_browser and (field := given(settings, "impersonate")):
        yield CODE.at(key_of(field), "`impersonate` does not go with `engine: browser`. Remove one.")
    if not in_browser and (field := settings.field("render_wait")):
        yield CODE.at(key_of(field), "`render_wait` needs `engine: browser`.")
