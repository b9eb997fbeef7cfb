"""The audit rows of one request. A row holds offsets and digests, never the judged text or a finding's message."""

import uuid
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Literal

from axon_lsp import __version__
from axon_lsp.language.anchors import ProjectCatalog, entries
from axon_lsp.runtime.inputs.case import Step
from axon_lsp.runtime.policy.audit.chain import FORMAT, Row, Signer, canonical
from axon_lsp.runtime.policy.audit.log import AuditLog
from axon_lsp.runtime.values.constraint import AnchorConstraint
from axon_lsp.runtime.values.result import Check


class Trail:
    def __init__(
        self, mode: Literal["live", "dry_run"], log: AuditLog | None = None, request_id: str | None = None
    ) -> None:
        self._mode = mode
        self._log = log
        self._request_id = request_id or uuid.uuid4().hex
        self._signer = log.signer if log else Signer.from_environment()
        self._pending: list[Row] = []
        self._committed: list[Row] = []
        self._secrets: set[str] = set()

    def policy_digest(self, anchor: AnchorConstraint, floor: float | None, catalog: ProjectCatalog) -> str:
        """Changes with anything in the program or its configuration that could change this anchor's verdict."""
        bases = catalog.registered.get("legal_basis", ()) if anchor.require == "legal_basis_present" else ()
        policy = {
            "require": anchor.require,
            "reject": {name: [catalog.patterns.get(name, ()), catalog.allow.get(name, ())] for name in anchor.reject},
            "enforce": anchor.enforce,
            "confidence_floor": floor,
            "unknown_response": anchor.unknown_response,
            "on_violation": [anchor.on_violation.shape, anchor.on_violation.target],
            "legal_bases": bases,
        }
        return self._signer.digest(canonical(policy))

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
                "evidence": [{"id": c.id, "source": c.source, "used": c.id in used} for c in step.evidence or ()],
                "accesses": [{"resource": a.resource, "legal_basis": a.legal_basis} for a in step.accesses or ()],
                "candidate_digest": None if text is None else self._signer.digest(text.encode()),
                "algorithm": self._signer.algorithm,
            }
        )

    def commit(self) -> tuple[Row, ...]:
        """Links the new rows into the chain, on disk if there is a log, and returns all of this request's rows."""
        rows, self._pending = self._pending, []
        if rows and self._secrets:
            self._hide_secrets(rows)
        if self._log is None:
            self._committed += self._signer.link(rows, self._committed[-1] if self._committed else None)
        elif rows:
            self._committed += self._log.append(rows)
        return tuple(self._committed)

    def _hide_secrets(self, rows: list[Row]) -> None:
        """A resource or a chunk may be named after the very address that leaked; such a name becomes its digest."""
        pointers = [pointer for row in rows for pointer in (*row["evidence"], *row["accesses"])]
        names = {value for pointer in pointers for value in pointer.values() if isinstance(value, str)}
        joined = "\n".join(names).casefold()
        present = [folded for secret in self._secrets if (folded := secret.casefold()) in joined]
        telling = {name for name in names if any(secret in name.casefold() for secret in present)}
        for pointer in pointers:
            for key, value in pointer.items():
                if value in telling:
                    pointer[key] = f"{self._signer.algorithm}:{self._signer.digest(value.encode())}"
