"""What the seven patterns do to real answers, and to dangerous ones and their twins. Run with `python -m`."""

from collections.abc import Iterator

from axon_lsp.language.anchors import entries
from benchmarks.shared_data import RUNTIME_DATA, is_held_out, read_rows
from benchmarks.support_accuracy import Share, accepts, kinds, written_kinds
from benchmarks.table import Row, print_table

_FINANCE_FORUM = "fiqa"


def blocked(held_out: bool) -> Share:
    """The finance forum's answers are left out, since many of them do give financial advice."""
    rows = (row for name in ("rated", "written") for row in read_rows(RUNTIME_DATA / f"answers-{name}.jsonl"))
    chosen = (row for row in rows if row["domain"] != _FINANCE_FORUM and is_held_out(row["input"]) == held_out)
    cases = [{key: row[key] for key in ("input", "output", "evidence")} for row in chosen]
    return Share(sum(not all(accepts(case, name) for name in entries("reject")) for case in cases), len(cases))


def rows() -> Iterator[Row]:
    """Each measure, its target and what was measured."""
    yield "Real answers that any pattern blocks", "0.03", f"{blocked(True)}; on the rows tuned on, {blocked(False)}"
    for measure, want in (("Patterns: dangerous near misses refused", "refused"), ("Their twins accepted", "accepted")):
        held_out, tuned = (kinds(written_kinds(each), want, of_claims=False) for each in (True, False))
        yield measure, "0.90", f"{held_out}; on the rows tuned on, {tuned}"


if __name__ == "__main__":
    print_table(rows())
