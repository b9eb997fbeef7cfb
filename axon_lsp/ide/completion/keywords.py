"""The grammar's own words: declarations, statements, clauses and the keys of fields."""

import re
from collections.abc import Iterator
from functools import cache

from axon_lsp.ide.completion.offers import Offer, table_place
from axon_lsp.ide.documentation.anchors import entry_page
from axon_lsp.ide.documentation.table import declaration_page, field_page
from axon_lsp.language import words
from axon_lsp.language.anchors import CATALOG_FIELDS, ProjectCatalog
from axon_lsp.language.declarations import BodySpec, FieldSpec, declarations
from axon_lsp.syntax.cursor import Cursor
from axon_lsp.syntax.grammar import rules
from axon_lsp.syntax.kinds import NodeKind
from axon_lsp.syntax.prediction import Expected, Frame, takes_colon

_REFUSED_RULES = ("Statement_withdrawn", "Statement_corroborate")
_ONLY_WITHIN = {
    "break": "for",
    "continue": "for",
    "yield": "quant",
    "resume": "handler",
    "abort": "handler",
    "forward": "handler",
}
_STATEMENT_KINDS: tuple[NodeKind, ...] = ("statement", "step", "let", "run", "epistemic")
_SNIPPETS = {
    "flow": "flow ${1:Name}($2) {\n\t$0\n}",
    "step": 'step ${1:Name} {\n\task: "$2"$0\n}',
    "constrained_by": "constrained_by [$1]",
    **{word: f"{word} {{\n\t$0\n}}" for word in words.EPISTEMIC},
}
_ONLY_REJECTS = (
    "An anchor that screens a text for anti-patterns, and asks nothing else of it.\n\n"
    "Every anchor needs a `require`. `legal_basis_present` reads no text: judge with `accesses = []`, and it passes."
)
_LEAD_TO_NAMES = frozenset({"given", "output", "apply", "cache", "corpus", "constraints", "observable"})
"""Keys of statements, which the table does not describe."""


def declaration_keywords(project: ProjectCatalog) -> tuple[Offer, ...]:
    anchor, *others = _declaration_keywords()
    rules, patterns = _choice(2, project.values("require")), _choice(2, project.values("reject"))
    rejecting = f"anchor ${{1:Name}} {{\n\trequire: legal_basis_present\n\treject: [{patterns}]$0\n}}"
    return (
        anchor._replace(snippet=f"anchor ${{1:Name}} {{\n\trequire: {rules}$0\n}}"),
        Offer("anchor that only rejects", "keyword", "", _ONLY_REJECTS, "", rejecting, only_as_snippet=True),
        *others,
    )


def _choice(stop: int, options: tuple[str, ...]) -> str:
    escaped = (re.sub(r"[,|\\]", r"\\\g<0>", option) for option in options)
    return f"${{{stop}|{','.join(escaped)}|}}"


@cache
def _declaration_keywords() -> tuple[Offer, ...]:
    from_table = [
        Offer(word, "keyword", "", declaration_page(spec), "", _skeleton(spec), word != spec.name or _is_idle(spec))
        for word, spec in declarations().items()
    ]
    others = [
        Offer(word, "keyword", "", doc, "", _SNIPPETS.get(word)) for word, doc in words.documented("top_level").items()
    ]
    return (*from_table[:1], *others[:3], *from_table[1:], *others[3:])


def _is_idle(spec: BodySpec) -> bool:
    """A statement's keyword, which the compiler takes at the top level and does nothing with."""
    return spec.body == "opaque_body" and spec.name in words.documented("statements")


def _skeleton(spec: BodySpec) -> str | None:
    if spec.body or any(field.in_header for field in spec.fields.values()):
        return None
    required = [field.name + ":" * field.colon for field in spec.fields.values() if field.required]
    lines = "".join(f"\t{key} ${stop}\n" for stop, key in enumerate(required, 2)) or "\t$0\n"
    return f"{spec.name} ${{1:Name}} {{\n{lines}}}"


def keyword(expected: Expected, cursor: Cursor) -> Iterator[Offer]:
    word: str = expected.rule.literal
    frame = expected.frames[-1]
    opens = frame.kind if frame.first == len(cursor.before) else None
    if opens in _STATEMENT_KINDS:
        yield _statement(word, expected, cursor)
    elif opens == "field":
        yield _key(word, expected, cursor)
    elif opens == "clause" and expected.frames[-2].kind == "run":
        yield _clause(word, frame, expected.frames[-2], cursor)
    elif opens == "else":
        yield Offer(word, "keyword", "", words.documented("statements")[word])
    elif opens == "method":
        yield Offer(word, "member")
    elif opens != "value":
        owner = expected.innermost("body", "declaration", *_STATEMENT_KINDS, "import") or frame
        is_in_reach = owner.kind == "body" or cursor.is_under(cursor.before[owner.first])
        yield Offer(word, "keyword", hidden=not is_in_reach)


def _is_in_step(expected: Expected) -> bool:
    body = expected.innermost("body")
    return body is not None and body.rule is rules()["step_body"]


def _statement(word: str, expected: Expected, cursor: Cursor) -> Offer:
    doc = words.documented("step_items" if _is_in_step(expected) else "statements").get(word, "")
    holders = {name for frame in expected.frames for name in (frame.kind, frame.text)}
    is_misplaced = word in _ONLY_WITHIN and _ONLY_WITHIN[word] not in holders
    is_mid_line = cursor.indent is None and cursor.previous not in ("{", "}", "->") and not cursor.typed
    hidden = is_misplaced or is_mid_line or expected.frames[-1].rule.name in _REFUSED_RULES
    return Offer(word, "keyword", "", doc, "", _SNIPPETS.get(word), hidden)


def _clause(word: str, clause: Frame, run: Frame, cursor: Cursor) -> Offer:
    written = {token.text for token in cursor.before[run.first :]}
    if run.first == 0:
        written.update(token.text for token in cursor.after)
    is_present = not written.isdisjoint(("as", "with") if word in ("as", "with") else (word,))
    is_left = not cursor.is_under(cursor.before[run.first]) and cursor.follows_blank_line
    has_colon = takes_colon(clause.rule, word)
    suffix, leads_on = ": " if has_colon else " ", word == "effort" or not has_colon
    doc = words.documented("run_clauses")[word]
    return Offer(word, "keyword", "", doc, suffix, _SNIPPETS.get(word), is_present or is_left, leads_on=leads_on)


def _key(word: str, expected: Expected, cursor: Cursor) -> Offer:
    body, _ = table_place(expected, cursor)
    field = body.by_key.get(word) if body else None
    holder = expected.frames[-2]
    if holder.kind == "body":
        is_present = not cursor.keys_in_body.isdisjoint((field.name, *field.aliases) if field else (word,))
        is_in_reach = True
    else:
        is_present = any(token.text == word for token in cursor.before[holder.first + 1 :])
        is_in_reach = cursor.is_under(cursor.before[holder.first]) or (
            bool(cursor.typed) and holder.kind == "statement"
        )
    is_unusable = field is not None and (field.retired or word != field.name)
    hidden = is_unusable or not is_in_reach or (is_present and not (field and field.repeats))
    has_colon = (
        field.colon and not field.in_header if field and field.shape else takes_colon(expected.frames[-1].rule, word)
    )
    detail = "required" if field and field.required else ""
    if _is_in_step(expected) and word in ("navigate", "reason", "probe"):
        # Each is also a statement, which is the form to offer.
        hidden = True
    suffix = ": " if has_colon else " "
    is_list = field is not None and field.shape.endswith("_list")
    snippet = f"{word}{suffix}[$1]" if is_list else f'{word}{suffix}"$1"' if field and field.shape == "string" else None
    page = _key_page(word, body, field, expected)
    return Offer(word, "field", detail, page, suffix, snippet, hidden, leads_on=_has_choices(word, body, field))


def _has_choices(word: str, body: BodySpec | None, field: FieldSpec | None) -> bool:
    if body is declarations()["anchor"]:
        return word in CATALOG_FIELDS
    if field is None:
        return word in _LEAD_TO_NAMES
    return field.shape != "string" and bool(field.values or field.ref or field.shape.endswith(("bool", "type")))


def _key_page(word: str, body: BodySpec | None, field: FieldSpec | None, expected: Expected) -> str:
    if body is declarations()["anchor"]:
        return entry_page("field", word)
    if field and field.doc:
        return field_page(field)
    if _is_in_step(expected) and expected.frames[-2].kind == "body":
        return words.documented("step_items")[word]
    owner = expected.innermost("statement")
    about = words.documented("statements").get(owner.text) if owner else None
    doc = f"A field of `{owner.text}`. {about}" if owner and about else ""
    return field_page(field, doc) if field else doc
