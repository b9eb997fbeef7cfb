"""A region does not suit its provider, or a manifest places resources where they may not be.

A region is spelt as its provider spells it (E041). A `GDPR` manifest runs on `aws`, `gcp` or `azure` in Europe, and
its own `region` overrides the fabric's (E042). Its resources are not `within` another fabric (T947).

Bad:
```axon
fabric Cloud { provider: aws region: "us-west-2" }
manifest Site { fabric: Cloud compliance: [GDPR] }
```
Good:
```axon
fabric Cloud { provider: aws region: "eu-north-1" }
manifest Site { fabric: Cloud compliance: [GDPR] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.lookup import is_outside_blocks, visible
from axon_lsp.analysis.laws.reading import words
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import one_of, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("deployment-region", Severity.ERROR, __doc__)

_EUROPEAN = {"aws": "eu-west-1", "gcp": "europe-west1", "azure": "westeurope"}


@CODE.check("fabric")
def region_of_provider(fabric: Node, _scope: Scope) -> Iterator[Finding]:
    provider, region = fabric.text_of("provider"), fabric.value("region")
    if provider not in _EUROPEAN or region is None or not (name := region.text.strip().lower()):
        return
    if not (name.isalnum() if provider == "azure" else name.startswith(catalog(f"{provider}_area"))):
        advice = f"They look like `{_EUROPEAN[provider]}`."
        yield CODE.at(region, f"{quoted(region.text)} is not a region of `{provider}`. {advice}")


@CODE.check("manifest")
def placement(manifest: Node, scope: Scope) -> Iterator[Finding]:
    name, fabric = manifest.value("fabric"), visible(scope, manifest.text_of("fabric"), "fabric")
    if name is None or fabric is None:
        return
    enforced = is_outside_blocks(scope)
    for listed in manifest.values("resources"):
        resource = visible(scope, listed.text, "resource")
        if resource and (home := resource.text_of("within")) and home != name.text:
            fault = f"{quoted(listed.text)} is within {quoted(home)}, not {quoted(name.text)}."
            yield CODE.at(listed, f"{fault} Move it, or list it in another manifest.", enforced=enforced)
    provider = (fabric.text_of("provider") or "").lower()
    region = manifest.text_of("region") or fabric.text_of("region")
    if "GDPR" not in words(manifest, "compliance") or not provider or not region:
        return
    if provider not in _EUROPEAN:
        message = f"For `GDPR`, the `provider` of {quoted(name.text)} has to be {one_of(_EUROPEAN)}."
        yield CODE.at(name, message, enforced=enforced)
    elif not any(part in region.lower() for part in catalog("european_region_part")):
        advice = f"Choose one such as `{_EUROPEAN[provider]}`."
        place = manifest.value("region") or name
        message = f"`GDPR` needs a European region, and {quoted(region)} is not one. {advice}"
        yield CODE.at(place, message, enforced=enforced)
