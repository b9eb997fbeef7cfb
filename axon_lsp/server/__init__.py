"""The language server: convert, call, convert back. The only place that knows LSP."""
