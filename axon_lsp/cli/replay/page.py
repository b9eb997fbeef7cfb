"""A replay's report as one page, which loads nothing."""

import base64
import hashlib
from collections.abc import Iterator
from importlib.resources import files
from xml.etree.ElementTree import Element, tostring

from axon_lsp.cli.replay import wording
from axon_lsp.cli.replay.answers import answers
from axon_lsp.cli.replay.charts import bar, curve, series
from axon_lsp.cli.replay.elements import Content, element, table
from axon_lsp.cli.terminal import counted
from axon_lsp.runtime.cases.replay.examples import Json


def as_page(report: Json, *, in_editor: bool = False) -> str:
    """In ASCII, so that no console's encoding can spoil it. In VS Code it takes the theme, and gains buttons."""
    stems = ("page", "editor") if in_editor else ("page",)
    style, script = (
        "".join((files(__package__) / f"{stem}.{suffix}").read_text("utf-8") for stem in stems)
        for suffix in ("css", "js")
    )
    policy = f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}"
    title = f"Replay of {report['program']}"
    head = element(
        "head",
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=policy),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", title),
        element("style", style),
    )
    parts = (_outcomes, _flips, _rules, _groups, _sweep, _bad_lines, answers)
    sections = (element("section", content) for part in parts if (content := list(part(report))))
    headline = element("p", wording.headline(report), kind="quiet")
    header = element("header", element("h1", title), headline, _editor_controls() if in_editor else None)
    page = element(
        "html", head, element("body", element("main", header, sections), element("script", script)), lang="en"
    )
    return f"<!doctype html>\n{tostring(page, 'us-ascii', 'html').decode('ascii')}"


def _editor_controls() -> Element:
    line = element("label", "Line ", element("input", type="number", min=1, id="line"))
    return element(
        "div",
        element("button", "Replay again", id="again"),
        element("button", "Other log or options…", id="change"),
        element("span", line, " ", element("button", "Open in the dry run", id="open")),
        id="controls",
    )


def _digest(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _link(label: str, kind: str, count: int) -> Content:
    """To the answers of that kind."""
    return element("a", label, href="#answers", data_show=kind) if count else label


def _outcomes(report: Json) -> Iterator[Content]:
    yield element("h2", "Outcomes")
    cases = report["cases"]
    rows = (
        (_link(name, name, count), f"{count:,}", wording.share(count, cases), bar({name: count}, cases))
        for name, count in report["outcomes"].items()
        if count
    )
    yield table(("Outcome", "Lines", "Share", ""), rows, "counts")
    if labels := report.get("labels"):
        said = zip(wording.labels(report), ("good_blocked", "bad_accepted", ""), strict=False)
        yield element(
            "ul", (element("li", _link(line, kind, labels.get(kind, 0))) for line, kind in said), kind="labels"
        )
    yield (element("p", note, kind="quiet") for note in report["notes"])


def _flips(report: Json) -> Iterator[Content]:
    if (changes := report.get("changes")) is not None:
        yield element("h2", _link(wording.flips(report), "flip", len(changes)))
    if changes:
        rows = (
            (
                f"{each['before']} → {each['after']}",
                f"{each['count']:,}",
                each["why"],
                wording.places(report, each["lines"], each["count"]),
            )
            for each in changes
        )
        yield table(("Change", "Count", "Why", "Lines"), rows, "changes")


def _rules(report: Json) -> Iterator[Content]:
    yield element("h2", "Rules")
    yield element(
        "p", "Each rule is counted on every line, also where an earlier anchor had already failed.", kind="quiet"
    )
    yield table(
        ("Rule", "Violated", "Unsatisfiable", ""), (_rule(rule, report["cases"]) for rule in report["rules"]), "counts"
    )


def _rule(rule: Json, cases: int) -> Iterator[Content]:
    name, counts = f"{rule['anchor']}.{rule['rule']}", {key: rule[key] for key in ("violated", "unsatisfiable")}
    yield _link(name, name, sum(counts.values()))
    yield from (f"{count:,}" for count in counts.values())
    findings = (element("li", f"{each['count']:,} × {each['message']}") for each in rule["findings"])
    yield bar(counts, cases), element("ul", findings, kind="gists") if rule["findings"] else None


def _groups(report: Json) -> Iterator[Content]:
    if groups := report.get("groups"):
        yield element("h2", f"By {report['by']}")
        rows = (
            (
                element("bdi", name),
                f"{counts['cases']:,}",
                f"{wording.blocked(counts):,} ({wording.share(wording.blocked(counts), counts['cases'])})",
                bar(counts["outcomes"], counts["cases"]),
            )
            for name, counts in groups.items()
        )
        yield table((report["by"], "Lines", "Blocked", ""), rows, "counts")


def _sweep(report: Json) -> Iterator[Element]:
    if "sweep" in report:
        keys = series(report)
        names = [key.replace("_", " ") for key in keys]
        rows = ((f"{point['value']:.2f}", *(f"{point[key]:,}" for key in keys)) for point in report["sweep"])
        yield element("h2", wording.swept(report))
        yield element(
            "ul", (element("li", name, kind=key) for key, name in zip(keys, names, strict=True)), kind="legend"
        )
        yield curve(report)
        yield element("details", element("summary", "The numbers"), table(("floor", *names), rows, "numbers"))


def _bad_lines(report: Json) -> Iterator[Element]:
    count, first = report["bad_lines"]["count"], report["bad_lines"]["first"]
    if count:
        items = (element("li", f"line {wording.place(report, bad)}: {bad['reason']}") for bad in first)
        title = f"{counted(count, 'bad line')} left out" + f": the first {len(first)}" * (count > len(first))
        yield element("details", element("summary", title), element("ul", items))
