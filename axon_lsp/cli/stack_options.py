"""The options that choose a stack, and the host code that goes with it."""

import argparse
from pathlib import Path

from axon_lsp.cli.terminal import safe


def add_stack_arguments(parser: argparse.ArgumentParser, *, required: bool) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the .axon file")
    stack = parser.add_argument_group("the stack")
    either = stack.add_mutually_exclusive_group(required=required)
    either.add_argument(
        "--anchor", nargs="+", action="extend", type=_anchor_name, metavar="A", help="anchors, in firing order"
    )
    either.add_argument("--run", metavar="FLOW", help="the flow whose `run` gives the anchors and the persona")
    stack.add_argument("--persona", metavar="P", help="choose the `run` with this persona, or inherit its floor")
    stack.add_argument("--run-index", type=int, metavar="N", help="choose among a flow's runs, counted from 0")
    add_host_argument(parser)


def add_host_argument(parser: argparse.ArgumentParser) -> None:
    summary = "run this file, and take its `rules`, `patterns`, `handlers` and `support_judge`"
    parser.add_argument("--host", type=Path, metavar="FILE.py", help=summary)


def selection_of(args: argparse.Namespace) -> dict[str, object]:
    return {"anchors": args.anchor, "run": args.run, "persona": args.persona, "run_index": args.run_index}


def _anchor_name(word: str) -> str:
    if "." in word:
        raise argparse.ArgumentTypeError(f"it takes every name that follows, so put {safe(word)} before it")
    return word
