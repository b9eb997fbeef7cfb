"""Language server, checker and dry run for AXON anchors. Host programs import `axon_lsp.runtime`."""

__version__ = "0.1.0"
