"""A persona answers in a language that one of its anchors cannot fully check.

Most rules read words, and know only English. On a text in another language they run the checks that need none, such
as for card numbers, and if those find nothing they are unsatisfiable. So every answer of this `run` would be refused.
To accept that partial check, list the language under `[languages] partly_checked` in `axon-lsp.toml`.

Bad:
```axon
persona Nurse { language: "es" }
anchor Private { require: legal_basis_present reject: [phi_leaked] }
flow Answer() { }
run Answer() as Nurse constrained_by [Private]
```
Good:
```axon
persona Nurse { language: "en" }
anchor Private { require: legal_basis_present reject: [phi_leaked] }
flow Answer() { }
run Answer() as Nurse constrained_by [Private]
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.facts import persona_of
from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.policy import stack_of
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.anchors import built_in_checks
from axon_lsp.language.natural_languages import language_code, language_names
from axon_lsp.language.prose import one_of, quoted
from axon_lsp.syntax.tree import Node

CODE = Code("english-only-rule", Severity.WARNING, __doc__)


@CODE.check("run")
def persona_in_another_language(run: Node, scope: Scope) -> Iterator[Finding]:
    named = persona_of(run)
    persona = scope.find(named.text, "persona") if named else None
    code = language_code(persona.text_of("language") or "") if persona else None
    if named is None or code is None or code in scope.catalog.partly_checked:
        return
    for name, anchor in stack_of(run, scope):
        rules = [anchor.text_of("require") or "", *(word.text for word in anchor.values("reject"))]
        if english := [rule for rule in rules if rule in built_in_checks() and built_in_checks()[rule].english]:
            yield CODE.at(
                name,
                f"{quoted(named.text)} speaks {language_names()[code]}, but {one_of(english, 'and')} can only be fully "
                f"checked in English, so {quoted(name.text)} will refuse such text. To accept it on the checks that "
                f'need no English, add "{code}" to `[languages] partly_checked` in axon-lsp.toml.',
            )
