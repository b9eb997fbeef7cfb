import type { AuditRow } from "../server/protocol";
import { momentName } from "./wording";

export function Audit({ rows }: { rows: AuditRow[] }) {
  return (
    <section class="audit">
      <h2>Audit rows</h2>
      {rows.map((row) => (
        <details key={row.sequence}>
          <summary>
            <span class="hint">{row.sequence}</span>
            <span>
              {row.anchor} <span class="hint">on {momentName(row)}</span>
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
