"""A name in code, or one with a figure in it, that the evidence does not have: `--dry-run`, "eth3" for "eth0"."""

import re

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.vetoes.rivalry import differs

_FIGURES = re.compile(r"[\d.]++")


def veto(alignment: Alignment) -> Conflict | None:
    claim = alignment.claim
    for term in alignment.missing:
        shape = _FIGURES.sub("#", term.key)
        if term.kind in ("word", "name") and "#" in shape:
            for place in alignment.places:
                for other in place.wording.terms:
                    if other.key not in claim.keys and _FIGURES.sub("#", other.key) == shape:
                        return differs(claim, term, place, other)
    for name in alignment.statement.code:
        if not alignment.index.spells(name):
            return Conflict(None, f"does not have `{name}`")
    return None
