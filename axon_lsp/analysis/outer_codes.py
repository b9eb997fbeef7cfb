"""Codes that outer layers raise, because finding them takes the disk or the runtime."""

from axon_lsp.analysis.findings import Code, Severity

UNREADABLE_FILE = Code(
    "unreadable-file",
    Severity.ERROR,
    """The file cannot be read, is not UTF-8, or is past the size limit.

Nothing in it is checked. Save it as UTF-8, or mend its permissions.
""",
)
BYTE_ORDER_MARK = Code(
    "byte-order-mark",
    Severity.WARNING,
    """The file starts with a byte order mark.

axon-lsp reads past it, but the compiler refuses the file. Save it as "UTF-8", not "UTF-8 with BOM".
""",
)
INVALID_CONFIG = Code(
    "invalid-config",
    Severity.ERROR,
    """The `axon-lsp.toml` that governs the file has a mistake.

The editor marks it in that file, on its key or value, and goes on with the other settings. `check` gives its line
and refuses to run, as do dry runs.
""",
)
INVALID_CASE = Code(
    "invalid-case",
    Severity.ERROR,
    """A mistake in a `NAME.cases.toml`, such as a misspelt field, an unknown anchor or a missing `expect`.

The editor marks it in that file. On the command line, `axon-lsp test` reports it.
""",
)
BROKEN_IMPORT = Code(
    "broken-import",
    Severity.ERROR,
    """An import of an anchor that has an error.

The anchor guards nothing until it is mended: a dry run or a host refuses every stack that holds it. The message
gives its first error, and in an editor links to it.
""",
)
TOO_MANY_FINDINGS = Code(
    "too-many-findings",
    Severity.INFORMATION,
    """The file has more findings than are shown.

Errors are kept ahead of warnings. Mend some, and the rest appear.
""",
)
FAILING_CASE = Code(
    "failing-case",
    Severity.WARNING,
    """A case saved in `NAME.cases.toml` no longer gets the outcome that it expects, or cannot run.

The warning is on the anchor, also for a case of a file that imports it. The editor reruns the cases after a pause in
typing, and when their evidence or the host file changes. Undo the change to the anchor, or update the case's
`expect`. On the command line, `axon-lsp test` runs them.
""",
)
REJECTED_UNKNOWN_RESPONSE = Code(
    "rejected-unknown-response",
    Severity.WARNING,
    """An anchor's `unknown_response` matches the anchor's own `reject` list.

That text goes to the caller unjudged, so the anchor would itself emit what it forbids. Reword it, or list the
value under `[allow]` in `axon-lsp.toml`.
""",
)

OUTER_CODES = (
    UNREADABLE_FILE,
    BYTE_ORDER_MARK,
    INVALID_CONFIG,
    INVALID_CASE,
    BROKEN_IMPORT,
    TOO_MANY_FINDINGS,
    FAILING_CASE,
    REJECTED_UNKNOWN_RESPONSE,
)
