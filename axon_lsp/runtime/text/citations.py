"""Finds citation markers, in the forms that models and their vendors write."""

import re
import unicodedata
from collections.abc import Iterator, Set

from axon_lsp.runtime.text.edits import Citation, CitationForm, Edit
from axon_lsp.runtime.text.units import UNITS

_NUMBERS = r"\d{1,3}(?:(?: ?[,;&–-] ?|,? and )\d{1,3}){0,19}"
_SOURCE = (
    r"(?:source|doc(?:ument)?|ref(?:erence)?|chunk|passage|context|cit(?:e|ation)|snippet|excerpt|result|evidence)s?"
)
_PAGE = r"(?:,? (?:pp?\.|pages?|section|paragraph|chapter|lines?|(?:para|sec|ch)\.?|[§¶]) ?[\d.–-]{1,12})?"
_NUMBERED_SOURCE = rf"{_SOURCE}[ _#.-]{{0,2}}\[?{_NUMBERS}\]?{_PAGE}"
_URL = r"(?:https?://|www\.)[^\s<>()\[\]\"]{1,2000}"
_BRACKETED = re.compile(
    r"\\?\[\[(?P<double>[^\[\]\n]{1,100}+)\]\]"
    r"|\\?\[(?P<square>(?>(?:[^\[\]\\]|\\(?!\])|\[[^\[\]]{0,100}+\]){1,1000}))\\?\]"
    r"|【(?P<vendor>[^【】\n]{1,200}+)】|\ue200(?P<private>[^\ue200\ue201]{1,200}+)\ue201"
    r"|<(?P<tag>sup|cite|ref)(?: [^<>]{0,200}+)?>(?P<tagged>[^<>\n]{1,100}+)</(?P=tag)>"
    r"|(?P<raised>[⁰¹²³⁴-⁹]{1,3}+(?:[,˒⁻][⁰¹²³⁴-⁹]{1,3}){0,9})"
    rf"|(?<=[a-z][.!] )<?(?P<bare>{_URL})>?"
)
# Far quicker to search for than `_BRACKETED`, which can start nowhere else.
_OPENING = re.compile(r"[\\\[【\ue200<⁰¹²³⁴-⁹hw](?:(?<![hw])|(?<=[.!] .))")
_PARENTHESISED = re.compile(r"\((?P<round>(?>(?:[^()\n]|\([^()\s]{1,2000}+\)){1,400}))\)")
_EVIDENCE = re.compile(r"\s*+evidence\s*+:", re.IGNORECASE)
_LABELLED = re.compile(rf"(?:{_SOURCE}|id|doc_id)[*_]{{0,2}} ?[:=][*_]{{0,2}} ?(?P<names>.+)", re.IGNORECASE)
_NUMBERED = re.compile(
    rf"(?:see |from |per )?{_NUMBERED_SOURCE}(?:(?:[,;] ?|,? and ){_NUMBERED_SOURCE}){{0,9}}", re.IGNORECASE
)
_ONLY_NUMBERS = re.compile(rf"#?{_NUMBERS}{_PAGE}")
_ONLY_A_URL = re.compile(rf"(?:see:? )?<?(?P<url>{_URL})>?|\[[^\[\]]{{1,200}}\]\((?P<target>\S+)\)", re.IGNORECASE)
_AUTHOR_AND_YEAR = re.compile(r"[A-Z][\w'-]+(?: et al\.?,?| (?:and|&) [A-Z][\w'-]+,) (?:19|20)\d\d[a-z]?")
_LIKE_AN_ID = re.compile(r"[A-Za-z]{1,12}[_#:-]?\d[\w:.#-]{0,40}|[\w./-]{1,80}\.(?:pdf|md|txt|html?|docx?)(?:[#,:].*)?")
# A marker such as `[doc_3]` cannot carry data, so no rule need read it.
_TRIVIAL = re.compile(r"\s*[a-z]{0,8}[ _^#-]?\d{1,3}\s*", re.IGNORECASE)
_NEXT_WORD = re.compile(r" ?([a-z%]++)| ?\d{3}")
_BASE_OF_A_POWER = re.compile(r"(?:(?<![\w.,])(?:10|2|[a-z])|(?<![a-zA-Z])(?:[ckmd]?m|ft|in|mi|yd|mc))\Z|[⁻^]\Z")
_A_SENTENCE = re.compile(r"(?:\b[a-z]{2,}\b[^a-z]*+.*?){4}")


def plain_name(name: str) -> str:
    """The form in which a chunk's id or source is compared with what a text cites."""
    return " ".join(name.split()).strip("\"'“”‘’`*\\").casefold()


def markers(text: str, start: int, end: int, names: Set[str]) -> Iterator[Edit]:
    """`names` are those that the text may cite, each a `plain_name`."""
    reached = start
    while opening := _OPENING.search(text, reached, end):
        match = _BRACKETED.match(text, opening.start(), end)
        reached = (match or opening).end()
        if match and (cited := _bracketed(text, match, names)):
            yield _taken_out(text, match, start, *cited)
    if text.find("(", start, end) >= 0:
        for match in _PARENTHESISED.finditer(text, start, end):
            if text[match.start() - 1 : match.start()] != "]" and (cited := _named(match["round"], names)):
                yield _taken_out(text, match, start, *cited)


def _bracketed(text: str, match: re.Match[str], names: Set[str]) -> tuple[CitationForm, str] | None:
    inside = match[match.lastgroup or 0]
    if label := _EVIDENCE.match(inside):
        return "evidence", inside[label.end() :]
    if match["bare"]:
        return "link", inside.rstrip(".,;")
    if match["vendor"] or match["private"]:
        is_a_marker = match["private"] or "†" in inside or _ONLY_NUMBERS.fullmatch(inside)
        return ("number" if inside.isdigit() else "id", inside) if is_a_marker else _named(inside, names)
    if match["raised"] or (match["tag"] == "sup" and inside.isdigit()):
        is_a_power = _BASE_OF_A_POWER.search(text, max(0, match.start() - 4), match.start())
        return None if is_a_power else ("footnote", unicodedata.normalize("NFKC", inside))
    inside = inside.strip("[] ")
    if inside.startswith("^"):
        return None if " " in inside else ("footnote", inside.strip("^"))
    if _ONLY_NUMBERS.fullmatch(inside):
        # In "it takes [90] days" the number is the claim's own.
        following = _NEXT_WORD.match(text, match.end())
        return None if following and (following[1] is None or following[1] in UNITS) else ("number", inside)
    if text.startswith("(", match.end()):
        return None
    return _named(inside, names) or (
        ("id", inside) if _LIKE_AN_ID.fullmatch(inside) or all(map(_LIKE_AN_ID.fullmatch, _parts(inside))) else None
    )


def _named(inside: str, names: Set[str]) -> tuple[CitationForm, str] | None:
    inside = inside.strip("*_ ")
    if not any(map(str.isalpha, inside)):
        return None
    if plain_name(inside) in names or all(plain_name(part) in names for part in _parts(inside)):
        return "id", inside
    if link := _ONLY_A_URL.fullmatch(inside):
        return "link", link["url"] or link["target"]
    if label := _LABELLED.fullmatch(inside):
        is_a_name = plain_name(label["names"]) in names or not _A_SENTENCE.search(re.sub(_URL, "", label["names"]))
        return ("id", label["names"]) if is_a_name else None
    return ("id", inside) if _NUMBERED.fullmatch(inside) or _AUTHOR_AND_YEAR.fullmatch(inside) else None


def _parts(inside: str) -> list[str]:
    return [part.strip() for part in inside.replace(";", ",").split(",")]


def _taken_out(text: str, match: re.Match[str], limit: int, form: CitationForm, names: str) -> Edit:
    start, end = match.span()
    while start > limit and text[start - 1] == " ":
        start -= 1
    hidden = None if _TRIVIAL.fullmatch(names) else match.span(match.lastgroup or 0)
    return Edit(start, end, " " if text[end : end + 1].isalnum() else "", hidden, Citation(form, names, *match.span()))
