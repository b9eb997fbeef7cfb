"""What a guarded callable raises when it has no text to give."""

from functools import cache
from typing import Any

from axon_lsp.language.anchors import DEFAULT_ERROR
from axon_lsp.runtime.values.result import Result


class AnchorBreachError(Exception):
    """An anchor withheld the text. The message names the anchor and its rules, and never quotes the text."""

    def __init__(self, result: Result) -> None:
        rules = dict.fromkeys(check.rule for check in result.checks if check.failed and check.anchor == result.anchor)
        super().__init__(f"The anchor `{result.anchor}` failed on {', '.join(rules)}.")
        self.result = result

    def __reduce__(self) -> tuple[Any, ...]:
        # Process pools pickle exceptions, and a class made by `error_named` cannot be found by its name.
        name = type(self).__name__
        return (_rebuild, (name, self.result)) if type(self) is error_named(name) else (type(self), (self.result,))


class Escalated(AnchorBreachError):
    """`escalate`, or a host's handler, withheld the text and gave no reply in its place."""


@cache
def error_named(name: str) -> type[AnchorBreachError]:
    """The class that `raise NAME` raises: a subclass of `AnchorBreachError`, the same one for each name."""
    return AnchorBreachError if name == DEFAULT_ERROR else type(name, (AnchorBreachError,), {"__module__": __name__})


def _rebuild(name: str, result: Result) -> AnchorBreachError:
    return error_named(name)(result)
