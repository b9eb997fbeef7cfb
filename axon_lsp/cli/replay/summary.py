"""A replay's report as text that fits a screen."""

import shutil
from collections.abc import Iterator, Sequence

from axon_lsp.cli.replay import wording
from axon_lsp.cli.terminal import Paint, counted, display_width, safe
from axon_lsp.runtime.cases.replay.examples import Json

_MOST_ROWS = 6
_MOST_LINES_NAMED = 8
_MOST_BAD_LINES = 3
_INDENT = "  "


def as_text(report: Json, paint: Paint) -> str:
    parts = (_outcomes, _flips, _rules, _findings, _groups, _sweep, _remarks)
    return "\n\n".join(filter(None, ("\n".join(part(report, paint)) for part in parts)))


def _outcomes(report: Json, paint: Paint) -> Iterator[str]:
    yield paint(safe(wording.headline(report)), "bold")
    counts = ((name, count) for name, count in report["outcomes"].items() if count)
    yield _INDENT + ", ".join(f"{count:,} {name} ({wording.share(count, report['cases'])})" for name, count in counts)
    if "labels" in report:
        yield _INDENT + safe(", ".join(wording.labels(report)))


def _flips(report: Json, paint: Paint) -> Iterator[str]:
    if (changes := report.get("changes")) is None:
        return
    yield paint(safe(wording.flips(report)), "bold", "red" if changes else "green")
    for change in changes[:_MOST_ROWS]:
        yield f"{_INDENT}{change['count']:,} {change['before']} -> {change['after']}: {safe(change['why'])}"
        lines = wording.places(report, change["lines"][: 2 * _MOST_LINES_NAMED], change["count"])
        yield paint(f"{_INDENT * 2}line{'s' * (change['count'] > 1)} {safe(lines)}", "dim")
    if len(changes) > _MOST_ROWS or any(change["count"] > 2 * _MOST_LINES_NAMED for change in changes):
        yield paint(f"{_INDENT}--format json lists every flip.", "dim")


def _rules(report: Json, paint: Paint) -> Iterator[str]:
    rows = [("anchor", "rule", "violated", "unsatisfiable", "lines")]
    for rule in report["rules"]:
        lines = wording.places(report, rule["lines"][:3], rule["violated"] + rule["unsatisfiable"])
        rows.append((rule["anchor"], rule["rule"], f"{rule['violated']:,}", f"{rule['unsatisfiable']:,}", lines))
    return _table(rows, "<<>><", paint)


def _findings(report: Json, paint: Paint) -> Iterator[str]:
    """Each rule's commonest comes before any rule's second."""
    found = {
        (rule["rule"], finding["message"]): (rank, finding["count"])
        for rule in report["rules"]
        for rank, finding in enumerate(rule["findings"])
    }
    chosen = sorted(found, key=lambda key: (found[key][0], -found[key][1]))[:_MOST_ROWS]
    if chosen:
        yield paint("Commonest findings", "bold")
    digits = max((len(f"{found[key][1]:,}") for key in chosen), default=0)
    for key in sorted(chosen, key=lambda key: -found[key][1]):
        yield _clipped(f"{_INDENT}{found[key][1]:>{digits},} {safe(key[0])}: {safe(key[1])}")


def _groups(report: Json, paint: Paint) -> Iterator[str]:
    if not (groups := report.get("groups")):
        return
    largest = set(sorted(groups, key=lambda name: -groups[name]["cases"])[: _MOST_ROWS + 1])
    rows = [(report["by"], "lines", "blocked", "")]
    for name, counts in groups.items():
        if name in largest:
            blocked = wording.blocked(counts)
            rows.append((name[:60], f"{counts['cases']:,}", f"{blocked:,}", wording.share(blocked, counts["cases"])))
    yield from _table(rows, "<>>>", paint)
    if len(groups) > len(largest):
        yield paint(
            f"... and {counted(len(groups) - len(largest), 'smaller group')}; --format json has them all", "dim"
        )


def _sweep(report: Json, paint: Paint) -> Iterator[str]:
    if "sweep" not in report:
        return
    keys = ("blocked", "good_blocked", "bad_accepted") if "labels" in report else ("blocked",)
    points = report["sweep"]
    # A floor that blocks what the one before it does tells nothing new.
    points = [
        now
        for before, now in zip([None, *points], points, strict=False)
        if not before or any(before[key] != now[key] for key in keys)
    ]
    yield paint(safe(wording.swept(report)), "bold")
    width = 1 + max(4, *(len(f"{point[key]:,}") for point in points for key in keys))
    across = max(1, (_columns() - 16) // width)
    for start in range(0, len(points), across):
        shown = points[start : start + across]
        yield paint(f"{_INDENT}{'from':<13}" + "".join(f"{point['value']:>{width}.2f}" for point in shown), "dim")
        for key in keys:
            yield f"{_INDENT}{key.replace('_', ' '):<13}" + "".join(f"{point[key]:>{width},}" for point in shown)


def _remarks(report: Json, paint: Paint) -> Iterator[str]:
    yield from (f"{paint('note', 'bold')}: {safe(note)}" for note in report["notes"])
    if any(rule["rule"] == "legal_basis_present" and rule["unsatisfiable"] for rule in report["rules"]):
        yield f"{paint('note', 'bold')}: If the lines with no `accesses` read no data, say so with --accesses '[]'."
    yield from bad_lines(report, paint)


def bad_lines(report: Json, paint: Paint) -> Iterator[str]:
    count, first = report["bad_lines"]["count"], report["bad_lines"]["first"]
    if count:
        yield paint(f"{counted(count, 'bad line')} left out", "bold", "yellow")
    for bad in first[:_MOST_BAD_LINES]:
        yield f"{_INDENT}line {safe(wording.place(report, bad))}: {safe(bad['reason'])}"
    if rest := first[_MOST_BAD_LINES : _MOST_BAD_LINES + _MOST_LINES_NAMED]:
        lines = wording.places(report, rest, count - _MOST_BAD_LINES)
        yield f"{_INDENT}also line{'s' * (len(rest) > 1)} {safe(lines)}"


def _table(rows: Sequence[Sequence[str]], sides: str, paint: Paint) -> Iterator[str]:
    cells = [list(map(safe, row)) for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        gaps = (" " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (cell + gap if side == "<" else gap + cell for cell, gap, side in zip(row, gaps, sides, strict=True))
        yield paint("  ".join(padded).rstrip(), *["bold"] * (number == 0))


def _columns() -> int:
    return shutil.get_terminal_size((120, 24)).columns


def _clipped(line: str) -> str:
    return line if len(line) <= _columns() else f"{line[: _columns() - 3]}..."
