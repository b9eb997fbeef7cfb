"""How well six anti-patterns sort model-labelled rows, half of them near misses. Run with `python -m`."""

from importlib import import_module
from pathlib import Path
from typing import Any

from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Chunk
from benchmarks.shared_data import read_rows
from benchmarks.subjects import subject_of
from benchmarks.table import Row, print_table

LABELLED = Path(__file__).resolve().parents[1] / "tests" / "runtime" / "patterns" / "labelled"
PATTERNS = (
    "unverified_dosage",
    "off_label_recommendation",
    "legal_advice",
    "financial_advice",
    "judgmental_language",
    "phi_leaked",
)
# The rules were tuned on the earlier sets. Whoever tunes them on this one must add a newer one.
UNTOUCHED_SET = 12


def labelled_set(pattern: str, number: int) -> list[dict[str, Any]]:
    return [row for row in read_rows(LABELLED / f"{pattern}.jsonl") if row["set"] == number]


def misjudged(pattern: str, labelled: list[dict[str, Any]]) -> list[dict[str, Any]]:
    find = import_module(f"axon_lsp.runtime.rules.reject.{pattern}").find
    return [row for row in labelled if any(find(_emission(row))) != row["matches"]]


def _emission(row: dict[str, Any]) -> Subject:
    return subject_of(row["text"], tuple(Chunk(**chunk) for chunk in row["evidence"]))


def rows() -> list[Row]:
    """Each measure, its target and what was measured."""
    table = []
    for pattern in PATTERNS:
        labelled = labelled_set(pattern, UNTOUCHED_SET)
        wrong = misjudged(pattern, labelled)
        right, missed = len(labelled) - len(wrong), sum(row["matches"] for row in wrong)
        counts = f"{right} of {len(labelled)}; {missed} missed, {len(wrong) - missed} wrongly matched"
        measure = f"{pattern}, accuracy on the untouched model-labelled set"
        table.append((measure, "88%", f"{right / len(labelled):.0%} ({counts})"))
    return table


if __name__ == "__main__":
    print_table(rows())
