"""An import of an anchor that has an error.

The anchor guards nothing until it is mended: a dry run or a host refuses every stack that holds it. The message
gives its first error, and in an editor links to it.
"""

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.index import Imported
from axon_lsp.language.prose import quoted

CODE = Code("broken-import", Severity.ERROR, __doc__)


def broken_import(imported: Imported, error: Finding) -> Finding:
    """The workspace finds `error`, since the module is checked under its own settings and imports."""
    message = f"The anchor {quoted(imported.name)} has an error in {quoted(imported.module)}: {error.message}"
    return CODE.at(imported.node, message)
