"""The options that a replay takes on the command line and in an editor alike, and the plan that they make."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from axon_lsp.cli.stack_options import add_default_arguments, defaults_of
from axon_lsp.runtime.cases.replay.log_fields import LogFields, read_map
from axon_lsp.runtime.cases.replay.replayer import Plan
from axon_lsp.runtime.cases.replay.trial import swept_anchor
from axon_lsp.runtime.policy.stack import resolve_stack
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal


def add_questions(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    """How to read the lines, and what to find out. It returns the second group."""
    lines = parser.add_argument_group("the lines", "A KEY may be a path, such as choices[0].message.content.")
    lines.add_argument("--map", action="append", default=[], metavar="FIELD=KEY", help="take a field from elsewhere")
    add_default_arguments(lines)
    asked = parser.add_argument_group("what to find out")
    asked.add_argument("--by", metavar="KEY", help="split the counts by this key; KEY:day takes the day of a time")
    asked.add_argument("--label", metavar="KEY", help="your own mark, true for a good answer")
    asked.add_argument("--sweep", metavar="[ANCHOR.]confidence_floor", help="what each floor would block")
    asked.add_argument("--against", metavar="REV", help="list the verdicts that differ from this git revision's")
    return asked


def add_manner(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--unmasked", action="store_true", help="show personal data in the report")
    parser.add_argument("--jobs", type=_positive, default=None, metavar="N", help="processes (default: every core)")


def _positive(word: str) -> int:
    if not word.isdecimal() or int(word) < 1:
        raise argparse.ArgumentTypeError("it takes a whole number, from 1")
    return int(word)


def fields_of(args: argparse.Namespace) -> LogFields:
    return LogFields(read_map(args.map), defaults_of(args), args.by, args.label)


def plan_of(
    args: argparse.Namespace,
    file: Path | None,
    program: LoweredProgram,
    selection: Mapping[str, object],
    confine: Path | None = None,
) -> Plan:
    stack = resolve_stack(program, selection)
    earlier = None if args.against is None else _earlier(file, args.against, selection)
    swept = None if args.sweep is None else swept_anchor(stack, args.sweep)
    return Plan(program, selection, fields_of(args), earlier, swept, not args.unmasked, confine)


def _earlier(file: Path | None, revision: str, selection: Mapping[str, object]) -> LoweredProgram:
    from axon_lsp.cli.replay.revision import program_at

    if file is None:
        raise Refusal("--against compares with a committed file, and this one has never been saved.")
    earlier = program_at(file, revision)
    try:
        resolve_stack(earlier, selection)
    except Refusal as refusal:
        raise Refusal(f"At {revision}: {refusal}") from None
    return earlier
