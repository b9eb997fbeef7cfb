"""A mistake in a `NAME.cases.toml`, such as a misspelt field, an unknown anchor or a missing `expect`.

The editor marks it in that file. On the command line, `axon-lsp test` reports it.
"""

from axon_lsp.analysis.findings import Code, Severity

CODE = Code("invalid-case", Severity.ERROR, __doc__)
