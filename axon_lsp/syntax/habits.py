"""Slips that come of habits from other languages, where "expected this, found that" would not say what to write."""

from collections.abc import Callable
from functools import cache

from axon_lsp.language import words
from axon_lsp.language.anchors import CATALOG_FIELDS, entries
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Edit, Fault, Fix

Lookup = Callable[[int], Token]

_MOST_PARTS = 4
_ONE_RULE = "`require` takes one rule, with no brackets. For a second rule, bind a second anchor."


def explain_habit(failure: Token, token_at: Lookup) -> Fault | None:
    before = failure.previous
    if before is None:
        return None
    key = before.previous if before.text == ":" else before.previous and before.previous.previous
    if key and key.text == "require":
        is_another_rule = failure.text == "," and token_at(failure.end).text in entries("require")
        if (failure.text == "[" and before.text == ":") or is_another_rule:
            return Fault(failure.start, failure.end, _ONE_RULE)
    if key and key.text == "on_failure" and before.text in ("raise", "fallback") and failure.kind == "ID":
        message = "`on_failure` takes one word. To name an error or a flow, use an anchor's `on_violation`."
        return Fault(failure.start, failure.end, message)
    if failure.text == "," and (fault := _second_value(failure, token_at)):
        return fault
    if failure.text == "{" and before.kind == "ID" and before.previous and before.previous.text == "flow":
        message = f"A flow has parentheses, even with no parameters. Write {quoted(before.text + '()')}."
        return Fault(before.start, before.end, message, Fix("Add `()`", (Edit(before.end, before.end, "()"),)))
    return _split_word(before, token_at) or _split_word(failure, token_at)


def _second_value(comma: Token, token_at: Lookup) -> Fault | None:
    """`given: a, b`, or `enforce: on_input, on_output`."""
    first, second = comma.previous, token_at(comma.end)
    while first and first.previous and first.previous.text == ".":
        first = first.previous.previous
    key = first.previous.previous if first and first.previous and first.previous.text == ":" else None
    if not (first and key and first.kind == second.kind == "ID") or comma.within or not _is_item(second, token_at):
        return None
    if key.text != "given":
        advice = " For both, write `always`." if key.text == "enforce" else ""
        return Fault(comma.start, comma.end, f"{quoted(key.text)} takes one value.{advice}")
    last = second
    while (mark := token_at(last.end)).text in (",", ".") and _is_item(following := token_at(mark.end), token_at):
        last = following
    fix = Fix("Put the list in brackets", (Edit(first.start, first.start, "["), Edit(last.end, last.end, "]")))
    return Fault(comma.start, comma.end, "Several inputs go in brackets: `given: [a, b]`.", fix)


def _is_item(word: Token, token_at: Lookup) -> bool:
    return word.kind in ("ID", "KEYWORD") and not word.leads and token_at(word.end).text != ":"


@cache
def _compound_words() -> frozenset[str]:
    known = [word for section in ("field", *CATALOG_FIELDS) for word in entries(section)]
    return frozenset(word for word in (*known, *words.documented("run_clauses")) if "_" in word)


def _split_word(first: Token, token_at: Lookup) -> Fault | None:
    """`source-citation`, `constrained by`, or `anchor my-rule`."""
    is_declared_name = first.previous is not None and first.previous.leads and first.previous.text in words.top_level()
    parts, found, last = [first.text], None, first
    while len(parts) < _MOST_PARTS and last.kind in ("ID", "KEYWORD"):
        following = token_at(last.end)
        hyphenated = following.text == "-" and following.start == last.end
        last = token_at(following.end) if hyphenated else following
        if last.line != first.line or last.kind not in ("ID", "KEYWORD"):
            break
        parts.append(last.text)
        if "_".join(parts) in _compound_words() or (hyphenated and is_declared_name):
            found = Edit(first.start, last.end, "_".join(parts))
    if found is None:
        return None
    message = f"AXON joins words with `_`. Write {quoted(found.text)}."
    return Fault(found.start, found.end, message, Fix(f"Change to `{found.text}`", (found,)))
