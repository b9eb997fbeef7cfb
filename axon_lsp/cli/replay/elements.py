"""Builds HTML as a tree, so that a string can only ever become text."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

Content = Element | str | None | Iterable["Content"]


def element(tag: str, *content: Content, **attributes: str | float) -> Element:
    """In an attribute's name, `_` stands for `-`, and `kind` for `class`."""
    named = {"class" if key == "kind" else key.replace("_", "-"): str(value) for key, value in attributes.items()}
    made = Element(tag, named)
    _fill(made, content)
    return made


def _fill(parent: Element, content: Content) -> None:
    if isinstance(content, Element):
        parent.append(content)
    elif isinstance(content, str):
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + content
        else:
            parent.text = (parent.text or "") + content
    elif content is not None:
        for each in content:
            _fill(parent, each)


def table(heads: Iterable[str], rows: Iterable[Iterable[Content]], kind: str) -> Element:
    head = element("thead", element("tr", (element("th", each, scope="col") for each in heads)))
    body = element("tbody", (element("tr", (element("td", cell) for cell in row)) for row in rows))
    return element("table", head, body, kind=kind)
