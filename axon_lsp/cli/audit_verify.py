"""`axon-lsp audit verify`: checks an audit log's hash chain."""

import argparse
import re
import sys
from pathlib import Path

from axon_lsp.cli.terminal import Paint, counted, progress, safe
from axon_lsp.runtime.policy.audit.verify import verify
from axon_lsp.runtime.values.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", type=Path, metavar="LOG", help="the JSONL file that --audit-log wrote")
    parser.add_argument("--head", metavar="HASH", help="a head printed earlier; catches a cut tail")


def run(args: argparse.Namespace) -> int:
    known_head = None if args.head is None else args.head.strip().lower()
    if known_head is not None and not re.fullmatch("[0-9a-f]{64}", known_head):
        raise Refusal("--head takes the 64 hexadecimal digits that `audit verify` printed.")
    with progress(args.log.stat().st_size, "B") as advance:
        found = verify(args.log, known_head, advance)
    paint, name = Paint.for_stream(sys.stdout), safe(str(args.log))
    if found.fault:
        place = name if found.line is None else f"{name}:{found.line}"
        print(f"{place}: {paint('broken', 'bold', 'red')}: {found.fault}")
        if found.rows:
            print(f"last intact hash: {found.head}")
        return 1
    form = "keyed with HMAC-SHA-256" if found.keyed else "SHA-256, with no key"
    print(f"{name}: {paint('intact', 'bold', 'green')}: {counted(found.rows, 'row')} ({form})")
    if found.known_head_row is not None and found.known_head_row < found.rows:
        print(f"The given head is row {found.known_head_row}; the log has grown since.")
    print(f"head: {found.head}")
    if known_head is None and not found.has_head:
        print(f"not checked: whether rows were cut from the end. There is no {name}.head, and no --head was given.")
    elif known_head is None:
        print(
            "not checked: whether the log and the head beside it were both replaced. Keep a head elsewhere for --head."
        )
    if not found.keyed and known_head is None:
        print("not checked: who wrote the rows. With no AXON_AUDIT_KEY, anyone who can edit the log can rehash it.")
    return 0
