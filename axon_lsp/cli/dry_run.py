"""`axon-lsp dry-run`: judges one case, or a file of them."""

import argparse
import json
import sys
from collections.abc import Mapping
from pathlib import Path

from axon_lsp.cli.case_stream import as_json, mismatch, run_stream
from axon_lsp.cli.stack_options import add_default_arguments, add_stack_arguments, defaults_of, selection_of
from axon_lsp.cli.terminal import Paint
from axon_lsp.cli.verdict_text import render_result
from axon_lsp.runtime.cases.running import against_expectation
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.host.module import load_host
from axon_lsp.runtime.inputs.fields import MAX_TEXT_CHARACTERS, parse_json, too_long
from axon_lsp.runtime.inputs.json_lines import MAX_LINE_BYTES, Line
from axon_lsp.runtime.policy.audit.log import AuditLog
from axon_lsp.runtime.policy.audit.trail import Trail
from axon_lsp.runtime.policy.stack import field_read_by, resolve_stack
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Result

_HOW_TO_GIVE = {
    "accesses": "If no data was read, say so with --accesses '[]'.",
    "samples": """`samples` has no option. Give a whole case: --case '{"output": "...", "samples": ["..."]}'""",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_stack_arguments(parser, required=False)
    case = parser.add_argument_group("the case", "With --case or --cases, other options fill in what a case lacks.")
    source = case.add_mutually_exclusive_group()
    source.add_argument("--text", metavar="T", help="the candidate output (default: standard input)")
    source.add_argument("--case", metavar="JSON", help="a whole case: JSON, a file that holds it, or - for stdin")
    source.add_argument("--cases", metavar="C.jsonl", help="a file with one case a line, or - for stdin")
    case.add_argument("--input", metavar="T", help="what the first step receives")
    add_default_arguments(case)
    parser.add_argument("--audit-log", type=Path, metavar="LOG", help="append the audit rows to this hash chain")
    parser.add_argument("--format", choices=("text", "json"), default="text", help="json: one result a line")


def run(args: argparse.Namespace) -> int:
    from axon_lsp.runtime.lowering import load_program

    program = load_program(args.file)
    host = load_host(args.host)
    host.check_names(program.catalog)
    log = None if args.audit_log is None else AuditLog(args.audit_log)
    defaults = _Defaults(args)
    if args.cases is not None:
        # A misspelt option is said once, not for every line. Which `run` applies may differ from line to line.
        if args.anchor or (args.run is not None and args.run not in program.flows):
            resolve_stack(program, {"anchors": args.anchor, "run": args.run})
        return run_stream(program, host, args.cases, defaults.fill, log, in_json=args.format == "json")
    try:
        case, base = _one_case(program, args, defaults)
        result = dry_run(program, case, base=base, host=host, trail=Trail("dry_run", log))
    except Refusal as refusal:
        if args.format == "json":
            print(json.dumps({"error": str(refusal), "line": 1}))
        raise
    outcome, paint = against_expectation(case, result), Paint.for_stream(sys.stdout)
    print(as_json(result, outcome) if args.format == "json" else render_result(result, paint))
    if outcome and not outcome.passed and args.format == "text":
        print(f"\n{mismatch(outcome, paint)}")
    if args.case is None and args.format == "text":
        _point_to_case_option(result)
    return 0 if (outcome.passed if outcome else result.accepted) else 1


def _point_to_case_option(result: Result) -> None:
    lacking = {field_read_by(check.rule) for check in result.checks if check.status == "unsatisfiable"}
    for field in filter(lacking.__contains__, _HOW_TO_GIVE):
        print(_HOW_TO_GIVE[field], file=sys.stderr)


class _Defaults:
    """The case fields that were given as options."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._stack = selection_of(args)
        self._others = {"input": args.input, **defaults_of(args)}

    def fill(self, case: object) -> object:
        if not isinstance(case, Mapping):
            return case
        offered = self._others if _has_own_stack(case) else {**self._stack, **self._others}
        return {**case, **{key: value for key, value in offered.items() if case.get(key) is None}}


def _has_own_stack(case: object) -> bool:
    return isinstance(case, Mapping) and (case.get("anchors") is not None or case.get("run") is not None)


def _one_case(program: LoweredProgram, args: argparse.Namespace, defaults: _Defaults) -> tuple[object, Path]:
    if args.case is not None:
        case, base = _read_case_option(args.case)
        if (args.anchor or args.run) and _has_own_stack(case):
            print("The case names its own stack, so --anchor and --run are not used.", file=sys.stderr)
        return defaults.fill(case), base
    if args.anchor is None and args.run is None:
        names = f" Its anchors are {', '.join(program.anchors)}." if program.anchors else ""
        raise Refusal(f"Say what to run in {args.file}: --anchor, --run, --case or --cases.{names}")
    given = defaults.fill({"output": args.text})
    assert isinstance(given, dict)
    if args.text is None:
        # Resolved first, so that a misspelt name is reported without waiting for standard input.
        resolve_stack(program, given)
        given["output"] = _piped_text()
        if given["output"] is None and args.input is None:
            raise Refusal("There is no text to judge. Give it with --text, or pipe it in.")
    return given, Path()


def _read_case_option(option: str) -> tuple[object, Path]:
    if option == "-":
        return Line(1, sys.stdin.buffer.read(MAX_LINE_BYTES + 1)).value(), Path()
    if option and not option.lstrip().startswith(("{", "[")) and Path(option).exists():
        with Path(option).open("rb") as stream:
            return Line(1, stream.read(MAX_LINE_BYTES + 1)).value(), Path(option).parent
    try:
        return parse_json(option), Path()
    except Refusal as refusal:
        raise Refusal(f"--case takes a JSON object, or a file that holds one. {refusal}") from None


def _piped_text() -> str | None:
    if sys.stdin is None or sys.stdin.isatty():
        return None
    most_bytes = 4 * MAX_TEXT_CHARACTERS + 3
    content = sys.stdin.buffer.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise too_long("Standard input")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("Standard input is not UTF-8. Convert the text to UTF-8.") from None
    # UTF-16 without a BOM decodes without error, and then no pattern would match.
    if "\0" in text:
        raise Refusal("Standard input holds NUL bytes, so it is not UTF-8 text. Convert it to UTF-8.")
    return text or None
