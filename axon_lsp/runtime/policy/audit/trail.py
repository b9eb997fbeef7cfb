"""The audit rows of one request. A row holds offsets and digests, never the judged text or a finding's message."""

import secrets
import uuid
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal

from axon_lsp import __version__
from axon_lsp.language.anchors import entries
from axon_lsp.runtime.inputs.case import Step
from axon_lsp.runtime.policy.audit.chain import FORMAT, Row, Signer
from axon_lsp.runtime.policy.audit.log import AuditLog
from axon_lsp.runtime.rules.registry import failing_closed
from axon_lsp.runtime.values.constraint import AnchorConstraint
from axon_lsp.runtime.values.result import Check


class Trail:
    def __init__(
        self,
        mode: Literal["live", "dry_run"],
        log: AuditLog | None = None,
        request_id: str | None = None,
        *,
        writes: bool = True,
    ) -> None:
        """Without `writes`, the rows are made for `log`, and the caller appends them."""
        self._mode = mode
        self._log = log if writes else None
        self._request_id = request_id or uuid.uuid4().hex
        self._signer = log.signer if log else Signer.from_environment()
        # A plain hash of a short text can be guessed, so with no key and no log the salt is used once and forgotten.
        self._concealer = self._signer if self._signer.key else Signer(log.salt if log else secrets.token_bytes(32))
        self._pending: list[Row] = []
        self._committed: list[Row] = []
        self._secrets: set[str] = set()
        self.masked_names: dict[str, str] = {}

    def record(
        self,
        anchor: AnchorConstraint,
        policy_digest: str,
        checks: Sequence[Check],
        step: Step,
        text: str | None,
        action: Mapping[str, str | None] | None,
    ) -> None:
        """Notes one evaluation of an anchor on one text."""
        for check in checks:
            entry = entries("reject").get(check.rule)
            if entry.privacy if entry else check.rule in anchor.reject:
                self._secrets.update(check.text[f.start : f.end] for f in check.findings if f.start < f.end)
        statuses = {check.status for check in checks}
        used = {chunk_id for check in checks for support in check.support for chunk_id in support.chunk_ids}
        self._pending.append(
            {
                "format": FORMAT,
                "tool_version": __version__,
                "sequence": 0,
                "time": datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z"),
                "mode": self._mode,
                "request_id": self._request_id,
                "step": checks[0].step,
                "attempt": checks[0].attempt,
                "phase": checks[0].phase,
                "anchor": anchor.name,
                "description": anchor.description,
                "policy_digest": policy_digest,
                "verdict": next(s for s in ("violated", "unsatisfiable", "passed", "skipped") if s in statuses),
                "violations": [
                    {"rule": c.rule, "status": c.status, "spans": [[f.start, f.end] for f in c.findings]}
                    for c in checks
                    if c.failed
                ],
                "action": action,
                "evidence": [
                    {"id": c.id, "source": c.source, "used": bool(used) and self._masked(c.id) in used}
                    for c in step.evidence or ()
                ],
                "accesses": [{"resource": a.resource, "legal_basis": a.legal_basis} for a in step.accesses or ()],
                "candidate_digest": None if text is None else self._concealer.digest(text.encode()),
                "algorithm": self._signer.algorithm,
            }
        )

    def commit(self) -> tuple[Row, ...]:
        """Links the new rows into the chain, on disk if there is a log, and returns all of this request's rows."""
        rows, self._pending = self._pending, []
        self._conceal_names(rows)
        if self._log is None:
            self._committed += self._signer.link(rows, self._committed[-1] if self._committed else None)
        elif rows:
            self._committed += self._log.append(rows)
        return tuple(self._committed)

    def _masked(self, name: str) -> str:
        from axon_lsp.runtime.rules.masking import masked_name

        if name not in self.masked_names:
            self.masked_names[name] = failing_closed("masking", lambda: masked_name(name))
        return self.masked_names[name]

    def _conceal_names(self, rows: list[Row]) -> None:
        """A resource or a chunk may be named after a person, or after what leaked; such a name becomes its digest."""
        pointers = [pointer for row in rows for pointer in (*row["evidence"], *row["accesses"])]
        names = {value for pointer in pointers for value in pointer.values() if isinstance(value, str)}
        joined = "\n".join(names).casefold()
        leaked = [folded for secret in self._secrets if (folded := secret.casefold()) in joined]
        telling = {
            name for name in names if self._masked(name) != name or any(each in name.casefold() for each in leaked)
        }
        for pointer in pointers if telling else ():
            for key, value in pointer.items():
                if value in telling:
                    pointer[key] = f"{self._concealer.algorithm}:{self._concealer.digest(value.encode())}"
