"""The kinds of tree node, so that mypy catches a misspelt one. A test holds them equal to the grammar's."""

from typing import Literal

# fmt: off
NodeKind = Literal[
    "agent_call", "agent_ref", "allow_downgrade", "anchor_ref", "applied_ref", "argument", "arguments", "arm",
    "body", "bool", "branch", "cache_ref", "channel_ref", "clause", "close", "column", "column_type", "compute_ref",
    "context_ref", "credential_ref", "daemon_ref", "dataspace_ref", "declaration", "dialect", "edge", "effect",
    "effect_ref", "else", "end", "entry", "epistemic", "error_name", "expression", "fallback_ref", "field", "flag",
    "flow_ref", "framing", "handler", "import", "imported", "index_ref", "junk", "key", "keyword", "lambda_ref",
    "let", "list", "local", "mandate_ref", "measure", "member", "memory_ref", "method", "module_path", "move",
    "name", "number", "observable_ref", "open", "operation", "origin", "ots_ref", "parameter", "parameters", "part",
    "path", "persona_ref", "pix_ref", "preset", "relation", "role", "run", "schema_ref", "scope_ref", "scoped",
    "shield_ref", "signature", "skipped", "source_ref", "statement", "step", "store_ref", "stray", "string",
    "tool_ref", "topic_ref", "type", "type_name", "unknown_field", "use", "value", "voice_ref", "wire", "word",
]
# fmt: on
