"""Our Markdown, in the form that a client takes."""

from axon_lsp.ide.markdown import plain_text


def markup(markdown: str, formats: list[str]) -> dict[str, str]:
    if "markdown" in formats:
        return {"kind": "markdown", "value": markdown}
    return {"kind": "plaintext", "value": plain_text(markdown)}
