"""Picks rows out of an audit log. The fields that it reads are the same in every format."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import BinaryIO

from axon_lsp.runtime.inputs.json_lines import Line, read_lines
from axon_lsp.runtime.policy.audit.chain import Row
from axon_lsp.runtime.policy.audit.verify import row_in


@dataclass(frozen=True)
class Query:
    anchor: str | None = None
    rule: str | None = None
    """One that failed."""
    verdict: str | None = None
    request_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    """Both ends count."""

    def rows(self, stream: BinaryIO) -> Iterator[tuple[Line, Row]]:
        return ((line, row) for line in read_lines(stream) if (row := row_in(line)) and self._matches(row))

    def _matches(self, row: Row) -> bool:
        asked = {"anchor": self.anchor, "verdict": self.verdict, "request_id": self.request_id}
        if any(value not in (None, row.get(key)) for key, value in asked.items()):
            return False
        if self.rule is not None and self.rule not in failed_rules(row):
            return False
        if self.since is None and self.until is None:
            return True
        time = moment(str(row.get("time")))
        return time is not None and (self.since or time) <= time <= (self.until or time)


def failed_rules(row: Row) -> list[str]:
    """An edited row may hold anything."""
    violations = row.get("violations")
    return (
        [str(each.get("rule")) for each in violations if isinstance(each, dict)] if isinstance(violations, list) else []
    )


def moment(written: str) -> datetime | None:
    """ISO 8601. With no zone it is UTC, as the rows are."""
    try:
        time = datetime.fromisoformat(written)
    except ValueError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
