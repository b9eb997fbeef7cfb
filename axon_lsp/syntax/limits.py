"""How much the parser takes on. Each limit is far above real use; docs/limits.md states them."""

MAX_DOCUMENT_SIZE = 10_000_000
MAX_NESTING = 64
MAX_DECLARATION_TOKENS = 500_000

MAX_SWALLOWED_DECLARATIONS = 16
"""In places the compiler skips text up to a closing mark, however far off. Once that has swallowed this many
declarations we take the mark as lost, or one keystroke could cost a walk through the whole file."""
