"""Judges text against anchors: the one runtime behind the editor, the command line and host programs.

The names here are the public API, described in docs/host-api.md. The submodules are internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from axon_lsp.runtime.host.errors import AnchorBreachError, Escalated, error_named
    from axon_lsp.runtime.host.program import Program, Stack, load
    from axon_lsp.runtime.values.judgement import Access, Chunk, Emission, Finding, Judgement, Support
    from axon_lsp.runtime.values.refusal import Refusal
    from axon_lsp.runtime.values.result import Check, Result, Violation

__all__ = [
    "Access",
    "AnchorBreachError",
    "Check",
    "Chunk",
    "Emission",
    "Escalated",
    "Finding",
    "Judgement",
    "Program",
    "Refusal",
    "Result",
    "Stack",
    "Support",
    "Violation",
    "error_named",
    "load",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Loaded on first use: the server and `check` import `Refusal`, and should not pay for the engine.
        if name in __all__:
            for module in ("values.refusal", "values.judgement", "values.result", "host.errors", "host.program"):
                if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
