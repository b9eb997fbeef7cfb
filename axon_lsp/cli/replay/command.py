"""`replay` on the command line."""

import argparse
import json
import sys
from collections.abc import Iterator

from axon_lsp.cli.replay.logs import total_size
from axon_lsp.cli.replay.one_pass import Replay
from axon_lsp.cli.replay.options import add_manner, add_questions, plan_of
from axon_lsp.cli.replay.page import as_page
from axon_lsp.cli.replay.saving import FLIPS, Saver
from axon_lsp.cli.replay.summary import as_text, bad_lines
from axon_lsp.cli.stack_options import add_stack_arguments, selection_of
from axon_lsp.cli.terminal import Paint, progress, safe
from axon_lsp.runtime.cases.replay.examples import Json
from axon_lsp.runtime.cases.replay.tally import Tally


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_stack_arguments(parser, required=True)
    parser.add_argument("logs", nargs="+", metavar="LOG", help="JSONL, plain or gzipped, or - for standard input")
    asked = add_questions(parser)
    saving = "append lines (12,40-42), or else the flips, to the case file"
    asked.add_argument("--save-cases", nargs="?", const=FLIPS, metavar="LINES", help=saving)
    parser.add_argument("--format", choices=("text", "json", "html"), default="text", help="html: one page")
    add_manner(parser)


def run(args: argparse.Namespace) -> int:
    from axon_lsp.runtime.lowering import load_program

    size = total_size(args.logs)
    plan = plan_of(args, args.file, load_program(args.file), selection_of(args))
    names = ["standard input" if log == "-" else log for log in args.logs]
    replay = Replay(plan, args.host, args.logs, names)
    saver = None if args.save_cases is None else Saver(args.file, args.save_cases, names, plan)
    with progress(size, "B") as advance:
        replay.run(args.jobs, lambda batch: advance(batch.size), saver)
    report = replay.report(str(args.file), args.against)
    _print(report, replay.tally, args.format)
    for said in saver.save(replay.replayer) if saver else ():
        print(safe(said), file=sys.stderr)
    return int(bool(report.get("changes")))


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
