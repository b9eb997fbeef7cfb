"""Whether a host file judges a program, and what to tell a user whose rule has no code behind it."""

import re
from dataclasses import dataclass
from pathlib import Path

from axon_lsp.language.prose import quoted

_THE_OPTION = re.compile(r"(?:: on the command line, with --host FILE\.py| \(--host\))\.$")


@dataclass(frozen=True)
class Hosting:
    file: Path | None = None
    command: str | None = None
    """What the user runs in this editor to choose a host file. None if it has no AXON plugin."""
    generation: int = 0
    """Moves when the host's code changes."""

    def reworded(self, refusal: str) -> str:
        """The runtime names the command line's option, which is of no use in an editor."""
        if self.file:
            advice = f". The host file {quoted(self.file.name)} does not."
        elif self.command:
            advice = f". To judge with your Python file of rules, run {quoted(self.command)}."
        else:
            return refusal
        return _THE_OPTION.sub(lambda _: advice, refusal)

    def would_gain_by_a_host(self, refusal: str) -> bool:
        """Of a refusal that is already reworded."""
        return self.command is not None and refusal.endswith(f"run {quoted(self.command)}.")


NO_HOSTING = Hosting()
