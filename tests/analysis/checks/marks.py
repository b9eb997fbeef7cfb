"""`«` and `»` enclose what a finding must sit on. Short programs seldom use their imports, so that hint is left out."""

import re

from axon_lsp.workspace.diagnostics import diagnostics
from tests.marked import open_text


def said(marked, path=None, workspace=None):
    """Each diagnostic as `severity[code]: message`, once it is certain that they sit on the marked places."""
    spans = [(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in enumerate(re.finditer("«.*?»", marked))]
    _, file = open_text(re.sub("[«»]", "", marked), path, workspace)
    found = [d for d in diagnostics(file) if d.finding.code != "unused-import"]
    lines = [f"{d.severity}[{d.finding.code}]: {d.finding.message}" for d in found]
    assert [(d.start, d.end) for d in found] == spans, lines
    return lines


def kinds(marked, path=None, workspace=None):
    return [line.partition(":")[0] for line in said(marked, path, workspace)]
