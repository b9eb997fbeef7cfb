"""The pages of declarations and their fields, from `grammar/declarations.toml`."""

from functools import cache

from axon_lsp.analysis.facts import block_spec
from axon_lsp.ide.documentation.anchors import entry_page
from axon_lsp.ide.markdown import paragraphs
from axon_lsp.language.data import read_table
from axon_lsp.language.declarations import BodySpec, FieldSpec, describe_shape
from axon_lsp.language.prose import either, one_of, with_article


@cache
def declaration_page(spec: BodySpec) -> str:
    return entry_page("keyword", "anchor") if spec.name == "anchor" else paragraphs(spec.doc, _fields(spec))


@cache
def field_page(field: FieldSpec, doc: str = "") -> str:
    """`doc` is for the fields of statements, which are documented apart from their limits."""
    if field.retired:
        return field.doc
    inner = block_spec(field)
    facts = (
        "Required." if field.required else None,
        _takes(field),
        _bounds(field),
        f"It must be {read_table('catalogs.toml')['formats'][field.format]['expects']}." if field.format else None,
        f"Without it, `{field.default}`." if field.default else None,
        "It may be written more than once." if field.repeats else None,
    )
    return paragraphs(doc or field.doc, " ".join(filter(None, facts)), _fields(inner) if inner else None)


@cache
def value_page(field: FieldSpec, value: str) -> str:
    role = "The default" if value == field.default else "A value"
    return f"{role} of `{field.name}`. {field.doc}".strip()


def _fields(spec: BodySpec) -> str | None:
    keys = [f"`{key}`" + " (required)" * row.required for key, row in spec.fields.items() if not row.retired]
    return f"Fields: {', '.join(keys)}." if keys else None


def _takes(field: FieldSpec) -> str | None:
    is_list = field.shape.endswith("_list")
    if field.values:
        return f"Takes {'a list in brackets, of ' * is_list}{one_of(field.values)}."
    if field.ref and field.shape in ("word", "id", "word_list"):
        kinds = either([f"`{kind}`" for kind in field.ref])
        article = with_article(field.ref[0]).split()[0]
        return f"Takes {kinds} names in brackets." if is_list else f"Takes the name of {article} {kinds}."
    shape = None if field.format else describe_shape(field.shape)
    return f"Takes {shape}." if shape else None


def _bounds(field: FieldSpec) -> str | None:
    if field.min is not None and field.max is not None:
        return f"From {field.min} to {field.max}."
    limits = (("above", field.above), ("at least", field.min), ("at most", field.max))
    stated = " and ".join(f"{word} {limit}" for word, limit in limits if limit is not None)
    return f"{stated.capitalize()}." if stated else None
