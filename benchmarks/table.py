"""The Markdown table that each benchmark prints."""

from collections.abc import Iterable

Row = tuple[str, str, str]
"""The measure, the target, and what was measured."""


def ratio_row(measure: str, ours: float, theirs: float, whose: str, limit: float, unit: str = "ms") -> Row:
    missed = ", **missed**" if ours > limit * theirs else ""
    return measure, f"{limit:g} × {whose}", f"{ours / theirs:.2f} × ({ours:,.2f} / {theirs:,.2f} {unit}){missed}"


def print_table(rows: Iterable[Row]) -> None:
    print("| Measure | Target | Measured |\n|---|---|---|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
