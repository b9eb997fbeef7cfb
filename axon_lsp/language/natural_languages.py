"""The human languages of `grammar/languages.toml`."""

from collections.abc import Mapping

from axon_lsp.language.data import read_table


def language_names() -> Mapping[str, str]:
    """By code. English is not among them."""
    return read_table("languages.toml")


def language_code(written: str) -> str | None:
    """`es` for "es", "es-MX" and "Spanish"."""
    word = written.strip().lower().replace("_", "-").partition("-")[0]
    return next((code for code, name in language_names().items() if word in (code, name.lower())), None)
