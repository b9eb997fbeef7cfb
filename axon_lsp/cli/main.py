"""`axon-lsp`: with no command the language server, else the command named."""

import argparse
import io
import os
import sys
from collections.abc import Collection, Sequence
from importlib import import_module

from axon_lsp import __version__

COMMANDS = {
    "check": "report the mistakes in AXON files, as the editor does",
    "dry-run": "judge a text against anchors",
    "test": "run the saved cases in NAME.cases.toml files",
    "replay": "count what a policy, or a change to it, does to a log of real answers",
    "guards": "list the anchors that guard each flow",
    "digest": "print the digest of a stack's policy",
    "format": "lay out AXON files",
    "explain": "describe a diagnostic code",
    "audit": "verify or query an audit log",
}
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def build_parser(commands: Collection[str] = COMMANDS) -> argparse.ArgumentParser:
    """The parser, with the arguments of `commands` only: each costs the import of its module."""
    parser = argparse.ArgumentParser(
        prog="axon-lsp",
        description="Language server, checker and dry run for AXON anchors. With no command, it runs the server.",
        epilog="Exit status: 0 all is well; 1 errors found, a candidate not accepted, a case failed, a verdict "
        "flipped, a flow "
        "unguarded or a chain broken; 2 it could not run, or had nothing to run.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"axon-lsp {__version__}")
    parser.add_argument("--stdio", action="store_true", help="run the language server on standard input and output")
    # vscode-languageclient adds this; the same id arrives in `initialize`.
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        subparser = subparsers.add_parser(name, help=summary, description=description, allow_abbrev=False)
        if name in commands:
            import_module(_module_of(name)).add_arguments(subparser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        chosen = [word for word in words if word in COMMANDS][:1]
        args = build_parser(chosen).parse_args(words)
        if args.command is None:
            return _serve(announce=not args.stdio)
        return _run_command(args)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED


def _module_of(command: str) -> str:
    return f"axon_lsp.cli.{command.replace('-', '_')}"


def _serve(*, announce: bool) -> int:
    if announce and sys.stdin.isatty():
        print(
            "axon-lsp: waiting for an editor on standard input. `axon-lsp --help` lists the commands.", file=sys.stderr
        )
    status: int = import_module("axon_lsp.server.main").serve()
    return status


def _run_command(args: argparse.Namespace) -> int:
    from axon_lsp.cli.terminal import complain, describe_os_error, log_without_tracebacks
    from axon_lsp.runtime.values.refusal import Refusal

    log_without_tracebacks()
    # Python has None for a stream that the shell closed, as `>&-` does.
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status: int = import_module(_module_of(args.command)).run(args)
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        raise
    except Refusal as refusal:
        complain(str(refusal))
    except OSError as error:
        complain(describe_os_error(error))
        try:
            sys.stdout.flush()
        except OSError:
            _discard_output()
    except Exception as error:
        if os.environ.get("AXON_LSP_DEBUG"):
            raise
        # Left alone it would exit with 1, which scripts read as a verdict.
        complain(f"internal error: {type(error).__name__}: {error}. Set AXON_LSP_DEBUG=1 to see where.")
    return 2


def _discard_output() -> None:
    """Python flushes standard output again as it exits, and would report the same failure."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
