"""How our diagnostics compare with the reference compiler's verdicts on the public corpus.

python -m benchmarks.corpus_accuracy [--misses]
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

from axon_lsp.analysis.file_analysis import FileAnalysis
from axon_lsp.analysis.findings import Severity
from benchmarks.shared_data import CORPUS, read_rows
from benchmarks.table import Row, print_table

_OPENERS = {"}": "{", "]": "[", ")": "("}


@dataclass
class Figure:
    name: str
    target: float
    total: int = 0
    misses: list[str] = field(default_factory=list)

    def count(self, hit: bool, description: str) -> None:
        self.total += 1
        if not hit:
            self.misses.append(description)

    @property
    def share(self) -> float:
        return 1 - len(self.misses) / self.total


@dataclass(frozen=True)
class Error:
    offset: int
    line: int
    code: str
    message: str
    in_anchor: bool


def _errors(analysis: FileAnalysis) -> Iterator[Error]:
    for segment, findings in analysis.findings().items():
        anchors = analysis.facts[segment].nodes("anchor")
        for finding in findings:
            if finding.severity is Severity.ERROR:
                offset = analysis.document.start_of(segment) + finding.start
                in_anchor = finding.code != "syntax" and any(a.start <= finding.start < a.end for a in anchors)
                line = analysis.document.lines.position(offset)[0]
                yield Error(offset, line, finding.code, finding.message, in_anchor)


def _opener_of(text: str, closer_at: int) -> int | None:
    closer, depth = text[closer_at], 0
    for at in range(closer_at, -1, -1):
        depth += (text[at] == closer) - (text[at] == _OPENERS[closer])
        if depth == 0:
            return at
    return None


def measure() -> list[Figure]:
    figures = [
        valid := Figure("valid programs with no error outside anchors", 1.0),
        valid_edits := Figure("valid edits, likewise", 0.99),
        noticed := Figure("`syntax` programs and edits with an error", 0.99),
        placed := Figure(
            "`syntax` edits with an error within a line of the edit, or on the lost closer's opener", 0.97
        ),
        single := Figure("`syntax` edits with exactly one `syntax` error", 0.95),
        semantic_edits := Figure("`semantic` edits with an error", 0.90),
        semantic := Figure("`semantic` programs with an error", 0.80),
        harmless := Figure("larger mistakes that still compile, with no error outside anchors", 1.0),
        refused := Figure("larger mistakes that the compiler refuses, with an error", 0.99),
    ]
    texts: dict[str, str] = {}
    labelled = [
        (name, row) for name in ("programs", "edits", "mistakes") for row in read_rows(CORPUS / f"{name}.jsonl")
    ]
    for name, row in labelled:
        is_edit = "insert" in row
        if not is_edit:
            texts[row["id"]] = (CORPUS / "programs" / f"{row['id']}.axon").read_bytes().decode("utf-8")
        original = texts[row["id"]]
        start, end, inserted = (row["start"], row["end"], row["insert"]) if is_edit else (0, 0, "")
        analysis = FileAnalysis(original[:start] + inserted + original[end:])
        errors = sorted(_errors(analysis), key=lambda error: error.offset)
        line = analysis.document.lines.position(start)[0] if is_edit else (row["lines"] or [1])[0] - 1
        change = f" {original[start:end]!r}->{inserted!r} at {start}" if is_edit else ""
        outside = [error for error in errors if not error.in_anchor]
        description = (
            f"{row['id']}:{line + 1}{change} {analysis.document.lines.line_text(max(line, 0)).strip()[:110]!r}"
        )
        description += "".join(f"\n      {error.line + 1} {error.code}: {error.message}" for error in outside[:4])
        if name == "mistakes":
            if row["verdict"] == "valid":
                harmless.count(not outside, description)
            else:
                refused.count(bool(errors), description)
        elif row["verdict"] == "valid":
            (valid_edits if is_edit else valid).count(not outside, description)
        elif row["verdict"] == "semantic":
            (semantic_edits if is_edit else semantic).count(bool(errors), description)
        elif row["verdict"] == "syntax":
            noticed.count(bool(errors), description)
            if is_edit:
                opener = _opener_of(original, start) if original[start:end] in _OPENERS else None
                placed.count(any(abs(e.line - line) <= 1 or e.offset == opener for e in errors), description)
                single.count(sum(error.code == "syntax" for error in errors) == 1, description)
    return figures


def rows(figures: list[Figure] | None = None) -> list[Row]:
    return [
        (f.name, f"{f.target:.0%}", f"{f.share:.1%} ({f.total - len(f.misses):,} of {f.total:,})")
        for f in figures or measure()
    ]


def main() -> None:
    figures = measure()
    if "--misses" in sys.argv:
        for figure in figures:
            print(f"## {figure.name}", *figure.misses, sep="\n  ")
    print_table(rows(figures))


if __name__ == "__main__":
    main()
