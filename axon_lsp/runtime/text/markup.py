"""Finds the inline Markdown, HTML and LaTeX of a text, as edits that leave what a reader would see."""

import re
from collections.abc import Iterator
from typing import Literal

from axon_lsp.runtime.text.addresses import role_of_link
from axon_lsp.runtime.text.edits import Citation, Edit

# One mark may stand within a word only when doubled: `5*3*2` is arithmetic, and `k***@x.org` a mask.
# Each pattern opens with its mark, and only then looks behind it, so that `re` can skip from mark to mark.
_PAIRS: tuple[tuple[str, re.Pattern[str], Literal["bold", "code"] | None], ...] = (
    ("`", re.compile(r"(`(?<!``)`?)(?!`)[^`\n]{1,2000}+(\1)(?!`)"), "code"),
    ("***", re.compile(r"(\*\*\*)(?<![\w*]...)(?![\s*@-])[^*\n]{1,2000}+(?<![\s-])(\*\*\*)(?![\w*])"), "bold"),
    ("**", re.compile(r"(\*\*)(?<!\*..)(?![\s*])(?>(?:[^*\n]|\*(?!\*)){1,2000})(?<![\s*])(\*\*)(?!\*)"), "bold"),
    ("*", re.compile(r"(\*)(?<![\w*\\].)(?![\s*])(?>(?:[^*\n]|\*\*){1,2000})(?<![\s\\])(\*)(?![\w*])"), None),
    ("__", re.compile(r"(__)(?<!\w..)(?![\s_])(?>(?:[^_\n]|_(?!_)){1,2000})(?<!\s)(__)(?!\w)"), "bold"),
    ("_", re.compile(r"(_)(?<![\w\\].)(?![\s_])[^_\n]{1,2000}+(?<![\s\\])(_)(?!\w)"), None),
    ("~~", re.compile(r"(~~)(?<!~..)(?![\s~])[^~\n]{1,2000}+(?<!\s)(~~)(?!~)"), None),
    ("\\(", re.compile(r"(\\\()(?=[\d\\])[^()\n]{1,300}(\\\))"), None),
    ("$$", re.compile(r"(\$\$)[^$]{1,2000}+(\$\$)"), None),
    ("$", re.compile(r"(\$)(?<![\w$\\].)(?![\s$])(?>(?:[^$\n\\]|\\.){1,300})(?<![\s(/-])(\$)(?![\w$({])"), None),
)
_LINK = re.compile(
    r"(!?\[)(?>(?:[^\[\]\n]|\[[^\[\]\n]{0,100}+\]){0,300})"
    r"(\]\((?P<target>(?>(?:[^()\s]|\([^()\s]{0,200}+\)){1,2000}))(?: \\?\"[^\"\n]{0,200}+\")?\))"
)
_TAG = re.compile(
    r"<(?P<slash>/?)(?P<name>[A-Za-z][\w:-]{0,40}+)"
    r"(?P<attributes>(?>(?:\s++[\w:-]++=(?:\\?\"[^\"<>]{0,2000}+\"|'[^'<>]{0,2000}+'|[^\s\"'<>]++)){0,20}))\s*+/?>"
    r"|<!--(?P<comment>[^<>]{0,2000}?)-->"
)
_SHOWN_FOR_TAG = {
    **dict.fromkeys(
        "a abbr b big cite code del em font i ins kbd mark s small span strong sub sup tt u wbr".split(), ""
    ),
    **dict.fromkeys("blockquote body div dl h1 h2 h3 h4 h5 h6 hr html ol p pre section table ul".split(), "\n\n"),
    **dict.fromkeys("br dd dt img".split(), "\n"),
    **dict.fromkeys(("tbody", "thead"), ""),
}
_OPENING_TAG = {"li": "\n- ", "tr": "\n|", "td": " ", "th": " "} | {f"h{level}": "\n\n# " for level in range(1, 7)}
_CLOSING_TAG = {"li": "", "tr": "", "td": " |", "th": " |"}
_STYLE_OF_TAG: dict[str, Literal["bold", "code", "link"]] = {"b": "bold", "strong": "bold", "code": "code", "a": "link"}
_TARGET = re.compile(r"href=\\?[\"']([^\"'\\]*+)")
_LATEX = re.compile(
    r"\\{1,2}(?:(?P<wrapper>text(?:bf|it|rm)?|math(?:bf|rm|it|sf)|boxed|mbox|operatorname)\{|(?P<fraction>[dt]?frac)\{"
    r"|(?P<symbol>times|cdot|approx|sim|leq?|geq?|pm|mu|left|right|quad|circ)(?![a-z])|(?P<space>[,;!]|(?<=\d\\) ))"
    r"|\{,\}|[{}]"
)
_SYMBOLS = {"times": "×", "cdot": "×", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "mu": "µ", "circ": "°"}


def markup(text: str, start: int, end: int) -> Iterator[Edit]:
    passage = text[start:end]
    for mark, pair, style in _PAIRS:
        for match in pair.finditer(text, start, end) if mark in passage else ():
            yield Edit(*match.span(1), style=style, opens=True)
            yield Edit(*match.span(2), style=style)
    for link in _LINK.finditer(text, start, end) if "](" in passage else ():
        yield Edit(*link.span(1), style="link", opens=True)
        yield Edit(*link.span(2), "", link.span("target"), _link(link, link["target"], link.end(1)), "link")
    if "<" in passage:
        yield from map(_tag, _TAG.finditer(text, start, end))
    if "\\" in passage or "{,}" in passage:
        yield from _latex(text, start, end)


def _link(link: re.Match[str], target: str, words_start: int) -> Citation:
    text, start = link.string, link.start()
    role = "source" if text[words_start : words_start + 2].rstrip("]<").isdecimal() else role_of_link(text, start)
    is_pointed_at = role == "source" and text.startswith(("here", "http", "www."), words_start)
    return Citation("link", target, *link.span(), "mention" if is_pointed_at else role)


def _tag(tag: re.Match[str]) -> Edit:
    if tag["name"] is None:
        return Edit(*tag.span(), hidden=tag.span("comment"))
    name = tag["name"].lower()
    shown = (_CLOSING_TAG if tag["slash"] else _OPENING_TAG).get(name, _SHOWN_FOR_TAG.get(name))
    if shown is None:
        # A tag of the model's own says what its content is, as `<ssn>` and `<think>` do.
        shown = f"<{tag['slash']}{tag['name']}>"
    target = _TARGET.search(tag["attributes"])
    citation = _link(tag, target[1], tag.end()) if target else None
    hidden = tag.span("attributes") if tag["attributes"] else None
    return Edit(*tag.span(), shown, hidden, citation, _STYLE_OF_TAG.get(name), not tag["slash"])


def _latex(text: str, start: int, end: int) -> Iterator[Edit]:
    # For each open brace, what its closer shows; `None` for one that is not LaTeX's.
    closers: list[str | None] = []
    follows_numerator = False
    for match in _LATEX.finditer(text, start, end):
        shown: str | None
        if match[0] == "{":
            shown = "" if follows_numerator else None
            closers.append(shown)
        elif match[0] == "}":
            shown = closers.pop() if closers else None
        elif match["wrapper"] or match["fraction"]:
            closers.append("/" if match["fraction"] else "")
            shown = (
                " "
                if text[match.start() - 1 : match.start()].isdigit() and not text.startswith(" ", match.end())
                else ""
            )
        else:
            shown = "," if match[0] == "{,}" else _SYMBOLS.get(match["symbol"], " ")
        follows_numerator = shown == "/"
        if shown is not None:
            yield Edit(*match.span(), shown)
