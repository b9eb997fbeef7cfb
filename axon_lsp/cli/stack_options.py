"""The options that judging commands share: the stack, its host code, and what fills in a case."""

import argparse
from pathlib import Path

from axon_lsp.cli.terminal import safe
from axon_lsp.runtime.inputs.fields import parse_json
from axon_lsp.runtime.values.refusal import Refusal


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


def add_default_arguments(group: "argparse._ArgumentGroup") -> None:
    group.add_argument("--evidence", metavar="PATH", help="a JSONL file of chunks, or text and Markdown files")
    group.add_argument("--confidence", type=float, metavar="X", help="self-reported, from 0 to 1")
    group.add_argument("--accesses", metavar="JSON", help="a list of {resource, legal_basis}; [] if no data was read")


def defaults_of(args: argparse.Namespace) -> dict[str, object]:
    # A path in a file of cases is relative to that file, and this one to the working folder.
    evidence = args.evidence and str(Path(args.evidence).absolute())
    return {"evidence": evidence, "confidence": args.confidence, "accesses": _accesses(args.accesses)}


def _accesses(option: str | None) -> object:
    """A blank one is not given, as in the editors. It must not pass for "no data was read"."""
    try:
        return parse_json(option) if option and option.strip() else None
    except Refusal as refusal:
        raise Refusal(f"--accesses takes a JSON list, such as '[]'. {refusal}") from None


def _anchor_name(word: str) -> str:
    if "." in word:
        raise argparse.ArgumentTypeError(f"it takes every name that follows, so put {safe(word)} before it")
    return word
