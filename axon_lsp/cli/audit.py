"""`axon-lsp audit`: verifies or queries an audit log."""

import argparse

from axon_lsp.cli import audit_list, audit_verify

_ACTIONS = {
    "verify": (audit_verify, "name the first row that was edited, removed or moved, and print the head"),
    "list": (audit_list, "print the rows that match, and say if the chain is broken"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, (module, summary) in _ACTIONS.items():
        module.add_arguments(actions.add_parser(name, help=summary, description=f"{summary.capitalize()}."))


def run(args: argparse.Namespace) -> int:
    status: int = _ACTIONS[args.action][0].run(args)
    return status
