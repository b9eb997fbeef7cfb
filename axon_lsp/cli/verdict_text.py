"""A result as a person reads it: the verdict, what the caller gets, each check, and the words at fault."""

import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from axon_lsp.cli.excerpt import room, underlined
from axon_lsp.cli.terminal import Paint, counted, safe
from axon_lsp.ide.dry_run.wording import moments_of, verdict_of
from axon_lsp.runtime.values.result import Check, Result

_STATUS_STYLE = {"passed": "green", "violated": "red", "unsatisfiable": "yellow", "skipped": "dim"}
_TONE_STYLE = {"good": "green", "mixed": "yellow", "bad": "red"}
_MOST_REMARKS = 10
_MOST_REPLY_CHARACTERS = 2000
_INDENT = " " * 6


def headline(result: Result, paint: Paint) -> str:
    outcome, target, cause, tone, _ = verdict_of(result)
    return paint(outcome, "bold", _TONE_STYLE[tone]) + paint(safe(target), "bold") + safe(cause)


def render_result(result: Result, paint: Paint) -> str:
    label = f"{safe(result.name)}: " if result.name else ""
    lines = [label + headline(result, paint), *_what_the_caller_gets(result, paint)]
    lines += [f"{paint('note', 'bold')}: {safe(note)}" for note in result.notes]
    return "\n".join((*lines, *render_checks(result.checks, paint)))


def render_checks(checks: Sequence[Check], paint: Paint, *, only_failed: bool = False) -> Iterator[str]:
    shown = (pair for pair in zip(moments_of(checks), checks, strict=True) if pair[1].failed or not only_failed)
    for (moment, anchor), group in groupby(shown, lambda pair: (pair[0], pair[1].anchor)):
        yield ""
        yield f"{paint(safe(anchor), 'bold')} {paint(f'on {moment}', 'dim')}"
        for _, check in group:
            yield f"  {paint(check.status.ljust(13), _STATUS_STYLE[check.status])} {safe(check.rule)}"
            yield from _remarks(check, paint, with_support=not only_failed)


def _what_the_caller_gets(result: Result, paint: Paint) -> Iterator[str]:
    yield safe(verdict_of(result).consequence)
    if result.text is not None:
        for line in result.text[:_MOST_REPLY_CHARACTERS].rstrip().splitlines():
            for row in _wrapped(safe(line), 4):
                yield f"  {paint('|', 'dim')} {row}".rstrip()
        if len(result.text) > _MOST_REPLY_CHARACTERS:
            yield paint(f"  ... and {counted(len(result.text) - _MOST_REPLY_CHARACTERS, 'more character')}", "dim")


def _remarks(check: Check, paint: Paint, *, with_support: bool) -> Iterator[str]:
    style = _STATUS_STYLE[check.status]
    for finding in check.findings[:_MOST_REMARKS]:
        yield from underlined(check.text, finding.start, finding.end, paint, style, _INDENT)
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


def _wrapped(line: str, indent: int) -> list[str]:
    """In a pipe or a file a message stays on one line, where a search can find it."""
    if not sys.stdout.isatty():
        return [line]
    return textwrap.wrap(line, room(indent), break_on_hyphens=False) or [""]
