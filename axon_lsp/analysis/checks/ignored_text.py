"""Text that the compiler reads and throws away.

Many declarations skip whatever is not `key: value`, so a lost colon drops the whole field. Some numeric fields
likewise count as absent when their value is not a number.

Bad:
```axon
shield Gate { scan [pii_leak] }
```
Good:
```axon
shield Gate { scan: [pii_leak] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import SEGMENT, TEXT, Code, Finding, Severity, key_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.analysis.written_fields import written_fields
from axon_lsp.language.declarations import describe_shape
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tokens import tokens_and_comments
from axon_lsp.syntax.tree import Edit, Fix, Node

CODE = Code("ignored-text", Severity.WARNING, __doc__)

_NUMBERS = {"loose_int": ("INT",), "loose_number": ("INT", "FLOAT")}


@CODE.check(SEGMENT)
def strays(_node: Node, scope: Scope) -> Iterator[Finding]:
    if scope.facts.segment.faults or not scope.facts.dropped:
        return
    reported_elsewhere = _ends_of_keys_taken_as_values(scope)
    run_end = -1
    specs = {holder: spec for node, spec, *_ in scope.facts.records for holder in (node, *node.all("body"))}
    for item, body in scope.facts.dropped:
        continues_run = run_end >= 0 and not scope.text[run_end : item.start].strip()
        if item.kind != "stray" or (item.text == "," and not continues_run):
            continue
        run_end = item.end
        if continues_run:
            continue
        word = key_of(item)
        if word.text == ":" and word.start in reported_elsewhere:
            continue
        if body in specs and (spec := specs[body].by_key.get(word.text)) and spec.colon:
            fix = Fix("Add `:`", (Edit(word.end, word.end, ":"),))
            yield CODE.at(word, f"`{word.text}` has no colon after it, so the compiler drops the field.", fix)
        else:
            yield CODE.at(word, f"{quoted(word.text)} is not part of any field, so the compiler skips it.")


def _ends_of_keys_taken_as_values(scope: Scope) -> set[int]:
    """The colon of such a key is no stray: the field that lacks its value is reported instead."""
    return {
        value.end
        for record, field, spec, _ in written_fields(scope.facts)
        if spec.values and (value := field.child("value"))
        if value.text in record.spec.by_key and value.text not in spec.values
    }


@CODE.check(SEGMENT)
def values_that_count_as_absent(_node: Node, scope: Scope) -> Iterator[Finding]:
    for _, field, spec, _ in written_fields(scope.facts):
        if spec.shape in _NUMBERS and (value := field.child("value")) and value.token not in _NUMBERS[spec.shape]:
            yield CODE.at(value, f"`{spec.name}` takes {describe_shape(spec.shape)}. The compiler drops anything else.")


@CODE.check(TEXT)
def lines_lost_to_a_comment(_node: Node, scope: Scope) -> Iterator[Finding]:
    if "\r" not in scope.text or scope.text.count("\r") == scope.text.count("\r\n"):
        return
    for token in tokens_and_comments(scope.text, scope.facts.segment.cuts):
        if token.kind == "COMMENT" and token.text.startswith("//") and "\r" in token.text.rstrip():
            message = "Lines here end in CR alone, which does not end a `//` comment: the lines below are part of it."
            yield CODE.at(Edit(token.start, token.start + 2, ""), f"{message} Save the file with LF or CRLF line ends.")
