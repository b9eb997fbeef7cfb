"""Words for syntax errors. They name what the author typed and can type, never a rule of the grammar."""

import re

from axon_lsp.language import words
from axon_lsp.language.declarations import describe_shape
from axon_lsp.language.prose import closest, did_you_mean, either, one_of, quoted, with_article
from axon_lsp.syntax.bodies import Body
from axon_lsp.syntax.habits import Lookup
from axon_lsp.syntax.lost_marks import CLOSERS, add_opener, unclosed, unopened
from axon_lsp.syntax.tokens import Token
from axon_lsp.syntax.tree import Edit, Fault, Fix

_CONTINUATIONS = frozenset(
    f"`{mark}`" for mark in (".", "?", "or", "and", "==", "!=", "<=", ">=", "+", "-", "*", "/", "%", "not")
)
_MOST_OPTIONS = 4


def _on(token: Token, message: str, fix: Fix | None = None) -> Fault:
    return Fault(token.start, token.end, message.strip(), fix)


def _replace(token: Token, guess: str | None) -> Fix | None:
    return Fix(f"Change to `{guess}`", (Edit(token.start, token.end, guess),)) if guess else None


def _remove(token: Token, safe: bool = True) -> Fix:
    return Fix(f"Remove {quoted(token.text)}", (Edit(token.start, token.end, ""),), safe)


def surplus_brace(brace: Token) -> Fault:
    """Blames the line that the brace lines up with, if that line opens a block without its `{`."""
    token, line_end = brace.previous, None
    while brace.leads and token and token.indent > brace.indent:
        token = line_end = token.previous
    if line_end and line_end.indent == brace.indent and line_end.text not in ("{", "}"):
        return unopened(line_end)
    return stray_closer(brace)


def stray_closer(brace: Token) -> Fault:
    return _on(brace, "This `}` has no `{` to close. Remove it, or add the missing `{`.", _remove(brace, safe=False))


def not_a_declaration(first: Token, second: Token, guess: str | None) -> Fault:
    word = quoted(first.text)
    if first.text in words.documented("run_clauses"):
        return _on(first, f"{word} belongs on a `run`, after `run SomeFlow(...)`.")
    if first.text in words.documented("statements"):
        return _on(first, f"{word} belongs inside a flow's braces.")
    if second.text == ":":
        return _on(first, f"The field {word} stands outside any declaration. Check for a `}}` too many above it.")
    guess = guess or closest(first.text, words.documented("run_clauses"))
    advice = did_you_mean(guess, "Start with a keyword such as `anchor`, `persona`, `flow` or `run`.")
    return _on(first, f"{word} does not start a declaration. {advice}", _replace(first, guess))


def trailing(text: str, keyword: Token, rest: Token, failure: Token, expected: list[str]) -> Fault:
    """For what is left over after a declaration that was complete."""
    if rest.text == "}":
        return surplus_brace(rest)
    if failure is not rest or (rest.previous and rest.previous.text != "}" and expected):
        if rest.text == ",":
            return _on(rest, "No comma goes here. Remove it.", _remove(rest))
        return _unexpected(text, failure, expected)
    return _on(rest, f"{quoted(rest.text)} stands after the end of this {keyword.text}. Remove it, or move it inside.")


def broken_item(
    text: str, first: Token, second: Token, failure: Token, expected: list[str], body: Body | None, token_at: Lookup
) -> Fault:
    if body is not None:
        if first.text not in body.item_openers and (fault := _unknown_item(first, second, failure, body)):
            return fault
        field = body.spec.by_key.get(first.text) if body.spec else None
        if field and second.text == ":" and (shape := describe_shape(field.shape)):
            if failure.previous is second or (failure.previous and failure.previous.text in ("raise", "fallback")):
                return _bad_value(first, failure, field.shape, shape, token_at)
            if failure.text == "]" and failure.previous and failure.previous.text == "[":
                message = f"`{first.text}` cannot be empty. Add an item, or remove the field."
                return Fault(failure.previous.start, failure.end, message)
    if failure.previous and failure.previous.text == "constrained_by":
        if failure.text == ":":
            return _on(failure, "`constrained_by` takes no colon: write `constrained_by [A, B]`.", _remove(failure))
        if failure.kind == "ID":
            return _on(failure, "`constrained_by` takes a list in brackets: `[A, B]`.", _bracket(failure, token_at))
    return _unexpected(text, failure, expected)


def _unknown_item(first: Token, second: Token, failure: Token, body: Body) -> Fault | None:
    """For an item that does not even start as one should."""
    word, before = quoted(first.text), first.previous
    if first.kind not in ("ID", "KEYWORD"):
        return _stray_mark(first, second) if body.item_openers or first is failure else None
    if not body.item_openers:
        return None
    if first.text in words.top_level() and second.kind == "ID":
        return _on(first, f"{with_article(first.text).capitalize()} cannot be declared here. Move it to the top level.")
    guess = closest(first.text, body.item_openers)
    if not guess and second.text != ":" and before and before.line == first.line and before.text not in "{}":
        return _on(first, f"Unexpected {word} after {quoted(before.text)}.")
    if "step" in body.item_openers and body.spec is None:
        problem, fallback = "does not start a statement", "Start with a keyword such as `step`, `let` or `return`."
    else:
        owner = f" of {with_article(body.spec.name.replace('_', ' '))}" if body.spec else " here"
        known = sorted(body.item_openers)
        problem = f"is not a field{owner}"
        fallback = "Use `given`, `ask`, `output` or another step item." if "apply" in known else f"Use {one_of(known)}."
    return _on(first, f"{word} {problem}. {did_you_mean(guess, fallback)}", _replace(first, guess))


def _stray_mark(mark: Token, following: Token) -> Fault:
    before = mark.previous
    after_number = before is not None and before.kind in ("INT", "FLOAT")
    if before and after_number and mark.text == "%":
        fraction = f"{float(before.text) / 100:.10g}"
        fix = Fix(f"Change to `{fraction}`", (Edit(before.start, mark.end, fraction),))
        return Fault(before.start, mark.end, f"AXON has no percentages. Write `{fraction}`.", fix)
    if before and after_number and mark.text == "," and following.kind == "INT" and following.start == mark.end:
        number = f"{before.text}.{following.text}"
        fix = Fix(f"Change to `{number}`", (Edit(before.start, following.end, number),))
        return Fault(before.start, following.end, f"Decimals take a point, not a comma: {quoted(number)}.", fix)
    if mark.text == ",":
        return _on(mark, "No comma goes here: a space or a new line separates these. Remove it.", _remove(mark, False))
    if mark.text == ":" and before:
        return _on(mark, f"Unexpected `:` after {quoted(before.text)}. Is a key missing before it, or a value?")
    return _on(mark, f"Unexpected {quoted(mark.text)}" + (f" after {quoted(before.text)}." if before else "."))


def _bad_value(key: Token, failure: Token, shape: str, description: str, token_at: Lookup) -> Fault:
    assert failure.previous
    if failure.previous.text != ":":
        wanted = "the name of an error" if failure.previous.text == "raise" else "the name of a flow"
        return _on(failure.previous, f"`{failure.previous.text}` needs {wanted} after it.")
    if failure.is_key or failure.text in ("}", "") or (failure.leads and token_at(failure.end).text == ":"):
        return _on(key, f"`{key.text}` has no value. It takes {description}.")
    message = f"`{key.text}` takes {description}."
    if shape.endswith("list") and failure.kind != "PUNCT":
        return _on(failure, message, _bracket(failure, token_at))
    if failure.text == "." and (digits := token_at(failure.end)).kind == "INT":
        fix = Fix(f"Change to `0.{digits.text}`", (Edit(failure.start, failure.start, "0"),), safe=True)
        return Fault(failure.start, digits.end, f"A number starts with a digit. Write `0.{digits.text}`.", fix)
    if "number" in description and failure.kind == "STR" and re.fullmatch(r"[0-9]{1,18}(\.[0-9]+)?", failure.value):
        return _on(failure, f"`{key.text}` takes a number, with no quotes.", _replace(failure, failure.value))
    return _on(failure, message)


def _bracket(first: Token, token_at: Lookup) -> Fix | None:
    last = first
    while (comma := token_at(last.end)).text == "," and (item := token_at(comma.end)).kind == first.kind:
        if token_at(item.end).text == ":":
            break
        last = item
    following = token_at(last.end)
    if following.kind == "PUNCT" and following.text not in ("]", "}", ","):
        # The last item goes on, as `chat.invoke` does, and where it ends is a guess.
        return None
    closer = () if following.text == "]" else (Edit(last.end, last.end, "]"),)
    return Fix("Put the list in brackets", (Edit(first.start, first.start, "["), *closer), safe=True)


def _unexpected(text: str, failure: Token, expected: list[str]) -> Fault:
    before = failure.previous
    options = [option for option in dict.fromkeys(expected) if option not in _CONTINUATIONS]
    runs_on = failure.kind == "EOF" or failure.is_key or failure.text in ("}", "{") or failure.leads
    lacks_comma = failure.leads and "`,`" in options and failure.kind in ("ID", "STR") and not failure.is_key
    bracket = failure.within
    runs_on_in_bracket = runs_on or failure.text in ("->", ")", "]")
    if (
        bracket
        and runs_on_in_bracket
        and not lacks_comma
        and (f"`{CLOSERS[bracket.text]}`" in options or failure.is_key)
    ):
        return unclosed(text, bracket, _last_within(bracket, before))
    if before and before.text == "," and failure.text in ("]", ")", "}"):
        return _on(before, f"This list cannot end with a comma. Remove it before `{failure.text}`.", _remove(before))
    if failure.kind in ("KEYWORD", "BOOL") and {"a name", "a type"} & set(options) and not runs_on:
        return _on(failure, f"`{failure.text}` is a reserved word, so it cannot be a name. Choose another.")
    if before and failure.text == "=" and "`:`" in options:
        start = before.end if failure.start == before.end + 1 else failure.start
        return _on(failure, "Write `:` here, not `=`.", Fix("Change to `:`", (Edit(start, failure.end, ":"),)))
    literals = [option[1:-1] for option in options if option[1:2].isalpha() and option[0] == "`"]
    guess = closest(failure.text, literals) if failure.kind == "ID" else None
    if guess:
        return _on(failure, f"Unexpected {quoted(failure.text)}. {did_you_mean(guess)}", _replace(failure, guess))
    if {"`step`", "`let`", "`return`"} <= set(options):
        options = ["a statement, such as `step`, `let` or `return`,"]
    elif "a word" in options or "a value" in options or {"`[`", "a number"} <= set(options):
        options = ["a value", *(option for option in options if option in ("`]`", "`)`", "`>`"))]
    wanted = either(options[-_MOST_OPTIONS:])
    if not wanted:
        return _on(before if before and failure.kind == "EOF" else failure, f"Unexpected {quoted(failure.text)}.")
    is_followed = failure.kind != "EOF" or (before is not None and before.text in words.EPISTEMIC)
    opening = add_opener(before) if before and "`{`" in options and is_followed else None
    if before and (failure.kind == "EOF" or (failure.leads and failure.kind != "PUNCT") or failure.text == "}"):
        return _on(before, f"Expected {wanted} after {quoted(before.text)}.", opening)
    return _on(
        failure,
        f"Expected {wanted.rstrip(',')}, but found {quoted(failure.text)}.",
        opening or _add_mark(failure, options),
    )


def _last_within(bracket: Token, last: Token | None) -> Token | None:
    """Any word is an argument of a `run`, so a `)` after its clauses would parse, and unbind its anchors."""
    name = bracket.previous
    token = last if name and name.previous and name.previous.text == "run" else None
    while token and token is not bracket:
        if token.text in words.documented("run_clauses"):
            last = token.previous
        token = token.previous
    return last


def _add_mark(failure: Token, options: list[str]) -> Fix | None:
    """A `:` or `,` left out between a word and what follows it."""
    mark = next((mark for mark in ":," if f"`{mark}`" in options[:1]), None)
    if mark is None or failure.previous is None or failure.kind in ("PUNCT", "EOF") or failure.is_key:
        return None
    return Fix(f"Add `{mark}`", (Edit(failure.previous.end, failure.previous.end, mark),))
