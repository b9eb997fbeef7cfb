"""A mail or web address that the evidence does not have, though it may have each word, or gives for something else."""

from axon_lsp.runtime.rules.support.alignment import Alignment, Conflict
from axon_lsp.runtime.rules.support.lexicon import LIGHT
from axon_lsp.runtime.rules.support.vetoes.rivalry import Contest, rival_of
from axon_lsp.runtime.rules.support.wording import Term, Wording
from axon_lsp.runtime.text.addresses import led_to, mail_addresses, web_addresses

_MARGIN = 0.3


def veto(alignment: Alignment) -> Conflict | None:
    return _other_mail(alignment) or _other_link(alignment)


def _other_mail(alignment: Alignment) -> Conflict | None:
    sentence = alignment.claim.sentence
    linked = [each.names for each in sentence.citations if each.names.startswith("mailto:")]
    for address in mail_addresses(" ".join([sentence.text, *linked])):
        if address not in alignment.index.mail_addresses:
            return Conflict(None, f"does not have `{address}`")
    return next(filter(None, (_other_mailbox(alignment, term) for term in _mailboxes(alignment.claim))), None)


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
    """A link may cite a page that the evidence only quotes, so it is wrong only in the place of the evidence's own.

    The place to go to, and an address that the sentence spells out, are facts like any other.
    """
    claim, text = alignment.claim, alignment.claim.sentence.text
    citations = claim.sentence.citations
    links = [each.names for each in citations if each.role != "source"]
    unknown = [each for each in web_addresses(" ".join([text, *links])) if each not in alignment.index.web_addresses]
    if not unknown:
        return None
    stated = led_to(text) + web_addresses(" ".join(each.names for each in citations if each.role == "destination"))
    for address in unknown:
        # To share a word of a site's name does not show that two addresses are for the same thing.
        site = address.partition("/")[0].split(".")
        told = {term.key for term in claim.terms if claim.words[term.first] not in site}
        for place in alignment.places:
            theirs = web_addresses(" ".join([place.sentence.text, *(each.names for each in place.sentence.citations)]))
            shared = told & place.keys
            if theirs and (len(shared - LIGHT) > 1 or (shared and place in alignment.contenders)):
                return Conflict(place, f"has `{theirs[0]}` where the claim has `{address}`")
        if address in stated:
            return Conflict(None, f"does not have `{address}`")
    return None
