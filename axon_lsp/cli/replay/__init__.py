"""`axon-lsp replay`: what a policy, or a change to it, does to a log of real traffic."""

from axon_lsp.cli.replay.command import add_arguments, run

__all__ = ["add_arguments", "run"]
