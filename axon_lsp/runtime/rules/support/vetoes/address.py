"""A mail or web address that the evidence does not have, though it may have each word, or gives for something else."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.index import MAIL_ADDRESS, web_addresses
from axon_lsp.runtime.rules.support.vetoes.rivalry import Contest, rival_of
from axon_lsp.runtime.rules.support.wording import Term, Wording

_MARGIN = 0.3
_RETOLD = 0.5


def veto(alignment: Alignment) -> Conflict | None:
    text = alignment.claim.sentence.text
    for address in MAIL_ADDRESS.findall(text) if "@" in text else ():
        if address.lower() not in alignment.index.addresses:
            return Conflict(None, f"does not have `{address}`")
    rivals = (_other_mailbox(alignment, term) for term in _mailboxes(alignment.claim))
    return next(filter(None, rivals), None) or _other_link(alignment)


def _mailboxes(wording: Wording) -> list[Term]:
    """The word before each `@`."""
    sentence, text = wording.sentence, wording.sentence.text
    terms = wording.terms if "@" in text else ()
    return [term for term in terms if text.startswith("@", sentence.spans[term.last - 1][1] - sentence.start)]


def _other_mailbox(alignment: Alignment, term: Term) -> Conflict | None:
    sites = [(place, each) for place in alignment.contenders for each in _mailboxes(place.wording)]
    keys = {each.key for _, each in sites}
    contest = Contest(term, {term.key}, _mailboxes, lambda it: it.key == term.key, lambda it: it.key in keys, _MARGIN)
    conflict = rival_of(alignment, contest, [(place, each) for place, each in sites if each.key != term.key])
    return conflict and Conflict(
        conflict.place, f"gives another address than `{alignment.claim.shown(term)}@` for that"
    )


def _other_link(alignment: Alignment) -> Conflict | None:
    """A link may cite a page that the evidence only quotes, so it is wrong only in the place of the evidence's own."""
    sentence = alignment.claim.sentence
    targets = [each.names for each in sentence.citations if each.form == "link"] if "here" in sentence.words else []
    for address in web_addresses(" ".join([sentence.text, *targets])):
        if address in alignment.index.web_addresses:
            continue
        words = [term for term in alignment.claim.terms if alignment.claim.words[term.first] not in address]
        for place in alignment.places[:1]:
            theirs = web_addresses(" ".join([place.sentence.text, *(each.names for each in place.sentence.citations)]))
            if theirs and address not in theirs and alignment.share_in(place, words) >= _RETOLD:
                return Conflict(place, f"has `{theirs[0]}` where the claim has `{address}`")
    return None
