"""Conditions on one field that the table of declarations cannot state. They share the table's codes."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import wraps

from axon_lsp.analysis.checks import invalid_value, out_of_range
from axon_lsp.analysis.findings import Check, Code, Finding, key_of
from axon_lsp.analysis.laws.lookup import is_outside_blocks
from axon_lsp.analysis.laws.reading import words
from axon_lsp.analysis.laws.reporting import not_among, outside_catalog
from axon_lsp.analysis.laws.types import members_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

_INVALID, _OUT_OF_RANGE = invalid_value.CODE, out_of_range.CODE
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_SAFE_HARBOR = ("other_unique_identifier", "actual_knowledge")


def _law_of(code: Code, *subjects: str) -> Callable[[Check], Check]:
    """The table's codes are checked in text that does not parse too, where a law must stay silent."""

    def register(check: Check) -> Check:
        @wraps(check)
        def if_parsed(node: Node, scope: Scope) -> Iterable[Finding]:
            return () if scope.facts.segment.faults else check(node, scope)

        return code.check(*subjects)(if_parsed)

    return register


@_law_of(_INVALID, "attest")
def safe_harbor(attest: Node, scope: Scope) -> Iterator[Finding]:
    basis = attest.value("basis")
    if basis and basis.text == "safe_harbor" and not words(attest, "residual").issuperset(_SAFE_HARBOR):
        message = f"`safe_harbor` needs `residual: [{', '.join(_SAFE_HARBOR)}]`."
        yield _INVALID.at(basis, message, enforced=is_outside_blocks(scope))


@_law_of(_INVALID, "psyche")
def non_diagnostic(psyche: Node, _scope: Scope) -> Iterator[Finding]:
    field = psyche.field("safety_constraints")
    if field and "non_diagnostic" not in words(psyche, "safety_constraints"):
        yield _INVALID.at(key_of(field), "A psyche may not diagnose. Add `non_diagnostic` to this list.")


@_law_of(_INVALID, "window")
def calendar_days(window: Node, _scope: Scope) -> Iterator[Finding]:
    for day in window.values("exclude"):
        if re.fullmatch(r"[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}", day.text):
            try:
                date.fromisoformat(day.text)
            except ValueError:
                yield _INVALID.at(day, f"The calendar has no day {quoted(day.text)}. Write year, month, then day.")


@_law_of(_INVALID, "notify")
def recipient(notify: Node, _scope: Scope) -> Iterator[Finding]:
    field, value = notify.field("to"), notify.value("to")
    if field and value and value.text and len(field.all("keyword")) < 2:
        yield _INVALID.at(value, "A recipient is kept out of the program. Name a secret, as in `secret(ops.phone)`.")


@_law_of(_INVALID, "upstream")
def auth_arguments(upstream: Node, _scope: Scope) -> Iterator[Finding]:
    field, kind = upstream.field("auth"), upstream.value("auth")
    if field is None or kind is None:
        return
    argument = field.child("string")
    if kind.text in ("header", "query") and argument is None:
        yield _INVALID.at(kind, f'Say which {kind.text} carries the secret, as in `{kind.text}("name")`.')
    elif kind.text == "signed_url" and argument:
        yield _INVALID.at(argument, "`signed_url` takes no arguments. Remove them.")


@_law_of(_INVALID, "tool")
def secret_partition(tool: Node, _scope: Scope) -> Iterator[Finding]:
    name = tool.value("secret_partition")
    parameters = members_of(tool.field("parameters"))
    usable = [key for key, written in parameters.items() if written.text in ("String", "Text")]
    if name and name.text and name.text not in usable:
        yield not_among(_INVALID, name, usable, "`secret_partition` names a `String` parameter that has no `?`.")


@_law_of(_INVALID, "observable")
def pauli_strings(observable: Node, _scope: Scope) -> Iterator[Finding]:
    terms = [term for field in observable.fields if field.text == "term" for term in field.all("value")]
    for term in terms:
        if not re.fullmatch("[IXYZ]+", term.text):
            yield _INVALID.at(term, "A term is one or more of the letters `I`, `X`, `Y` and `Z`.")
        elif len(term.text) != len(terms[0].text):
            yield _INVALID.at(term, f"Give this term as many letters as the first, which has {len(terms[0].text)}.")
    qubits = observable.value("qubits")
    if terms and qubits and qubits.token == "INT" and float(qubits.text) != len(terms[0].text):
        yield _INVALID.at(qubits, f"`qubits` is the length of the terms, which is {len(terms[0].text)}.")


@_law_of(_INVALID, "extension")
def built_in_names(extension: Node, _scope: Scope) -> Iterator[Finding]:
    category = extension.text_of("category")
    for member in extension.values("members"):
        name = member.text.partition(":")[0] if category == "effects" else member.text
        if category in ("effects", "scan") and name in catalog("effect" if category == "effects" else "scan"):
            yield _INVALID.at(member, f"{quoted(name)} is built in. Give the member a name of its own.")


@_law_of(_OUT_OF_RANGE, "credential")
def lifetime(credential: Node, _scope: Scope) -> Iterator[Finding]:
    if ttl := credential.value("ttl"):
        whole = re.fullmatch(r"(-?[0-9]+)(ms|[smhd])", ttl.text)
        if (whole and not 1 <= float(whole[1]) * _SECONDS[whole[2]] <= _SECONDS["d"]) or "." in ttl.text:
            yield _OUT_OF_RANGE.at(ttl, f"`ttl` is a whole number from `1s` to `24h`, but this is {quoted(ttl.text)}.")


@_law_of(_OUT_OF_RANGE, "ledger")
def branching(ledger: Node, _scope: Scope) -> Iterator[Finding]:
    if (number := ledger.value("branching")) and number.token == "INT" and float(number.text) == 1:
        yield _OUT_OF_RANGE.at(number, "`branching` cannot be 1. Write 0 for a chain, or 2 or more for a tree.")


@_law_of(_OUT_OF_RANGE, "budget", "daemon")
def quotas(declaration: Node, _scope: Scope) -> Iterator[Finding]:
    budget = declaration if declaration.text == "budget" else declaration.field("budget")
    for quota in budget.fields if budget else ():
        if quota.text in ("rate", "max"):
            limit = quota.children[1]
            if float(limit.text) < 1:
                yield _OUT_OF_RANGE.at(limit, f"A quota allows at least 1 call, but this is {quoted(limit.text)}.")
            yield from outside_catalog(quota.children[3], catalog("budget_period"), "a period")
