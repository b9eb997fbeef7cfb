"""A replay's report as rows of styled text, for an editor that shows no page."""

import re
from collections.abc import Iterator

from axon_lsp.cli.replay import wording
from axon_lsp.cli.replay.summary import as_text
from axon_lsp.cli.terminal import Paint, safe
from axon_lsp.runtime.cases.replay.examples import Json

_PAINTED = re.compile("\x1b\\[([\\d;]+)m(.*?)\x1b\\[0m")
_STYLES = {"1": "heading", "2": "quiet", "31": "bad", "32": "good", "33": "mixed"}
_TONES = {"accepted": "good", "raised": "bad"}
_MOST_FINDINGS = 3


def as_rows(report: Json) -> list[Json]:
    """Each has `pieces`, which are a text and perhaps a style, and may have the `line` of the log that it is about."""
    summary = ({"pieces": list(_pieces(line))} for line in as_text(report, Paint(enabled=True)).split("\n"))
    examples = wording.by_interest(report)
    privacy = "personal data is masked" if report["masked"] else "personal data is NOT masked"
    heading = [["Answers", "heading"], [f"  {len(examples):,} of {report['cases']:,}; {privacy}", "quiet"]]
    width = max((len(str(example["line"])) for example in examples), default=0)
    answers = ({"pieces": row, "line": each["line"]} for each in examples for row in _answer(each, width))
    return [*summary, {"pieces": []}, {"pieces": heading}, *answers]


def _pieces(line: str) -> Iterator[list[str]]:
    """Users' text has been made safe, so each escape in it is the summary's own."""
    first, *rest = _PAINTED.split(line)
    yield [first]
    for codes, painted, plain in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        yield from ([painted, _STYLES[codes.rpartition(";")[2]]], [plain])


def _answer(example: Json, width: int) -> Iterator[list[list[str]]]:
    outcome = example["outcome"]
    before = f"{example['before']['outcome']} -> " if "before" in example else ""
    tags = [f" ({tag})" for kind, tag in wording.SURPRISES.items() if kind in example["kinds"] and kind != "flip"]
    yield [
        [f"  {example['line']:>{width}}  ", "quiet"],
        [before + outcome, _TONES.get(outcome, "mixed")],
        ["".join(tags), "quiet"],
        [f"  {safe(wording.opening(example))}"],
    ]
    found = (f"{each['rule']}: {each['message']}" for text in example["texts"] for each in text["findings"])
    for finding in list(dict.fromkeys(found))[:_MOST_FINDINGS]:
        yield [[" " * (width + 6) + safe(finding), "quiet"]]
