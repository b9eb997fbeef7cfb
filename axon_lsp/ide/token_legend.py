"""The kinds of semantic token. The server's start-up reads this, so it imports nothing."""

TOKEN_TYPES = (
    "namespace",
    "type",
    "class",
    "function",
    "parameter",
    "variable",
    "property",
    "enumMember",
    "keyword",
    "comment",
    "string",
    "number",
)
TOKEN_MODIFIERS = ("declaration", "defaultLibrary")
