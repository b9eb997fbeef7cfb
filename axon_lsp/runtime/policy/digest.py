"""One digest for all that decides a stack's verdicts."""

import hashlib
from dataclasses import asdict

from axon_lsp.language.anchors import built_in_checks
from axon_lsp.runtime.policy.audit.chain import canonical
from axon_lsp.runtime.policy.stack import ResolvedStack, rules_of
from axon_lsp.runtime.rules.registry import Registry


def policy_digest(stack: ResolvedStack, registry: Registry) -> str:
    """The same on every machine, with any audit key, and however the program and its settings are laid out."""
    anchors = [
        asdict(anchor) | {"description": None, "reject": sorted(anchor.reject), "confidence_floor": stack.floor(anchor)}
        for anchor in stack.anchors
    ]
    rules = {rule: _settings(rule, registry) for anchor in stack.anchors for rule in rules_of(anchor)}
    # What is not set is left out, so that a setting which a later release adds changes no digest.
    stated = [{key: value for key, value in anchor.items() if value not in (None, [])} for anchor in anchors]
    return hashlib.sha256(canonical({"anchors": stated, "rules": rules})).hexdigest()


def _settings(rule: str, registry: Registry) -> dict[str, object]:
    catalog, host, entry = registry.catalog, registry.host, built_in_checks().get(rule)
    is_the_hosts = registry.is_the_hosts(rule)
    settings: dict[str, object] = {
        "host": is_the_hosts,
        "patterns": sorted(set(catalog.patterns.get(rule, ()))),
        "allow": sorted(set(catalog.allow.get(rule, ()))),
    }
    if entry and not is_the_hosts:
        applies = {
            "ignore": catalog.ignored_identifiers if entry.privacy else (),
            "partly_checked": catalog.partly_checked if entry.english else (),
            "forms": catalog.citation_forms if rule == "source_citation" else (),
            "legal_basis": catalog.registered.get("legal_basis", ()) if entry.reads == "accesses" else (),
        }
        settings |= {key: sorted(set(values)) for key, values in applies.items()}
        settings["support_judge"] = entry.judged and host.support_judge is not None
    return {key: value for key, value in settings.items() if value}
