"""A relation of a corpus does not join two of its documents, or has no valid weight.

A weight is above 0 and at most 1.

Bad:
```axon
pix Lease { source: "lease.pdf" }
pix Annex { source: "annex.pdf" }
corpus Papers { documents: [Lease] relations: [cite(Lease, Annex, 0.8)] }
```
Good:
```axon
pix Lease { source: "lease.pdf" }
pix Annex { source: "annex.pdf" }
corpus Papers { documents: [Lease, Annex] relations: [cite(Lease, Annex, 0.8)] }
```
"""

from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.laws.reporting import not_among, outside_catalog
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.data import catalog
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("corpus-relations", Severity.ERROR, __doc__)


@CODE.check("corpus")
def relations(corpus: Node, _scope: Scope) -> Iterator[Finding]:
    field = corpus.field("relations")
    documents = dict.fromkeys(value.text for value in corpus.values("documents"))
    for relation in field.all("relation") if field else ():
        kind, source, target, weight = relation.children
        yield from outside_catalog(kind, catalog("corpus_relation"), "a kind of relation")
        for end in (source, target):
            if end.text not in documents:
                yield not_among(CODE, end, documents, f"{quoted(end.text)} is not one of the `documents`.")
        if not 0 < float(weight.text) <= 1:
            yield CODE.at(weight, f"A weight is above 0 and at most 1, but this is {quoted(weight.text)}.")
