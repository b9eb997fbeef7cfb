"""A mail address that the evidence does not have, though it may have each of its words."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import MAIL_ADDRESS


def veto(alignment: Alignment) -> Conflict | None:
    text = alignment.claim.sentence.text
    for address in MAIL_ADDRESS.findall(text) if "@" in text else ():
        if address.lower() not in alignment.index.addresses:
            return Conflict(None, f"does not have `{address}`")
    return None
