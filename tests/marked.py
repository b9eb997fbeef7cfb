"""Helpers for tests that show what the author typed and what they get. `$0` marks the cursor."""

from textwrap import dedent

from axon_lsp.workspace.diagnostics import diagnostics
from axon_lsp.workspace.workspace import Workspace


def open_text(text, path=None, workspace=None):
    """A workspace, and a refreshed file that holds `text`."""
    workspace = workspace or Workspace()
    return workspace, workspace.refresh(workspace.open(path, text))


def open_marked(marked, path=None, workspace=None):
    """As `open_text`, and the offset of `$0`."""
    before, after = marked.split("$0")
    return (*open_text(before + after, path, workspace), len(before))


def write_files(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dedent(text).encode() if isinstance(text, str) else text)


def apply_edits(text, edits):
    for start, end, inserted in sorted(edits, reverse=True):
        text = text[:start] + inserted + text[end:]
    return text


def summary(file):
    """Each diagnostic as (severity, code, the text that it sits on)."""
    return [(d.severity.value, d.finding.code, file.text[d.start : d.end]) for d in diagnostics(file)]


def found(text):
    return summary(open_text(text)[1])


def errors(text):
    """Each error as (code, the text that it sits on)."""
    return [(code, place) for severity, code, place in found(text) if severity == "error"]


def messages(text):
    return [diagnostic.finding.message for diagnostic in diagnostics(open_text(text)[1])]
