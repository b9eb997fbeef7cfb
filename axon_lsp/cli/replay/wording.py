"""What the text and the page of a report both say."""

from collections.abc import Iterator, Sequence

from axon_lsp.cli.terminal import counted
from axon_lsp.runtime.cases.replay.examples import Json

SURPRISES = {"flip": "flipped", "good_blocked": "good, but blocked", "bad_accepted": "bad, but accepted"}
_LONGEST_OPENING = 160


def share(part: int, whole: int) -> str:
    """Never 0% or 100% unless it is exactly so."""
    if not whole:
        return "-"
    percent = round(100 * part / whole)
    return "<1%" if part and not percent else ">99%" if percent == 100 and part < whole else f"{percent}%"


def headline(report: Json) -> str:
    logs = report["logs"][0] if len(report["logs"]) == 1 else counted(len(report["logs"]), "log")
    host = f", with the host file {report['host']}" if "host" in report else ""
    return f"{counted(report['cases'], 'line')} of {logs}, through {', '.join(report['anchors'])}{host}"


def by_interest(report: Json) -> list[Json]:
    """The examples: surprises first, then what was blocked."""

    def rank(example: Json) -> tuple[bool, ...]:
        return (*(kind not in example["kinds"] for kind in SURPRISES), example["outcome"] == "accepted")

    return sorted(report["examples"], key=rank)


def opening(example: Json) -> str:
    return " ".join(example["texts"][0]["text"].split())[:_LONGEST_OPENING] if example["texts"] else ""


def place(report: Json, line: Json) -> str:
    return str(line["line"]) if len(report["logs"]) == 1 else f"{line['log']}:{line['line']}"


def places(report: Json, lines: Sequence[Json], count: int) -> str:
    return ", ".join(place(report, line) for line in lines) + ", ..." * (count > len(lines))


def blocked(counts: Json) -> int:
    total: int = counts["cases"] - counts["outcomes"]["accepted"]
    return total


def labels(report: Json) -> Iterator[str]:
    counts = report["labels"]
    if not counts["good"] and not counts["bad"]:
        yield f"No line has true or false at `{counts['key']}`, so none counts as good or bad."
        return
    for kind, fate in (("good", "blocked"), ("bad", "accepted")):
        wrong = counts[f"{kind}_{fate}"]
        yield f"{wrong:,} of {counted(counts[kind], f'{kind} answer')} {fate} ({share(wrong, counts[kind])})"
    if counts["unlabelled"]:
        yield f"{counts['unlabelled']:,} with no mark"


def flips(report: Json) -> str:
    count = sum(change["count"] for change in report["changes"])
    verdicts = "No verdict flips" if not count else "1 verdict flips" if count == 1 else f"{count:,} verdicts flip"
    return f"{verdicts} against {report['against']}"


def swept(report: Json) -> str:
    floor = report["swept"]["floor"]
    return f"The floor of {report['swept']['anchor']}" + ("" if floor is None else f", now {floor:g}")
