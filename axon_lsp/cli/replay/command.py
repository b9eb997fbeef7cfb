"""The options of `replay`, and its one pass over the logs."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import closing

from axon_lsp.cli.every_core import cores
from axon_lsp.cli.replay.logs import batches, total_size
from axon_lsp.cli.replay.page import as_page
from axon_lsp.cli.replay.saving import FLIPS, Saver
from axon_lsp.cli.replay.summary import as_text, bad_lines
from axon_lsp.cli.replay.workers import judged_batches
from axon_lsp.cli.stack_options import add_default_arguments, add_stack_arguments, defaults_of, selection_of
from axon_lsp.cli.terminal import Paint, progress, safe
from axon_lsp.runtime.cases.replay.examples import Json
from axon_lsp.runtime.cases.replay.log_fields import LogFields, read_map
from axon_lsp.runtime.cases.replay.replayer import Plan, Replayer
from axon_lsp.runtime.cases.replay.tally import Tally
from axon_lsp.runtime.cases.replay.trial import swept_anchor
from axon_lsp.runtime.host.module import load_host
from axon_lsp.runtime.policy.stack import resolve_stack
from axon_lsp.runtime.values.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_stack_arguments(parser, required=True)
    parser.add_argument("logs", nargs="+", metavar="LOG", help="JSONL, plain or gzipped, or - for standard input")
    lines = parser.add_argument_group("the lines", "A KEY may be a path, such as choices[0].message.content.")
    lines.add_argument("--map", action="append", default=[], metavar="FIELD=KEY", help="take a field from elsewhere")
    add_default_arguments(lines)
    asked = parser.add_argument_group("what to find out")
    asked.add_argument("--by", metavar="KEY", help="split the counts by this key; KEY:day takes the day of a time")
    asked.add_argument("--label", metavar="KEY", help="your own mark, true for a good answer")
    asked.add_argument("--sweep", metavar="[ANCHOR.]confidence_floor", help="what each floor would block")
    asked.add_argument("--against", metavar="REV", help="list the verdicts that differ from this git revision's")
    saving = "append lines (12,40-42), or else the flips, to the case file"
    asked.add_argument("--save-cases", nargs="?", const=FLIPS, metavar="LINES", help=saving)
    parser.add_argument("--format", choices=("text", "json", "html"), default="text", help="html: one page")
    parser.add_argument("--unmasked", action="store_true", help="show personal data in the report")
    parser.add_argument("--jobs", type=_positive, default=None, metavar="N", help="processes (default: every core)")


def _positive(word: str) -> int:
    if not word.isdecimal() or int(word) < 1:
        raise argparse.ArgumentTypeError("it takes a whole number, from 1")
    return int(word)


def run(args: argparse.Namespace) -> int:
    size, plan, host = total_size(args.logs), _plan(args), load_host(args.host)
    host.check_names(*(program.catalog for program in (plan.program, plan.earlier) if program))
    names = ["standard input" if log == "-" else log for log in args.logs]
    replayer, tally = Replayer(plan, host), Tally(plan, names)
    saver = None if args.save_cases is None else Saver(args.file, args.save_cases, names, plan)
    work = judged_batches(replayer, plan, args.host, batches(args.logs), lambda: tally.sated, args.jobs or cores())
    with progress(size, "B") as advance, closing(work):
        for batch, verdicts in work:
            for line, judged in zip(batch.lines, verdicts, strict=True):
                tally.add(batch.log, line.number, judged)
                if saver:
                    saver.offer(batch, line, judged)
            if batch.damage:
                tally.add(batch.log, *batch.damage)
            advance(batch.size)
    report = {"program": str(args.file), **({"against": args.against} if plan.earlier else {}), **tally.report()}
    if not report["cases"]:
        raise _nothing_usable(report)
    _print(report, tally, args.format)
    for said in saver.save(replayer) if saver else ():
        print(safe(said), file=sys.stderr)
    return int(bool(report.get("changes")))


def _plan(args: argparse.Namespace) -> Plan:
    from axon_lsp.cli.replay.revision import program_at
    from axon_lsp.runtime.lowering import load_program

    program, selection = load_program(args.file), selection_of(args)
    stack = resolve_stack(program, selection)
    earlier = None if args.against is None else program_at(args.file, args.against)
    if earlier:
        try:
            resolve_stack(earlier, selection)
        except Refusal as refusal:
            raise Refusal(f"At {args.against}: {refusal}") from None
    fields = LogFields(read_map(args.map), defaults_of(args), args.by, args.label)
    swept = None if args.sweep is None else swept_anchor(stack, args.sweep)
    return Plan(program, selection, fields, earlier, swept, masks=not args.unmasked)


def _nothing_usable(report: Json) -> Refusal:
    logs, bad = ", ".join(report["logs"]), report["bad_lines"]["first"]
    if not bad:
        return Refusal(f"There are no lines in {logs}.")
    return Refusal(f"No line of {logs} could be judged. Line {bad[0]['line']}: {bad[0]['reason']}")


def _print(report: Json, tally: Tally, form: str) -> None:
    if form == "text":
        print(as_text(report, Paint.for_stream(sys.stdout)))
        return
    sys.stdout.writelines(_as_json(report, tally) if form == "json" else [as_page(report)])
    print(flush=True)
    for line in bad_lines(report, Paint.for_stream(sys.stderr)):
        print(line, file=sys.stderr)


def _as_json(report: Json, tally: Tally) -> Iterator[str]:
    """The flips are written one by one, since there may be as many as the log has lines."""
    if "changes" not in report:
        yield json.dumps(report)
        return
    yield json.dumps(report).removesuffix("}") + ', "flips": ['
    yield from (", " * bool(number) + json.dumps(flip) for number, flip in enumerate(tally.flips()))
    yield "]}"
