"""A name that resolves to nothing, or to a declaration of the wrong kind; an import of something that is not there.

It is a warning where the compiler never looks the name up, as after `fallback`: the program compiles, and fails
when it gets there.

Bad:
```axon
anchor Cited { require: source_citation }
flow Answer() { }
run Answer() constrained_by [Citd]
```
Good:
```axon
anchor Cited { require: source_citation }
flow Answer() { }
run Answer() constrained_by [Cited]
```
"""

from collections.abc import Iterator
from itertools import islice

from axon_lsp.analysis.editing.importing import import_edits
from axon_lsp.analysis.editing.site import Site
from axon_lsp.analysis.editing.starters import starter_anchor, starter_fallback
from axon_lsp.analysis.facts import Facts, Reference
from axon_lsp.analysis.findings import SEGMENT, Code, Finding, Severity, change_to
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import closest, did_you_mean, either, quoted, with_article
from axon_lsp.syntax.tokens import is_name
from axon_lsp.syntax.tree import Fix, Node

CODE = Code("undefined-name", Severity.ERROR, __doc__)

_SHORTEST_GUESSED_TYPE = 6
_MOST_MODULES_TRIED = 5
_STATEMENTS_WITH_NAMING_FIELDS = frozenset({"statement:retrieve", "statement:forge", "statement:quant"})


@CODE.check(SEGMENT)
def references(_node: Node, scope: Scope) -> Iterator[Finding]:
    overwritten = _in_overwritten_fields(scope.facts)
    for reference in scope.facts.references:
        name, target = reference.node, reference.target
        if name in overwritten:
            reference = reference._replace(enforced=False)
        is_open = target.unresolved in ("open", "wrong_kind_only")
        if not name.text or (is_open and name.text in catalog("builtin_type")):
            continue
        kind = scope.kind_of(name.text)
        if kind is None:
            yield from _near_miss(reference, scope) if is_open else (_undefined(reference, scope),)
        elif kind and kind not in target.kinds and not target.any_kind and target.unresolved != "open":
            wanted = with_article(either(target.kinds))
            refused = reference.enforced and target.unresolved != "ignored"
            yield CODE.at(name, f"{quoted(name.text)} is {with_article(kind)}, not {wanted}.", enforced=refused)
        elif (
            target.top_level_only
            and scope.find(name.text, kind)
            and not scope.find(name.text, kind, top_level_only=True)
        ):
            message = f"The compiler cannot see {quoted(name.text)} from here. Move it out of its epistemic block."
            yield CODE.at(name, message, enforced=reference.enforced)


def _in_overwritten_fields(facts: Facts) -> set[Node]:
    """Of a statement's repeated field, the compiler resolves only the last."""
    names: set[Node] = set()
    for subject in facts.subjects:
        if subject.key in _STATEMENTS_WITH_NAMING_FIELDS:
            fields = subject.node.fields
            last = {field.text: field for field in fields}
            names.update(name for field in fields if last[field.text] is not field for name in field.children)
    return names


def _undefined(reference: Reference, scope: Scope) -> Finding:
    name, kinds = reference.node, reference.target.kinds
    guess = scope.suggest(name.text, kinds)
    home = scope.home_of(name.text)
    advice = f"Import it from {quoted(home[0])}." if home else did_you_mean(guess, "Declare it, or import it.")
    refused = reference.enforced and reference.target.unresolved == "error"
    message = f"There is no {either(kinds)} named {quoted(name.text)}. {advice}"
    return CODE.at(name, message, None if home else change_to(name, guess), enforced=refused)


def _near_miss(reference: Reference, scope: Scope) -> Iterator[Finding]:
    """Any name is a type, or a document of a corpus, so only a near miss of a declared one is worth a word."""
    name, kinds = reference.node, reference.target.kinds
    guess = scope.suggest(name.text, kinds) if len(name.text) >= _SHORTEST_GUESSED_TYPE else None
    if guess and guess.rstrip("0123456789s") != name.text.rstrip("0123456789s"):
        message = f"No {scope.kind_of(guess)} {quoted(name.text)} is declared. {did_you_mean(guess)}"
        yield CODE.at(name, message, change_to(name, guess), enforced=False)


@CODE.check("import")
def imported_names(statement: Node, scope: Scope) -> Iterator[Finding]:
    path = statement.child("module_path")
    if path is None or statement.child("scoped") or not statement.child("body"):
        return
    linkage = scope.linkage
    module = linkage.modules.get(path.text)
    if module is None:
        if path.text in linkage.failures:
            yield CODE.at(path, linkage.failures[path.text])
        return
    for route in linkage.routes(path.text).values():
        if route[-1] in linkage.failures:
            yield CODE.at(path, f"{quoted(route[-2])} imports {quoted(route[-1])}. {linkage.failures[route[-1]]}")
            break
    if path.text in linkage.own_paths:
        return
    for name in statement.items:
        declared = module.index.declaration(name.text)
        if name.kind == "imported" and (declared is None or declared.nested):
            guess = closest(name.text, module.index.names())
            source = module.index.imported(name.text)
            advice = f"It only imports it. Import it from {quoted(source.module)}." if source else did_you_mean(guess)
            message = f"{quoted(path.text)} does not declare {quoted(name.text)}. {advice}"
            yield CODE.at(name, message, None if source else change_to(name, guess))


@CODE.fix
def add_import(site: Site) -> Iterator[Fix]:
    if (reference := site.reference) is None or site.module.resolve(reference.node.text):
        return
    name, kinds = reference.node.text, reference.target.kinds
    if home := site.module.linkage.homes.get(name):
        modules = [home[0]] if home[1] in kinds else []
    else:
        modules = list(islice(site.project.modules_declaring(name, kinds), _MOST_MODULES_TRIED))
    for module in modules:
        edits = import_edits(site, module, name)
        if not site.project.adds_an_error(edits):
            yield Fix(f"Import {quoted(name)} from {quoted(module)}", tuple(edits))


@CODE.fix
def create_declaration(site: Site) -> Iterator[Fix]:
    if (reference := site.reference) is None or not is_name(name := reference.node.text) or site.is_taken(name):
        return
    if reference.target.kinds == ("anchor",):
        yield Fix(f"Create the anchor {quoted(name)}", (starter_anchor(site, name),))
    elif reference.node.kind == "fallback_ref":
        yield Fix(f"Create the flow {quoted(name)}", (starter_fallback(site, name),))
