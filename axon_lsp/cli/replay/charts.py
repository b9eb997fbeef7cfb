"""The page's bars and its curve."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from axon_lsp.cli.replay import wording
from axon_lsp.cli.replay.elements import element
from axon_lsp.runtime.cases.replay.examples import Json

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 760, 260, 56, 16, 22, 28


def bar(counts: Mapping[str, int], whole: int) -> Element:
    """The numbers stand beside it, so a screen reader is spared it."""
    parts, start = [], 0.0
    for kind, count in counts.items():
        if count:
            width = max(0.4, 100 * count / whole)
            tip = element("title", f"{count:,} {kind}")
            parts.append(element("rect", tip, kind=kind, x=f"{start:.2f}%", width=f"{width:.2f}%", height="100%"))
            start += width
    return element("svg", parts, kind="bar", aria_hidden="true")


def series(report: Json) -> tuple[str, ...]:
    return ("blocked", "good_blocked", "bad_accepted") if "labels" in report else ("blocked",)


def curve(report: Json) -> Element:
    highest = max(point[key] for point in report["sweep"] for key in series(report))
    top = max(4, -(-highest // 4) * 4)

    def x(floor: float) -> float:
        return round(_LEFT + floor * (_WIDTH - _LEFT - _RIGHT), 1)

    def y(count: float) -> float:
        return round(_HEIGHT - _BOTTOM - count / top * (_HEIGHT - _TOP - _BOTTOM), 1)

    def parts() -> Iterator[Element]:
        for count in range(0, top + 1, top // 4):
            yield element("line", x1=x(0), x2=x(1), y1=y(count), y2=y(count), kind="grid")
            yield element("text", f"{count:,}", x=_LEFT - 8, y=y(count) + 4, text_anchor="end")
        for tenth in range(11):
            yield element("text", f"{tenth / 10:.1f}", x=x(tenth / 10), y=_HEIGHT - 8, text_anchor="middle")
        if (now := report["swept"]["floor"]) is not None:
            yield element("line", x1=x(now), x2=x(now), y1=y(0), y2=y(top), kind="now")
            yield element("text", "now", x=x(now), y=_TOP - 8, text_anchor="middle")
        for key in series(report):
            points = [(x(point["value"]), y(point[key]), point) for point in report["sweep"]]
            yield element("polyline", points=" ".join(f"{left},{up}" for left, up, _ in points), kind=key)
            for left, up, point in points:
                tip = element("title", f"At {point['value']:.2f}: {point[key]:,} {key.replace('_', ' ')}")
                yield element("circle", tip, cx=left, cy=up, r=3, kind=key)

    label = f"{wording.swept(report)}: the lines blocked at each value. The table below has the numbers."
    return element("svg", parts(), kind="curve", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=label)
