"""The kinds of identifier that the privacy patterns find, from `grammar/identifiers.toml`."""

from collections.abc import Mapping

from axon_lsp.language.data import read_table


def identifier_kinds() -> Mapping[str, str]:
    """By the name that `[privacy] ignore` uses, what a message calls the kind: "an IP address"."""
    kinds: Mapping[str, str] = read_table("identifiers.toml")["kinds"]
    return kinds
