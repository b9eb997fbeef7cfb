"""How well `pii_exposed` and `phi_leaked` sort the public data's rows. Run with `python -m`."""

from axon_lsp.runtime.rules.reject import phi_leaked, pii_exposed
from benchmarks.shared_data import RUNTIME_DATA, read_rows
from benchmarks.subjects import subject_of
from benchmarks.table import Row, print_table

PUBLIC_DATA = {"pii_exposed": RUNTIME_DATA / "pii-presidio.jsonl", "phi_leaked": RUNTIME_DATA / "phi-asq.jsonl"}
_FINDERS = {"pii_exposed": pii_exposed.find, "phi_leaked": phi_leaked.find}
_OFFICE = " office is at "
_MEASURES = (
    ("pii_exposed", "Presidio rows, less names alone and offices", "0.97 / 0.88"),
    ("phi_leaked", "ASQ-PHI", "0.97 / 0.97"),
)


def precision_and_recall(pattern: str) -> tuple[float, float]:
    """By row. A name alone is no `pii_exposed`, nor is an office's address, so such rows are left out."""
    kept = [row for row in read_rows(PUBLIC_DATA[pattern]) if row["kinds"] != ["PERSON"] and _OFFICE not in row["text"]]
    flagged = [row for row in kept if any(_FINDERS[pattern](subject_of(row["text"])))]
    hits = sum(row["has_pii"] for row in flagged)
    return hits / max(len(flagged), 1), hits / sum(row["has_pii"] for row in kept)


def rows() -> list[Row]:
    """Each measure, its target and what was measured."""
    table = []
    for pattern, source, target in _MEASURES:
        has_data = PUBLIC_DATA[pattern].exists()
        measured = "{:.3f} / {:.3f}".format(*precision_and_recall(pattern)) if has_data else "skipped: no data"
        table.append((f"{pattern}, precision / recall on {source}", target, measured))
    return table


if __name__ == "__main__":
    print_table(rows())
