"""`axon-lsp explain`: a diagnostic code's page, or the list of codes."""

import argparse
import re
import sys
import textwrap

from axon_lsp.analysis.findings import Code
from axon_lsp.analysis.registry import codes
from axon_lsp.cli.terminal import Paint
from axon_lsp.language.prose import closest, one_of, quoted
from axon_lsp.runtime.values.refusal import Refusal

_FENCED = re.compile(r"^```\w*\n(.*?)^```\n", re.MULTILINE | re.DOTALL)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("code", nargs="?", metavar="CODE", help="such as out-of-range (default: list every code)")


def run(args: argparse.Namespace) -> int:
    paint = Paint.for_stream(sys.stdout)
    if args.code is None:
        width = max(map(len, codes()))
        for code in codes().values():
            summary = code.page.strip().partition("\n")[0]
            print(f"{paint(code.name.ljust(width), 'bold')}  {code.severity:11}  {summary}")
        return 0
    code = _named(args.code)
    page = _FENCED.sub(lambda block: textwrap.indent(block[1], "    ") + "\n", code.page)
    print(f"{paint(code.name, 'bold')} ({code.severity})\n\n{page.strip()}")
    return 0


def _named(name: str) -> Code:
    if name in codes():
        return codes()[name]
    guess = closest(name, codes())
    guesses = [guess] if guess else [code for code in codes() if len(name) > 3 and (name in code or code in name)]
    advice = f"Did you mean {one_of(guesses)}?" if guesses else "`axon-lsp explain` lists the codes."
    raise Refusal(f"{quoted(name)} is not a diagnostic code. {advice}")
