"""Finds the Markdown blocks of a passage, since no sentence runs from one into the next."""

import re
from typing import Literal, NamedTuple

from axon_lsp.runtime.text.wordlists import wordlist

Kind = Literal["paragraph", "heading", "item", "row", "table_header", "code", "rule"]

_LINE = re.compile(r"\S[^\n]*+")
_FENCE = re.compile(
    r"[> \t]*+(?:(?:[-*+]|\d{1,3}[.)])[ \t]++)?(?P<fence>`{3,}+(?!.*`)|~{3,}+(?!.*~))(?P<info>.*)",
)
_RULE = re.compile(r"[-=*_|: \t]{3,}+$|>++$")
_MARKER = re.compile(
    r"(?:>[> \t]*+)?(?P<heading>#{1,6}[ \t]++)?"
    r"(?P<item>(?:[-*+•◦▪‣·]|\(?(?:\d{1,3}(?:\.\d{1,2}(?=[.)]))?|[a-z]|[ivx]{2,4})[.)]|\(?[A-Z]\)|\d\u20e3|[①-⑳])"
    r"[ \t]++(?:\[[ xX]\][ \t]++)?)?"
)
_SHORT_TITLE = re.compile(r"[^\W\d]++(?: [^\W\d]++){0,2}(?: [A-Z]\w*+){0,5}")
_CLOSED_LINE_ENDS = '.!?:")]|>'
_WRAPPED_LINE_LENGTH = 60
_OPENS_A_SENTENCE = wordlist("sentence_starters") - {"i", "a"}


class Block(NamedTuple):
    kind: Kind
    start: int
    content: int
    """Where the words begin, after a bullet, a number or the like."""
    end: int
    indent: int = 0
    language: str = ""
    """What the fence around a line of code calls it."""


def find_blocks(text: str, first: int, last: int) -> list[Block]:
    """Blocks in order, covering all that is not blank. Each line of code and each row of a table is one."""
    found: list[Block] = []
    fence = language = last_line = ""
    for match in _LINE.finditer(text, first, last):
        line = match[0].rstrip()
        start, end = match.start(), match.start() + len(line)
        gap = text[found[-1].end if found else first : start]
        previous = found[-1] if found and gap.count("\n") == 1 else None
        edge = _FENCE.match(line) if "```" in line or "~~~" in line else None
        if edge and (not fence or (edge["fence"].startswith(fence) and not edge["info"])):
            fence, language = ("", "") if fence else (edge["fence"], edge["info"].strip().lower())
            # An opener's own words may be more than the name of a language.
            found.append(Block("code" if edge["info"] else "rule", start, start + edge.end("fence"), end, 0, language))
        elif fence:
            found.append(Block("code", start, start, end, 0, language))
        elif _RULE.match(line):
            if previous and previous.kind in ("paragraph", "row") and "|" in line and "|" in last_line:
                found[-1] = previous._replace(kind="table_header")
            elif previous and previous.kind == "paragraph" and _underlines(line, text[previous.start : previous.end]):
                found[-1] = previous._replace(kind="heading")
            found.append(Block("rule", start, end, end))
        elif line[0] == "|" or ("|" in line and "|" in last_line and previous and previous.kind in ("rule", "row")):
            found.append(Block("row", start, start, end))
        else:
            block = _block(line, start, len(gap) - gap.rfind("\n") - 1)
            if previous and _continues(previous, last_line, block, line):
                found[-1] = previous._replace(end=end)
            else:
                found.append(block)
        last_line = line
    return found


def _underlines(rule: str, above: str) -> bool:
    """Models also put dashes right under a paragraph, to set it off from the next."""
    return rule[0] == "=" or (rule[0] == "-" and _SHORT_TITLE.fullmatch(above) is not None)


def _block(line: str, start: int, indent: int) -> Block:
    marker = _MARKER.match(line)
    assert marker, "every part of the pattern is optional"
    kind: Kind = "heading" if marker["heading"] else "item" if marker["item"] else "paragraph"
    return Block(kind, start, start + marker.end(), start + len(line), indent)


def _continues(previous: Block, last_line: str, block: Block, line: str) -> bool:
    """Models end a line to end a thought, so a line break counts unless it looks like wrapping."""
    if block.kind != "paragraph" or previous.kind not in ("paragraph", "item"):
        return False
    first = line[block.content - block.start :][:1]
    if last_line[-1] == ",":
        return True
    if first.isupper() and line.split()[0].split("'")[0].lower() in _OPENS_A_SENTENCE:
        return False
    if ":" in line[:30] and (":" in last_line[:30] or not first.islower()):
        return False
    is_open = last_line[-1] not in _CLOSED_LINE_ENDS
    return is_open and (
        first.islower() or (first.isdigit() and not last_line[0].isdigit()) or len(last_line) >= _WRAPPED_LINE_LENGTH
    )
