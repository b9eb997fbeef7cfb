"""`axon-lsp audit list`: the rows of an audit log that match."""

import argparse
import sys
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from axon_lsp.cli.terminal import Paint, counted, safe
from axon_lsp.runtime.policy.audit.chain import Row
from axon_lsp.runtime.policy.audit.query import Query, failed_rules, moment
from axon_lsp.runtime.policy.audit.verify import verify
from axon_lsp.runtime.values.refusal import Refusal

_VERDICT_STYLE = {"passed": "green", "violated": "red", "unsatisfiable": "yellow", "skipped": "dim"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", type=Path, metavar="LOG", help="the JSONL file that --audit-log wrote")
    parser.add_argument("--anchor", metavar="A", help="rows of this anchor")
    parser.add_argument("--rule", metavar="R", help="rows in which this rule failed")
    parser.add_argument("--verdict", choices=tuple(_VERDICT_STYLE), help="rows with this verdict")
    parser.add_argument("--request", metavar="ID", help="rows of this request")
    parser.add_argument("--since", type=_time, metavar="T", help="from this date or time, in UTC unless it has a zone")
    parser.add_argument("--until", type=partial(_time, is_end=True), metavar="T", help="up to and including this one")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="json: one stored row a line")


def _time(written: str, *, is_end: bool = False) -> datetime:
    time = moment(written.strip())
    if time is None:
        raise argparse.ArgumentTypeError("it takes a date or a time, such as 2026-03-02 or 2026-03-02T14:30Z")
    is_a_date = len(written.strip()) <= len("2026-03-02")
    return time + timedelta(days=1, microseconds=-1) if is_end and is_a_date else time


def run(args: argparse.Namespace) -> int:
    if args.log.exists() and not args.log.is_file():
        raise Refusal(f"{args.log} is not a regular file. The log is read twice, to list it and to verify it.")
    query = Query(args.anchor, args.rule, args.verdict, args.request, args.since, args.until)
    paint, listed = Paint.for_stream(sys.stdout), 0
    with args.log.open("rb") as stream:
        for line, row in query.rows(stream):
            listed += 1
            print(line.content.decode("utf-8-sig").strip() if args.format == "json" else _as_text(row, paint))
    if args.format == "text":
        print(f"{counted(listed, 'row')} listed" if listed else "No row matches.")
    sys.stdout.flush()
    return _say_if_broken(args.log)


def _as_text(row: Row, paint: Paint) -> str:
    sequence, time, request, phase, anchor, verdict = (
        safe(str(row.get(key))) for key in ("sequence", "time", "request_id", "phase", "anchor", "verdict")
    )
    action = row.get("action")
    done = (
        " ".join(str(action[key]) for key in ("outcome", "target") if action.get(key))
        if isinstance(action, dict)
        else ""
    )
    what = safe(", ".join(failed_rules(row)) + f" -> {done}" * bool(done))
    shown = paint(f"{verdict:<13}", _VERDICT_STYLE.get(verdict, "dim"))
    return (
        f"{sequence:>6}  {time}  {paint(request, 'dim')}  {phase:<8} {shown} {paint(anchor, 'bold')}  {what}".rstrip()
    )


def _say_if_broken(log: Path) -> int:
    paint, name = Paint.for_stream(sys.stderr), safe(str(log))
    try:
        found = verify(log)
    except Refusal as refusal:
        print(f"{name}: {paint('not verified', 'bold', 'yellow')}: {safe(str(refusal))}", file=sys.stderr)
        return 0
    if found.fault:
        trust = (
            f"Only its first {counted(found.rows, 'row')} can be trusted." if found.rows else "No row can be trusted."
        )
        print(f"{name}: {paint('the chain is broken', 'bold', 'red')}: {safe(found.fault)} {trust}", file=sys.stderr)
    return int(bool(found.fault))
