"""Tells an organisation's public contact, or a placeholder, from a person's."""

import re

from axon_lsp.runtime.rules.identifiers.contacts import plain_email
from axon_lsp.runtime.rules.identifiers.labels import Identifier
from axon_lsp.runtime.rules.identifiers.names import GIVEN_NAMES, is_named_before
from axon_lsp.runtime.rules.identifiers.records import OWNERS, holder
from axon_lsp.runtime.text.context import words_after, words_before, words_of
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.frequency import is_everyday
from axon_lsp.runtime.text.wordlists import word_classes

CONTACTS = ("email_address", "phone_number", "street_address")

_MAILBOXES = word_classes("privacy/values", "mailboxes")
_TOLL_FREE = re.compile(
    r"(?:\+?1[ .-]?)?\(?8(?:00|88|77|66|55|44|33)\W{0,2}\d{3}\W?\d{4}\b|(?:\+(?:44|49|33|61|91|64|353) ?(?:\(0\))?|0)"
    r"(?:80[08]|300|345|370|1800)|1[38]00 ?\d{3} ?\d{3,4}$|\+800"
)
_GOVERNMENT = re.compile(r"\.(?:gov|mil|int|nhs|gouv|gc|europa)(?:\.[a-z]{2})?$")
_ACRONYM_BEFORE = re.compile(
    r"\b(?i:the|call|contact|reach|visit) [A-Z]{3,6}(?:'s(?: \w+){1,2} is|(?: directly)? (?:at|on)|:) \Z"
)
_HOME = re.compile(r"\b(?:apt|apartment|flat|psc)\b", re.IGNORECASE)
_THEIRS = frozenset(("his", "her", "my", "mobile", "cell", "home", "lives"))


def owner(document: Document, contact: Identifier) -> str:
    """`person`, `organisation`, or nothing if the text does not say."""
    start, end, kind = contact
    written = document.text[start:end]
    if kind == "phone_number" and _TOLL_FREE.match(written):
        return "organisation"
    told = "person" if kind == "street_address" and _HOME.search(written) else _as_told(document, start, end)
    if kind != "email_address":
        return told
    if told == "person" and "personal" in words_before(document, start)[-4:]:
        return told
    is_nobodys = _is_nobodys_mailbox(plain_email(written), is_official=told == "organisation")
    return "organisation" if is_nobodys else told.replace("organisation", "")


def _as_told(document: Document, start: int, end: int) -> str:
    lead, rest = words_before(document, start, 120), words_after(document, end)
    if not _THEIRS.isdisjoint(lead[-5:] + rest[:4]) or "lives" in rest or is_named_before(document, start):
        return "person"
    if _ACRONYM_BEFORE.search(document.text, max(0, start - 40), start):
        return "organisation"
    nearest = OWNERS.among(lead)[-1:] or OWNERS.among(rest)[:1]
    return holder(document, start) or (nearest[0].meaning if nearest else "")


def _is_nobodys_mailbox(address: str, *, is_official: bool) -> bool:
    mailbox, _, domain = address.partition("@")
    parts = [part.rstrip("0123456789") for part in words_of(mailbox.partition("+")[0]) if part[0].isalpha()]
    if not parts or not GIVEN_NAMES.isdisjoint(parts):
        return False
    if _MAILBOXES["placeholders"].issuperset(parts) or domain.startswith(("your", "domain.")):
        return True
    if domain.partition(".")[0] in _MAILBOXES["open_domains"]:
        return False
    is_official = is_official or _GOVERNMENT.search(domain) is not None
    # Words are run together too: `customerservice`, `dataloss`.
    joined = "".join(parts)
    halves = [(joined[:at], joined[at:]) for at in range(3, len(joined) - 3)]
    for words in (parts, *(pair for pair in halves if all(map(is_everyday, pair)) and GIVEN_NAMES.isdisjoint(pair))):
        if not _MAILBOXES["roles"].isdisjoint(words) or (is_official and all(map(is_everyday, words))):
            return True
    return False
