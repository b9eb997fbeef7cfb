"""How well six anti-patterns sort model-labelled rows, half of them near misses. Run with `python -m`."""

from pathlib import Path
from typing import Any

from axon_lsp.runtime.rules.registry import built_in_pattern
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


def tuning_rows(pattern: str) -> list[dict[str, Any]]:
    return read_rows(LABELLED / f"{pattern}.jsonl")


def held_out_rows(pattern: str) -> list[dict[str, Any]]:
    """Only ever scored. Whoever reads them to mend a rule must fold them into the tuning rows and write new ones."""
    return read_rows(LABELLED / "held_out" / f"{pattern}.jsonl")


def misjudged(pattern: str, labelled: list[dict[str, Any]]) -> list[dict[str, Any]]:
    find = built_in_pattern(pattern)
    return [row for row in labelled if any(find(_subject(row))) != row["matches"]]


def _subject(row: dict[str, Any]) -> Subject:
    return subject_of(row["text"], tuple(Chunk(**chunk) for chunk in row["evidence"]))


def rows() -> list[Row]:
    """Each measure, its target and what was measured."""
    table = []
    for pattern in PATTERNS:
        labelled = held_out_rows(pattern)
        wrong = misjudged(pattern, labelled)
        right, missed = len(labelled) - len(wrong), sum(row["matches"] for row in wrong)
        counts = f"{right} of {len(labelled)}; {missed} missed, {len(wrong) - missed} wrongly matched"
        measure = f"{pattern}, accuracy on held-out model-labelled rows"
        table.append((measure, "88%", f"{right / len(labelled):.0%} ({counts})"))
    return table


if __name__ == "__main__":
    print_table(rows())
