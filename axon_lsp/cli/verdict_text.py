"""A result as a person reads it: the verdict, what the caller gets, each check, and the words at fault."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from axon_lsp.cli.terminal import Paint, counted, display_width, safe
from axon_lsp.runtime.judgement import Finding
from axon_lsp.runtime.result import Check, Result

_STATUS_STYLE = {"passed": "green", "violated": "red", "unsatisfiable": "yellow", "skipped": "dim"}
_OUTCOME_STYLE = {"accepted": "green", "raised": "red"}
_MOST_REMARKS = 10
_MOST_UNDERLINED_ROWS = 4
_MOST_REPLY_CHARACTERS = 2000
_INDENT = " " * 6


def headline(result: Result, paint: Paint) -> str:
    verdict = paint(result.outcome, "bold", _OUTCOME_STYLE.get(result.outcome, "yellow"))
    if result.target:
        verdict += " " + paint(safe(result.target), "bold")
    if result.anchor:
        verdict += f", by anchor {safe(result.anchor)}"
    elif any(check.attempt for check in result.checks):
        verdict += ", on a retry"
    return verdict


def render_result(result: Result, paint: Paint) -> str:
    label = f"{safe(result.name)}: " if result.name else ""
    lines = [label + headline(result, paint), *_what_the_caller_gets(result, paint)]
    lines += [f"{paint('note', 'bold')}: {safe(note)}" for note in result.notes]
    return "\n".join((*lines, *render_checks(result.checks, paint)))


def render_checks(checks: Sequence[Check], paint: Paint, *, only_failed: bool = False) -> Iterator[str]:
    several_steps = any(check.step for check in checks)
    shown = (check for check in checks if check.failed or not only_failed)
    for (anchor, step, attempt, phase), group in groupby(shown, lambda c: (c.anchor, c.step, c.attempt, c.phase)):
        moment = f"on the {phase}" + f" of step {step + 1}" * several_steps + f", retry {attempt}" * bool(attempt)
        yield ""
        yield f"{paint(safe(anchor), 'bold')} {paint(moment, 'dim')}"
        for check in group:
            yield f"  {paint(check.status.ljust(13), _STATUS_STYLE[check.status])} {safe(check.rule)}"
            yield from _remarks(check, paint, with_support=not only_failed)


def _what_the_caller_gets(result: Result, paint: Paint) -> Iterator[str]:
    if result.text is not None:
        yield "The caller gets:" if result.text.strip() else "The caller gets a blank text."
        for line in result.text[:_MOST_REPLY_CHARACTERS].rstrip().splitlines():
            for row in _wrapped(safe(line), 4):
                yield f"  {paint('|', 'dim')} {row}".rstrip()
        if len(result.text) > _MOST_REPLY_CHARACTERS:
            yield paint(f"  ... and {counted(len(result.text) - _MOST_REPLY_CHARACTERS, 'more character')}", "dim")
    elif result.outcome == "fallback":
        yield f"The caller gets the reply of the flow {safe(result.target or '')}, which a dry run does not execute."
    elif result.outcome == "raised":
        yield f"The caller gets no text: {safe(result.target or '')} is raised."
    elif result.target == "retry":
        yield "The caller gets no text yet: the model is asked again. Give `retries` to see what follows."
    elif result.target == "escalate":
        yield "The caller gets no text: the matter goes to the host."
    else:
        yield "The step gets its input. No output was given."


def _remarks(check: Check, paint: Paint, *, with_support: bool) -> Iterator[str]:
    style = _STATUS_STYLE[check.status]
    for finding in check.findings[:_MOST_REMARKS]:
        yield from _underlined(check.text, finding, paint, style)
        yield from (_INDENT + row for row in _wrapped(safe(finding.message), len(_INDENT)))
    if len(check.findings) > _MOST_REMARKS:
        yield paint(f"{_INDENT}... and {len(check.findings) - _MOST_REMARKS:,} more; --format json has them all", "dim")
    if with_support:
        for support in check.support[:_MOST_REMARKS]:
            claim = safe(" ".join(check.text[support.start : support.end].split()))
            short = claim if len(claim) <= 60 else claim[:57] + "..."
            chunks = ", ".join(support.chunk_ids[:5]) + ", ..." * (len(support.chunk_ids) > 5)
            yield paint(f'{_INDENT}"{short}" <- {safe(chunks)}', "dim")
        if len(check.support) > _MOST_REMARKS:
            yield paint(f"{_INDENT}... and {counted(len(check.support) - _MOST_REMARKS, 'more claim')}", "dim")
    if check.note:
        yield from (paint(_INDENT + row, "dim") for row in _wrapped(f"note: {safe(check.note)}", len(_INDENT)))


def _underlined(text: str, finding: Finding, paint: Paint, style: str) -> Iterator[str]:
    """The finding's words in their line, with carets beneath. Rows are cut to fit, so the carets stay in place."""
    room = _room(len(_INDENT) + 2)
    gutter = f"{_INDENT}{paint('|', 'dim')} "
    position = finding.start
    for _ in range(_MOST_UNDERLINED_ROWS):
        if position >= finding.end:
            return
        line_start = text.rfind("\n", 0, position) + 1
        line_end = found if (found := text.find("\n", position)) >= 0 else len(text)
        lead = ""
        if position == finding.start:
            wanted = display_width(safe(text[position : min(finding.end, line_end, position + room)]))
            lead = _tail(text[line_start:position], max(room // 4, room - wanted - 12))
        remaining = text[position : min(finding.end, line_end)].rstrip("\r")
        words = _head(remaining, room - display_width(lead))
        marked, trail = safe(words), ""
        if len(words) == len(remaining):
            rest = text[position + len(words) : line_end].rstrip()
            left = room - display_width(lead + marked)
            trail = safe(rest) if (fits := _head(rest, left)) == rest else safe(_head(fits, left - 3)) + "..."
        if marked.strip() or finding.end <= line_end + 1:
            yield gutter + lead + paint(marked, "bold", "underline", style) + trail
            yield gutter + " " * display_width(lead) + paint("^" * max(1, display_width(marked.rstrip())), style)
        position = position + len(words) if len(words) < len(remaining) else line_end + 1
    if position < finding.end:
        yield gutter + "..."


def _head(text: str, columns: int) -> str:
    """As much of the text's start as fits, ending between words where it can."""
    used = 0
    for position, char in enumerate(text):
        used += display_width(safe(char))
        if used > columns:
            return text[: text.rfind(" ", position // 2, position) + 1 or position]
    return text


def _tail(text: str, columns: int) -> str:
    """As much of the text's end as fits, made safe."""
    backwards = text[: -columns - 2 : -1]
    if _head(backwards, columns) == backwards:
        return safe(text)
    return "..." + safe(_head(backwards, columns - 3)[::-1].lstrip())


def _room(indent: int) -> int:
    return min(max(shutil.get_terminal_size((120, 24)).columns, 40), 120) - indent


def _wrapped(line: str, indent: int) -> list[str]:
    """In a pipe or a file a message stays on one line, where a search can find it."""
    if not sys.stdout.isatty():
        return [line]
    return textwrap.wrap(line, _room(indent), break_on_hyphens=False) or [""]
