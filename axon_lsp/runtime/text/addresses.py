"""Mail and web addresses, in the form in which two of them are compared."""

import re
from typing import Literal

LinkRole = Literal["source", "mention", "destination"]

_MAIL = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]*\w")
_WEB = re.compile(
    # With no scheme, it takes a path to tell an address from a name such as "Amazon.com".
    r"(?:https?://(?:www\.)?|\bwww\.|(?<![\w@./-])(?=[\w.-]{1,60}\.(?!js)[a-z]{2,12}/\w))"
    r"""([^\s<>()\[\]"'#]++)"""
)
_TRACKING = re.compile(r"[?&]utm_.*")
_ROLE = re.compile(
    r"(?i)\b(?:(?P<source>according to|as \w+ (?:at|on|in)|based on|per)"
    r"|(?P<destination>at|via|visit|click|(?:open|use|on)(?= the | y?our | this )|(?:go|head|log in|sign in) to)"
    r"|(?P<mention>open|to|in|from|on|the|y?our|this))(?: (?:the|y?our|this))?:? [<*_]*+\Z"
)
_LONGEST_LEAD = 28


def role_of_link(text: str, start: int) -> LinkRole:
    """By the words before it: whether it only credits a page, speaks of one, or sends the reader there."""
    lead = _ROLE.search(text, max(0, start - _LONGEST_LEAD), start)
    return "source" if lead is None or lead["source"] else "destination" if lead["destination"] else "mention"


def led_to(text: str) -> list[str]:
    """The web addresses that are spelt out as part of a sentence, and not added as its source."""
    found = (each for each in _WEB.finditer(text) if role_of_link(text, each.start()) != "source")
    return web_addresses(" ".join(each[0] for each in found))


def mail_addresses(text: str) -> list[str]:
    return [each.lower() for each in _MAIL.findall(text)] if "@" in text else []


def web_addresses(text: str) -> list[str]:
    """Less what does not change where they lead."""
    found = _WEB.findall(text) if "/" in text or "www." in text else ()
    return [_TRACKING.sub("", each).rstrip(".,;:!?/*`").lower() for each in found]
