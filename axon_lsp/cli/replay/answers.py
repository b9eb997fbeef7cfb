"""The page's list of answers, with its filters."""

from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element

from axon_lsp.cli.replay import wording
from axon_lsp.cli.replay.elements import Content, element
from axon_lsp.runtime.cases.replay.examples import LONGEST_TEXT, Json
from axon_lsp.runtime.cases.replay.tally import EXAMPLES_OF_A_KIND


def answers(report: Json) -> Iterator[Content]:
    examples = wording.by_interest(report)
    yield element("h2", "Answers", id="answers", tabindex=-1)
    privacy = "Personal data is masked." if report["masked"] else "Personal data is NOT masked."
    yield element(
        "p",
        f"This page holds {len(examples):,} of {report['cases']:,} lines: at least the first {EXAMPLES_OF_A_KIND} of "
        f"each choice under Show, cut to {LONGEST_TEXT:,} characters. The counts are of all lines. {privacy}",
        kind="quiet",
    )
    yield _filters(report)
    yield element("div", (_answer(report, example) for example in examples), id="list")


def _filters(report: Json) -> Element:
    held = {kind for example in report["examples"] for kind in example["kinds"]}
    rules = [f"{rule['anchor']}.{rule['rule']}" for rule in report["rules"]]
    kinds = {**wording.SURPRISES, **{name: name for name in (*report["outcomes"], *rules)}}
    options = (element("option", label, value=kind) for kind, label in kinds.items() if kind in held)
    groups = sorted({example["group"] for example in report["examples"] if example["group"] is not None})
    by_group = element(
        "select",
        element("option", "all", value=""),
        (element("option", name, value=f"={name}") for name in groups),
        id="group",
    )
    return element(
        "div",
        element("label", "Show ", element("select", element("option", "all", value=""), options, id="kind")),
        element("label", f"{report['by']} ", by_group) if groups else None,
        element("label", "Search ", element("input", type="search", id="search")),
        element("span", id="count", role="status", kind="quiet"),
        id="filters",
        hidden="",
    )


def _answer(report: Json, example: Json) -> Element:
    before = example.get("before")
    summary = element(
        "summary",
        element("span", f"line {wording.place(report, example)}", kind="place"),
        [_badge(before["outcome"]), element("span", "→", aria_label="became")] if before else None,
        _badge(example["outcome"]),
        (
            element("span", wording.SURPRISES[kind], kind="tag")
            for kind in example["kinds"]
            if kind in wording.SURPRISES and kind != "flip"
        ),
        element("span", wording.opening(example), kind="opening"),
    )
    about = [
        example["name"],
        None if example["group"] is None else f"{report['by']}: {example['group']}",
        example.get("why"),
    ]
    sides = [(f"At {report['against']}", before), ("Now", example)] if before else [(None, example)]
    return element(
        "details",
        summary,
        element("p", " · ".join(filter(None, about)), kind="quiet") if any(about) else None,
        element("p", element("b", "Input "), element("bdi", example["input"]), kind="input")
        if example["input"]
        else None,
        element("div", (element("div", _verdict(title, verdict)) for title, verdict in sides), kind="sides"),
        data_line=example["line"],
        data_kinds=" ".join(example["kinds"]),
        data_group=f"={example['group']}",
    )


def _badge(outcome: str) -> Element:
    return element("span", outcome, kind=f"badge {outcome}")


def _verdict(title: str | None, verdict: Json) -> Iterator[Element]:
    said = " ".join(filter(None, (verdict["outcome"], verdict["target"])))
    said += f", by anchor {verdict['anchor']}" if verdict["anchor"] else ""
    yield element("h3", f"{title}: {said}" if title else said)
    for text in verdict["texts"]:
        if len(verdict["texts"]) > 1 or text["phase"] != "output":
            yield element("p", f"The {text['phase']}", kind="quiet")
        yield element("blockquote", _marked(text["text"], text["findings"]), dir="auto")
        if text["findings"]:
            yield element("ul", map(_finding, text["findings"]))


def _finding(finding: Json) -> Element:
    first, *rest = finding["message"].split("`")
    message = [first, *(element("code", piece) if at % 2 == 0 else piece for at, piece in enumerate(rest))]
    return element("li", element("b", f"{finding['anchor']}.{finding['rule']}"), " ", message)


def _marked(text: str, findings: list[Json]) -> Iterator[Content]:
    edges = sorted({0, len(text), *(finding[edge] for finding in findings for edge in ("start", "end"))})
    for start, end in pairwise(edges):
        over = [
            f"{each['rule']}: {each['message']}" for each in findings if each["start"] <= start and end <= each["end"]
        ]
        yield element("mark", text[start:end], title="\n".join(over)) if over else text[start:end]
