"""Conditions that the compiler's parser enforces but a grammar cannot state. They share the code `syntax`."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal

from axon_lsp.analysis.checks.syntax import CODE
from axon_lsp.analysis.findings import Finding, change_to, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import closest, did_you_mean, one_of, quoted
from axon_lsp.syntax.tree import Node


def _repeated(items: Iterable[Node], what: str) -> Iterator[Finding]:
    seen: set[str] = set()
    for item in items:
        if item.text in seen:
            yield CODE.at(key_of(item), f"{quoted(item.text)} is already {what}. Remove one of them.")
        seen.add(item.text)


def _not_one_of(word: Node, allowed: tuple[str, ...], what: str) -> Finding:
    guess = closest(word.text, allowed)
    advice = did_you_mean(guess, f"Use {one_of(allowed)}.")
    return CODE.at(word, f"{quoted(word.text)} is not {what}. {advice}", change_to(word, guess))


def _of_kind(items: Iterable[Node], kind: str) -> list[Node]:
    return [item for item in items if item.kind == kind and not item.broken]


@CODE.check("statement:break", "statement:continue")
def jump_outside_loop(jump: Node, scope: Scope) -> Iterator[Finding]:
    enclosing = scope.around(jump)
    if not scope.facts.segment.faults and not any(n.kind == "statement" and n.text == "for" for n in enclosing):
        yield CODE.at(jump, f"`{jump.text}` only works inside a `for` loop.")


@CODE.check("statement:handle")
def repeated_handler(handle: Node, _scope: Scope) -> Iterator[Finding]:
    yield from _repeated(_of_kind(handle.items, "handler"), "handled here")


@CODE.check("statement:stream")
def repeated_stream_handler(stream: Node, _scope: Scope) -> Iterator[Finding]:
    yield from _repeated(stream.fields, "given for this stream")


@CODE.check("statement:reason")
def two_reason_targets(reason: Node, _scope: Scope) -> Iterator[Finding]:
    if reason.child("path") and (target := reason.field("target")):
        yield CODE.at(key_of(target), "This `reason` already has a target, after its keyword. Remove one of them.")


@CODE.check("statement:ingest")
def ingest_limits(ingest: Node, _scope: Scope) -> Iterator[Finding]:
    for limit in (limit for field in ingest.fields for limit in field.fields):
        if (number := limit.child("value")) and not 0 <= Decimal(number.text) < 2**64:
            yield CODE.at(number, f"`{limit.text}` is a count, from 0 to 2⁶⁴ − 1, but this is {quoted(number.text)}.")


@CODE.check("step")
def step_order(step: Node, scope: Scope) -> Iterator[Finding]:
    statements = _of_kind(step.items, "statement")
    yield from _repeated((item for item in statements if item.text == "stream"), "in this step")
    guardable = False
    for item in statements:
        if item.text == "validate" and item.child("schema_ref"):
            guardable = True
        elif item.text == "if":
            if not guardable and not scope.facts.segment.faults:
                yield CODE.at(
                    key_of(item), "`if confidence` needs its own `validate ... against:` earlier in the step."
                )
            guardable = False


@CODE.check("effect")
def repeated_operation(effect: Node, _scope: Scope) -> Iterator[Finding]:
    yield from _repeated(_of_kind(effect.items, "signature"), "an operation of this effect")


@CODE.check("import")
def empty_import(statement: Node, scope: Scope) -> Iterator[Finding]:
    if (names := statement.child("body")) and not names.children and not scope.facts.segment.faults:
        yield CODE.at(names, "List the names to import between the braces.")


@CODE.check("compute")
def logic_order(compute: Node, scope: Scope) -> Iterator[Finding]:
    if scope.facts.segment.faults:
        return
    has_result = False
    for item in compute.items:
        if item.kind == "field" and item.text == "logic" and not item.broken:
            kinds = [statement.kind for statement in item.items]
            if has_result:
                yield CODE.at(key_of(item), "This compute already has its result. Keep one `logic` or one expression.")
            elif "junk" not in kinds and (not kinds or kinds[-1] != "statement" or kinds != sorted(kinds)):
                yield CODE.at(key_of(item), "`logic` holds any `let`s first, and must end with a `return`.")
        has_result = has_result or item.kind == "expression" or (item.kind == "field" and item.text == "logic")


@CODE.check("lambda")
def lambda_key_without_colon(declaration: Node, scope: Scope) -> Iterator[Finding]:
    keys = scope.facts.records[0].spec.fields
    for stray in _of_kind(declaration.items, "stray"):
        if stray.text in keys:
            yield CODE.at(stray, f"Expected `:` after `{stray.text}`.")


@CODE.check("mandate")
def empty_stability(mandate: Node, _scope: Scope) -> Iterator[Finding]:
    stability = mandate.field("stability")
    if stability is None or any(part.broken for part in (stability, *stability.items)):
        return
    if all(stability.number_of(field.text) is None for field in stability.fields):
        yield CODE.at(key_of(stability), "`stability` needs a number for `D` or `L`.")


@CODE.check("axonstore")
def store_schema(store: Node, _scope: Scope) -> Iterator[Finding]:
    schema = store.field("schema")
    if schema is None:
        return
    if (name := schema.child("value")) and name.text.strip() in ("", "env:"):
        yield CODE.at(name, 'Name the schema: `"table"`, or `"env:VARIABLE"`.')
    known = {word.lower() for word in (*catalog("store_column"), *catalog("store_column_alias"))}
    for column in _of_kind(schema.items, "column"):
        written, argument = column.child("column_type"), column.child("type_name")
        if written and written.text.lower() not in known:
            yield _not_one_of(written, catalog("store_column"), "a column type")
        elif written and argument and written.text.lower() not in ("json", "jsonb"):
            yield CODE.at(argument, "Only `Json` and `Jsonb` columns take a type in `<...>`.")


@CODE.check("axonendpoint")
def endpoint_inputs(endpoint: Node, _scope: Scope) -> Iterator[Finding]:
    queries = [field for field in endpoint.fields if field.text == "query" and field.items]
    yield from _repeated(queries, "given")
    for query in queries:
        members = _of_kind(query.items, "member")
        yield from _repeated(members, "a query parameter")
        for written in filter(None, (member.child("type") for member in members)):
            if written.text.removesuffix("?") not in catalog("query_type"):
                yield _not_one_of(written, catalog("query_type"), "a type that a query parameter can have")
    transport = endpoint.field("transport")
    if transport and (dialect := transport.child("dialect")) and dialect.text not in catalog("sse_dialect"):
        yield _not_one_of(dialect, catalog("sse_dialect"), "a dialect of `sse`")
    if path := endpoint.value("path"):
        names = re.findall(r"\{([A-Za-z_]\w*)\}", path.text)
        if len(names) != len(set(names)):
            yield CODE.at(path, "This path has the same `{name}` twice. Rename one.")
