"""Writes every file that is made from `grammar/` and the code. A test fails when one is stale."""

from importlib import import_module
from pathlib import Path

GENERATORS = (
    "reference_pages",
    "textmate_grammar",
    "panel_catalog",
    "vim_syntax",
    # Each has `outputs()`, which gives the text of its files by path.
)


def outputs() -> dict[Path, str]:
    return {path: text for name in GENERATORS for path, text in import_module(f"scripts.{name}").outputs().items()}


if __name__ == "__main__":
    for path, text in outputs().items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
