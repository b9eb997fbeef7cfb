"""What an editor asks of a replay, as values that can cross to another process."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from axon_lsp.ide.dry_run.trial import Trial


class ReplayOrder(NamedTuple):
    trial: Trial
    file: Path | None
    """The program's. None if it has never been saved."""
    selection: Mapping[str, object]
    log: Path
    options: str
    """As typed after `axon-lsp replay FILE LOG`."""
    line: int | None
    """Set to ask for that line's case, in place of the report."""
