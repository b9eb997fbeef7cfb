"""Compiles `grammar/axon.peg`, and the rules that `grammar/declarations.toml` implies."""

from __future__ import annotations

import re
from functools import cache
from typing import Any, cast

from parsimonious.expressions import Expression as BaseExpression
from parsimonious.expressions import Optional, Quantifier, Sequence
from parsimonious.grammar import LazyReference, RuleVisitor, rule_grammar
from parsimonious.utils import evaluate_string

from axon_lsp.language.data import read_text
from axon_lsp.language.declarations import BodySpec, FieldSpec, blocks, declarations
from axon_lsp.syntax.bodies import Balanced, Body
from axon_lsp.syntax.expressions import (
    TOKEN_CLASSES,
    Choice,
    Committed,
    Labelled,
    Literal,
    Peek,
    TokenClass,
)
from axon_lsp.syntax.kinds import NodeKind
from axon_lsp.syntax.reader import Expression, Match, Reader

_BALANCED = {"skipped": "{}", "squares": "[]", "angles": "<>", "parens": "()"}


def _sequence(*members: Expression) -> Expression:
    """A sequence, with its bodies and cuts made explicit."""
    for at, member in enumerate(members):
        rest = members[at + 1 :]
        if isinstance(member, LazyReference) and member in ("CUT", "DEEPER"):
            return _sequence(*members[:at], Committed(_sequence(*rest), nests=member == "DEEPER"))
        if isinstance(member, Literal) and member.literal == "{" and rest and isinstance(rest[0], Quantifier):
            return _sequence(*members[:at], Body(rest[0].members[0], _anchor_rule), *rest[2:])
    return Sequence(*members) if len(members) > 1 else members[0]


class _Compiler(RuleVisitor):  # type: ignore[misc]
    def visit_spaceless_literal(self, node: Any, _children: Any) -> Expression:
        return Literal(evaluate_string(node.text))

    def visit_sequence(self, _node: Any, children: Any) -> Expression:
        return _sequence(children[0], *children[1])

    def visit_or_term(self, _node: Any, children: Any) -> Expression:
        return _sequence(*children[2])

    def visit_ored(self, _node: Any, children: Any) -> Expression:
        return Choice(_sequence(*children[0]), *children[1])

    def visit_lookahead_term(self, _node: Any, children: Any) -> Expression:
        return Peek(children[1])

    def visit_not_term(self, _node: Any, children: Any) -> Expression:
        return Peek(children[1], negative=True)

    def visit_rule(self, _node: Any, children: Any) -> Expression:
        label, _, expression = children
        if label[0].isupper():
            kind = cast(NodeKind, re.sub(r"(?<=.)([A-Z])", r"_\1", label.split("_")[0]).lower())
            one_token = isinstance(expression, LazyReference) and expression in TOKEN_CLASSES
            wraps_token = one_token and kind != "stray"
            expression = TokenClass(str(expression), kind) if wraps_token else Labelled(expression, kind)
        expression.name = label
        return expression


class _TableRule(BaseExpression):  # type: ignore[misc]
    """A rule built from the table on first use: most programs use a few of its sixty kinds."""

    def __init__(self, spec: BodySpec | None) -> None:
        super().__init__()
        self.spec = spec
        self.openers = ("{",) if spec else tuple(declarations())

    def rule_for(self, keyword: str) -> Expression | None:
        if self.spec:
            return _table_body(self.spec)
        return declaration_rule(keyword) if keyword in declarations() else None

    def match_core(self, reader: Reader, offset: int, cache: Any, error: Any) -> Match | None:
        rule = self.rule_for(reader.token(offset).text)
        return rule.match_core(reader, offset, cache, error) if rule else None


@cache
def rules() -> dict[str, Expression]:
    supplied = {
        **{name: TokenClass(name) for name in TOKEN_CLASSES},
        **{name: Balanced(pair[0], pair[1], _anchor_rule) for name, pair in _BALANCED.items()},
        **{f"block_{name}": _TableRule(spec) for name, spec in blocks().items()},
        "block_corpus": _TableRule(declarations()["corpus"]),
        "table_declaration": _TableRule(None),
    }
    compiled: dict[str, Expression] = _Compiler(supplied).visit(rule_grammar.parse(read_text("axon.peg")))[0]
    return compiled


@cache
def declaration_rule(keyword: str) -> Expression:
    """The rule for whatever `keyword` opens at the top level."""
    spec = declarations().get(keyword)
    if spec is None:
        return rules()["declaration"].candidates(keyword)[0]
    body = rules()[spec.body] if spec.body else _table_body(spec)
    return Labelled(Sequence(Literal(keyword), rules()[spec.header], body), "declaration", spec.name)


def _anchor_rule() -> Expression:
    return declaration_rule("anchor")


@cache
def _table_body(spec: BodySpec) -> Body:
    grammar = rules()
    alternatives = [_field(key, field) for key, field in spec.by_key.items() if not field.in_header]
    if spec.unknown_field != "error":
        alternatives.append(grammar["UnknownField"])
    if spec.children:
        alternatives.append(grammar[spec.children])
    if spec.commas == "stray":
        stray = grammar["Stray_block" if spec.skips_blocks else "Stray"]
        alternatives.append(Sequence(Peek(Sequence(grammar["ANY"], Literal(":")), negative=True), stray))
    item = Choice(*alternatives)
    return Body(Sequence(item, Optional(Literal(","))) if spec.commas == "optional" else item, _anchor_rule, spec)


def _field(key: str, field: FieldSpec) -> Expression:
    value = rules()[f"block_{field.block}" if field.block else f"shape_{field.shape}"]
    if field.colon:
        lead: tuple[Expression, ...] = (Literal(":"),)
    elif field.block or field.shape == "budget_body":
        lead = (Peek(Literal("{")),)
    else:
        lead = () if field.shape == "schema" else (Peek(Literal(":"), negative=True),)
    return Labelled(Sequence(Literal(key), *lead, Committed(value)), "field", field.name)


def first_body(rule: Expression) -> Body | None:
    """The body that follows a rule's header, with which recovery can go on when the header is broken."""
    if isinstance(rule, Body):
        return rule
    if isinstance(rule, _TableRule):
        return _table_body(rule.spec) if rule.spec else None
    members = getattr(rule, "members", ())
    for member in reversed(members) if isinstance(rule, Choice) else members:
        # Descending into other nodes could recurse for ever, and would find an inner statement's body.
        nested = isinstance(member, Peek) or (isinstance(member, Labelled) and member.kind != "branch")
        if not nested and member is not rules()["statement"] and (body := first_body(member)):
            return body
    return None


@cache
def statement_keys(keyword: str) -> tuple[str, ...]:
    """The keys that the body of a statement such as `retrieve` knows."""
    statement = next(iter(rules()["statement"].candidates(keyword)), None)
    body = first_body(statement) if statement else None
    return tuple(sorted(body.item_openers)) if body else ()
