"""Where a case file names anchors, flows and personas."""

from axon_lsp.language.toml_text import String, TomlText

_KIND_BY_FIELD = {
    ("case", "anchors"): "anchor",
    ("case", "expect", "anchor"): "anchor",
    ("case", "run"): "flow",
    ("case", "persona"): "persona",
}
_TARGET = ("case", "expect", "target")
KINDS_IN_CASES = frozenset(_KIND_BY_FIELD.values())


def names_in_cases(text: str, name: str, kind: str, *, is_fallback: bool) -> list[tuple[int, int]]:
    """The spans that name a declaration. A `target` may also be an error or a handler: its `outcome` tells which or,
    in a case that has none, whether any anchor falls back to the flow."""
    toml = TomlText(text)
    falls_back = {outcome.key[:-1]: outcome.value == "fallback" for outcome in toml.strings("outcome")}

    def kind_of(string: String) -> str | None:
        field = tuple(part for part in string.key if isinstance(part, str))
        if field == _TARGET:
            return "flow" if falls_back.get(string.key[:-1], is_fallback) else None
        return _KIND_BY_FIELD.get(field)

    strings = toml.strings(*(field[-1] for field in (*_KIND_BY_FIELD, _TARGET)))
    return [(s.start + s.quotes, s.end - s.quotes) for s in strings if s.value == name and kind_of(s) == kind]
