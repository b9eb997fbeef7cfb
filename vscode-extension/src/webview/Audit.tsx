import type { AuditRow, Check } from "../server/protocol";

export function Audit({ rows, checks }: { rows: AuditRow[]; checks: Check[] }) {
  const momentOf = (row: AuditRow) =>
    checks.find((check) => check.phase === row.phase && check.attempt === row.attempt)?.moment;
  return (
    <section class="audit">
      <h2>Audit rows</h2>
      {rows.map((row) => (
        <details key={row.sequence}>
          <summary>
            <span class="hint">{row.sequence}</span>
            <span>
              {row.anchor} <span class="hint">on {momentOf(row)}</span>
            </span>
            <span class={`status ${row.verdict}`}>{row.verdict}</span>
            <span class="hash hint">{row.hash.slice(0, 8)}</span>
          </summary>
          <pre>{JSON.stringify(row, null, 2)}</pre>
        </details>
      ))}
    </section>
  );
}
