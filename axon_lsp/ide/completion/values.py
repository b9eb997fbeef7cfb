"""The values of a field: its catalog, or the names that it can refer to."""

from collections.abc import Iterable, Iterator

from axon_lsp.ide.completion.importable import global_names
from axon_lsp.ide.completion.offers import Offer, Request, table_place
from axon_lsp.ide.documentation import anchors, table
from axon_lsp.language.anchors import CATALOG_FIELDS, DEFAULT_ENFORCE, DEFAULT_ERROR
from axon_lsp.language.data import catalog, read_table
from axon_lsp.language.declarations import FieldSpec, declarations
from axon_lsp.syntax.prediction import Expected

_ANCHOR_NOUNS = {"require": "grounding rule", "reject": "anti-pattern", "enforce": "moment", "on_violation": "policy"}
_CATALOG_OF_KIND = {"column_type": "store_column", "dialect": "sse_dialect", "framing": "framing"}
_CATALOG_OF_OPENING = {"preset": "preset", "relation": "corpus_relation", "effect": "effect"}
_CATALOG_OF_OWNER = {"declassify": "compliance", "interrupt": "interrupt_cause"}
_CATALOG_OF_EFFECT = {"stream": "stream_policy", "trust": "trust_proof", "legal": "legal_basis"}
_WORD_CLASSES = ("WORD", "ID", "ANY", "BOOL", "STR")


def values(expected: Expected, request: Request) -> Iterator[Offer]:
    kind, frame, cursor = expected.rule.kind, expected.frames[-1], request.cursor
    opens = frame.kind if frame.first == len(cursor.before) else None
    if kind == "error_name":
        yield Offer(DEFAULT_ERROR, "value", "default", "The error that an anchor raises unless it names another.")
    elif kind in _CATALOG_OF_KIND:
        yield from _words(catalog(_CATALOG_OF_KIND[kind]))
    elif opens in _CATALOG_OF_OPENING:
        yield from _words(catalog(_CATALOG_OF_OPENING[opens]))
    elif frame.kind == "effect" and (name := _CATALOG_OF_EFFECT.get(frame.text)):
        # A legal basis has dots in it, so all that follows the colon is replaced.
        typed = cursor.before[frame.first + 2 :]
        start = cursor.base + typed[0].start if typed else None
        known = (*catalog(name), *request.file.config.catalog.registered.get(name, ()))
        yield from (Offer(word, "value", start=start) for word in known)
    elif frame.kind in ("edge", "relation") and kind is None:
        yield from _graph_nodes(frame.kind, request)
    elif kind == "key" and opens in ("part", "entry"):
        yield from _document_words(expected, request)
    elif kind == "value" and frame.kind in ("statement", "move"):
        yield from _words(catalog(_CATALOG_OF_OWNER[frame.text]) if frame.text in _CATALOG_OF_OWNER else ())
    elif kind == "value" and expected.rule.token_class in _WORD_CLASSES:
        body, field = table_place(expected, cursor)
        if field and body is declarations()["anchor"]:
            yield from _anchor_values(field.name, request)
        elif field:
            yield from _table_values(field, expected.rule.token_class == "STR", request)


def _words(words: Iterable[str]) -> Iterator[Offer]:
    return (Offer(word, "value") for word in words)


def _anchor_values(field: str, request: Request) -> Iterator[Offer]:
    project = request.file.config.catalog
    for word in project.values(field) if field in CATALOG_FIELDS else ():
        detail = _ANCHOR_NOUNS[field] + " (default)" * (word == DEFAULT_ENFORCE)
        suffix = " " if field == "on_violation" and word in ("raise", "fallback") else ""
        yield Offer(word, "value", detail, anchors.value_page(field, word, project), suffix, leads_on=bool(suffix))


def _table_values(field: FieldSpec, is_quoted: bool, request: Request) -> Iterator[Offer]:
    own = ("true", "false") if field.shape.endswith("bool") else (*field.values, *field.also)
    for word in own:
        label = f'"{word}"' if is_quoted else word
        yield Offer(label, "value", "default" * (word == field.default), table.value_page(field, word))
    if field.values:
        for word in request.file.config.catalog.registered.get(field.name, ()):
            yield Offer(word, "value", "", anchors.REGISTERED)
    if field.catalog == "scan":
        yield from _added_scans(request)
    if field.ref and not is_quoted:
        yield from global_names(field.ref, request)


def _graph_nodes(link: str, request: Request) -> Iterator[Offer]:
    """What a topology's edge, or a corpus's relation, can join."""
    listed = request.cursor.segment.node.values("nodes" if link == "edge" else "documents")
    return (Offer(node.text, "name") for node in listed)


def _added_scans(request: Request) -> Iterator[Offer]:
    analysis = request.file.analysis
    for module in (analysis, *analysis.linkage.others.values()):
        for _, (_, extension, _) in module.index.subjects("extension"):
            if extension.text_of("category") != "effects":
                for member in extension.values("members"):
                    label = member.text if member.text.isidentifier() else f'"{member.text}"'
                    yield Offer(label, "value", "", "A scan that an `extension` adds.")


def _document_words(expected: Expected, request: Request) -> Iterator[Offer]:
    """The blocks of a `document` and their keys, and the operations of a `deliver`."""
    tables = read_table("catalogs.toml")["document"]
    *outer, opening = (frame for frame in expected.frames if frame.kind in ("declaration", "part", "entry"))
    row = tables["blocks"].get(outer[-1].text, {})
    if opening.kind == "entry":
        present = request.cursor.keys_in_body
        yield from (Offer(key, "field", suffix=": ", hidden=key in present) for key in row.get("fields", ()))
        return
    if outer[-1].kind == "part":
        blocks = row.get("children", ())
    elif outer[-1].text == "deliver":
        blocks = catalog("deliver_op")
    else:
        target = request.cursor.segment.node.text_of("target")
        blocks = tables["top"].get(target) or [word for words in tables["top"].values() for word in words]
    yield from (Offer(word, "keyword", snippet=f"{word} {{\n\t$0\n}}") for word in blocks)
