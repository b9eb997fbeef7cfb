"""A word outside a closed catalog, such as that of `require`, `reject`, `enforce` or `tone`.

The compiler takes any word in an anchor's `require`, `reject` and `enforce`, so a typo there switches the rule off
without a sound. Values that your host program registers go under `[catalog]` in `axon-lsp.toml`, and an
anti-pattern that is a list of phrases under `[patterns]`.

Bad:
```axon
anchor Cited { require: source_citaton }
```
Good:
```axon
anchor Cited { require: source_citation }
```
"""

from collections.abc import Iterator
from dataclasses import replace

from axon_lsp.analysis.editing.anchor_fields import anchor_at, swap, to_reject, to_require
from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.facts import Record, last_clause
from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity, change_to, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.analysis.written_fields import counts_as_absent, written_fields
from axon_lsp.language.anchors import CATALOG_FIELDS
from axon_lsp.language.data import catalog
from axon_lsp.language.declarations import FieldSpec, statement_fields
from axon_lsp.language.prose import closest, did_you_mean, one_of, quoted
from axon_lsp.syntax.tokens import is_name
from axon_lsp.syntax.tree import Fix, Node

CODE = Code("unknown-catalog-value", Severity.ERROR, __doc__)

_ANCHOR_NOUNS = {
    "require": "a grounding rule",
    "reject": "an anti-pattern",
    "enforce": "an enforcement point",
    "on_violation": "a violation policy",
}
_MOST_LISTED = 18
_OWN_PATTERNS = "To make it one of your own, list its phrases under `[patterns]` in `axon-lsp.toml`."


def _listing(allowed: tuple[str, ...]) -> str:
    return f"Use {one_of(allowed)}." if len(allowed) <= _MOST_LISTED else "Completion lists the choices."


def _unknown(word: Node, allowed: tuple[str, ...], noun: str, enforced: bool = True) -> Finding:
    guess = _guess(word.text, allowed)
    shown = quoted(word.text) if word.text else "An empty string"
    message = f"{shown} is not {noun}. {did_you_mean(guess, _listing(allowed))}"
    return CODE.at(word, message, change_to(word, guess), enforced=enforced)


def _guess(word: str, allowed: tuple[str, ...]) -> str | None:
    """A near miss, or the one value that has the word as a part: `pii` for `pii_exposed`."""
    if near := closest(word, allowed):
        return near
    holders = [value for value in allowed if word.lower() in value.split("_")]
    return holders[0] if len(holders) == 1 and len(word) > 2 else None


@CODE.check("anchor")
def anchor_values(anchor: Node, scope: Scope) -> Iterator[Finding]:
    for field in anchor.fields:
        if field.text not in CATALOG_FIELDS:
            continue
        allowed = scope.catalog.values(field.text)
        yield from (_not_for(field.text, word, scope) for word in field.all("value") if word.text not in allowed)


def _not_for(key: str, word: Node, scope: Scope) -> Finding:
    noun, shown = _ANCHOR_NOUNS[key], quoted(word.text)
    homes = {value: field for field in CATALOG_FIELDS for value in scope.catalog.values(field)}
    if home := homes.get(word.text):
        return CODE.at(word, f"{shown} is {_ANCHOR_NOUNS[home]}, not {noun}. It belongs in `{home}`.")
    if key == "on_violation":
        policy, _, target = word.text.partition(" ")
        if policy in ("raise", "fallback") and is_name(target):
            return CODE.at(word, f"A violation policy takes no quotes. Write {shown}.", change_to(word, word.text))
        if word.text.endswith(("Error", "Exception")) and is_name(word.text):
            raised = f"raise {word.text}"
            return CODE.at(word, f"To raise this error, write {quoted(raised)}.", change_to(word, raised))
    allowed = scope.catalog.values(key)
    if not _guess(word.text, allowed) and (guess := _guess(word.text, tuple(homes))):
        advice = f"{did_you_mean(guess)} That is {_ANCHOR_NOUNS[homes[guess]]}, and belongs in `{homes[guess]}`."
        return CODE.at(word, f"{shown} is not {noun}. {advice}")
    found = _unknown(word, allowed, noun)
    return replace(found, message=f"{found.message} {_OWN_PATTERNS}") if key == "reject" else found


@CODE.check(SEGMENT)
def table_values(_node: Node, scope: Scope) -> Iterator[Finding]:
    for record, field, spec, enforced in written_fields(scope.facts):
        if spec.shape == "loose_bool":
            allowed: tuple[str, ...] = ("true", "false")
        elif not (allowed := spec.values):
            continue
        for word in field.all("value"):
            if (word.text.upper() if spec.ignore_case else word.text) in allowed:
                continue
            offered = (*allowed, *_additions(record, spec, scope))
            if word.text not in offered and not _is_alias(word, spec):
                refused = enforced and not counts_as_absent(word, spec) and _compiler_checks(record, spec, scope)
                if scope.text.startswith(":", word.end) and word.text in record.spec.by_key:
                    yield _no_value(field, word, offered, refused)
                else:
                    yield _unknown(word, offered, f"a value of `{spec.name}`", refused)


def _no_value(field: Node, next_key: Node, allowed: tuple[str, ...], enforced: bool) -> Finding:
    message = f"`{field.text}` has no value, so the compiler takes the next key, `{next_key.text}`, for one."
    return CODE.at(key_of(field), f"{message} {_listing(allowed)}", enforced=enforced)


@CODE.check("run")
def effort(run: Node, scope: Scope) -> Iterator[Finding]:
    allowed = statement_fields()["run"].fields["effort"].values
    if (clause := last_clause(run, "effort")) and (word := clause.child("value")) and word.text not in allowed:
        yield _unknown(word, allowed, "a level of `effort`", scope.enforced and bool(word.text))


@CODE.check("upstream", "voice")
def presets(declaration: Node, _scope: Scope) -> Iterator[Finding]:
    for holder in filter(None, (declaration, *map(declaration.field, ("stt", "tts", "realtime")))):
        if (preset := holder.child("preset")) and not preset.broken and preset.text not in catalog("preset"):
            yield _unknown(preset, catalog("preset"), "a preset")


def _is_alias(word: Node, spec: FieldSpec) -> bool:
    return spec.catalog == "dataspace_column" and word.text in catalog("dataspace_column_alias")


def _additions(record: Record, spec: FieldSpec, scope: Scope) -> Iterator[str]:
    yield from scope.catalog.registered.get(spec.name, ())
    if (record.spec.name, spec.name) == ("shield", "scan"):
        for extension in scope.all("extension"):
            if extension.text_of("category") != "effects":
                yield from (member.text for member in extension.values("members"))


def _compiler_checks(record: Record, spec: FieldSpec, scope: Scope) -> bool:
    if spec.shape == "loose_bool" or (
        spec.name in ("suppress", "generalise") and not record.node.field("declassifies")
    ):
        return False
    outside_blocks_only = spec.catalog in ("compliance", "identifier_kind") or spec.name == "census"
    return not (outside_blocks_only and scope.blocks_around(record.node))


@CODE.fix
def move_value(site: Site) -> Iterator[Fix]:
    anchor, field, value = anchor_at(site), site.innermost("field"), site.innermost("value")
    if anchor is None or field is None or value is None or any(item.broken for item in anchor.items):
        return
    rules, patterns = (site.module.catalog.values(key) for key in ("require", "reject"))
    required = anchor.value("require")
    misplaced_rule = next((listed for listed in anchor.values("reject") if listed.text in rules), None)
    if field.text == "reject" and value.text in rules:
        misplaced_rule = value
    elif not (value is required and value.text in patterns):
        return
    if misplaced_rule and required and required.text in patterns:
        yield swap(site, required, misplaced_rule, field if value is misplaced_rule else anchor.field("reject"))
    elif value is required:
        yield to_reject(site, anchor, field, value)
    else:
        yield to_require(site, anchor, field, value)
