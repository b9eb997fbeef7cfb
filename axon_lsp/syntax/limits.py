"""How much the parser takes on. Each limit is far above real use; docs/limits.md states them."""

MAX_DOCUMENT_SIZE = 10_000_000
MAX_NESTING = 64
MAX_DECLARATION_TOKENS = 500_000
MAX_ERRORS = 2000
"""Past this many, a file is read and checked no further. It is more than are shown, so that a few more are counted."""

PIECE_NESTING = MAX_NESTING // 2
"""The most that a piece of a long flow may nest, and the deepest that it is taken over, so that it passes no limit."""

MAX_SWALLOWED_DECLARATIONS = 16
"""In places the compiler skips text up to a closing mark, however far off. Once that has swallowed this many
declarations we take the mark as lost, or one keystroke could cost a walk through the whole file."""
