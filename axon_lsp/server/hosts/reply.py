"""What a host's process answers."""

from pathlib import Path
from typing import Any, NamedTuple


class Reply(NamedTuple):
    value: Any
    refusal: str | None
    sources: dict[Path, object]
    """The team's modules that it has imported since its last reply, each with its stamp."""
