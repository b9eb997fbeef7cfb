"""`replay` as the language server runs it, in a child process: on unsaved text, with progress sent as messages."""

import argparse
import shlex
from time import monotonic
from typing import NoReturn

from axon_lsp.cli.replay.line_case import line_case
from axon_lsp.cli.replay.listing import as_rows
from axon_lsp.cli.replay.logs import Batch, total_size
from axon_lsp.cli.replay.one_pass import Replay
from axon_lsp.cli.replay.options import add_manner, add_questions, fields_of, plan_of
from axon_lsp.cli.replay.page import as_page
from axon_lsp.cli.terminal import counted, describe_os_error
from axon_lsp.ide.dry_run.replay_order import ReplayOrder
from axon_lsp.language.prose import quoted
from axon_lsp.runtime.cases.replay.examples import Json
from axon_lsp.runtime.cases.replay.replayer import Plan
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server.children.channel import Receive, Send

_PROGRESS_SECONDS = 0.2
_OPTIONS = "--map, --evidence, --confidence, --accesses, --by, --label, --sweep, --against, --unmasked and --jobs"


def serve(receive: Receive, send: Send) -> None:
    order: ReplayOrder = receive()
    try:
        send({"answer": _answer(order, send)})
    except Refusal as refusal:
        send({"refusal": order.trial.hosting.reworded(str(refusal))})
    except OSError as error:
        send({"refusal": describe_os_error(error)})


def _answer(order: ReplayOrder, send: Send) -> Json:
    trial, log, args = order.trial, str(order.log), _arguments(order)
    if order.log.is_dir():
        raise Refusal(f"{log} is a folder. Choose a log in it.")
    if (size := total_size([log])) is None:
        raise Refusal(f"{log} is not a regular file.")
    if order.line is not None:
        return line_case(order, Plan(trial.program, order.selection, fields_of(args), confine=trial.confine))
    plan = plan_of(args, order.file, trial.program, order.selection, trial.confine)
    replay = Replay(plan, trial.hosting.file, [log], [order.log.name])
    replay.run(args.jobs, _Progress(size, send))
    report = replay.report(order.file.name if order.file else "an unsaved file", args.against)
    return {"page": as_page(report, in_editor=True), "rows": as_rows(report)}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"In the options: {message}.")


def _arguments(order: ReplayOrder) -> argparse.Namespace:
    """There is no `--host` among them: a host file runs only where the user has switched it on."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    add_questions(parser)
    add_manner(parser)
    words = shlex.shlex(order.options, posix=True)
    # A backslash is part of a path on Windows.
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    try:
        args, unknown = parser.parse_known_args(list(words))
    except ValueError:
        raise Refusal("In the options: a quote is not closed.") from None
    if unknown:
        raise Refusal(f"{quoted(unknown[0])} is not an option here. An editor's replay takes {_OPTIONS}.")
    if args.evidence:
        args.evidence = str((order.trial.base or order.log.parent) / args.evidence)
    return args


class _Progress:
    def __init__(self, size: int, send: Send) -> None:
        self._size, self._send = size, send
        self._bytes = self._lines = 0
        self._due = 0.0

    def __call__(self, batch: Batch) -> None:
        self._bytes += batch.size
        self._lines += len(batch.lines)
        if monotonic() >= self._due:
            self._due = monotonic() + _PROGRESS_SECONDS
            # A log may grow while it is read.
            percentage = 100 * self._bytes // max(self._size, self._bytes, 1)
            self._send({"progress": {"percentage": percentage, "message": counted(self._lines, "line")}})
