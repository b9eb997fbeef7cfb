"""Hand-made programs, for testing the engine without the parser."""

from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.values.constraint import AnchorConstraint, LoweredProgram, Policy

LEAK = "Write to dana.reyes@example.com."


def anchor(name="A", require="deterministic", on=None, **fields):
    """`on` is `on_violation` as AXON writes it."""
    if on:
        shape, _, target = on.rpartition(" ")
        fields["on_violation"] = Policy(shape or "handler", target)
    return AnchorConstraint(name, require, **fields)


def no_pii(name="NoPii", on=None, **fields):
    return anchor(name, "legal_basis_present", on, reject=("pii_exposed",), **fields)


def program(*anchors, **fields):
    return LoweredProgram({each.name: each for each in anchors}, **fields)


def judge(*anchors, **case):
    return dry_run(program(*anchors), {"anchors": [each.name for each in anchors], "accesses": [], **case})


def verdict(result):
    return result.outcome, result.target, result.text, result.anchor


def statuses(result):
    return [(check.anchor, check.phase, check.rule, check.status) for check in result.checks]
