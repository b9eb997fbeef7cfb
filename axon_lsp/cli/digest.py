"""`axon-lsp digest`: prints the digest of a stack's policy, which its audit rows carry."""

import argparse

from axon_lsp.cli.stack_options import add_stack_arguments, selection_of
from axon_lsp.runtime.host.module import load_host
from axon_lsp.runtime.host.program import Program, Stack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_stack_arguments(parser, required=True)


def run(args: argparse.Namespace) -> int:
    from axon_lsp.runtime.lowering import load_program

    print(Stack(Program(load_program(args.file), load_host(args.host), None), selection_of(args)).digest)
    return 0
