"""Mail and web addresses, in the form in which two of them are compared."""

import re

_MAIL = re.compile(r"(?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]*\w")
_WEB = re.compile(
    # With no scheme, it takes a path to tell an address from a name such as "Amazon.com".
    r"(?:https?://(?:www\.)?|\bwww\.|(?<![\w@./-])(?=[\w.-]{1,60}\.(?!js)[a-z]{2,12}/\w))"
    r"""([^\s<>()\[\]"'#]++)"""
)
_TRACKING = re.compile(r"[?&]utm_.*")


def mail_addresses(text: str) -> list[str]:
    return [each.lower() for each in _MAIL.findall(text)] if "@" in text else []


def web_addresses(text: str) -> list[str]:
    """Less what does not change where they lead."""
    found = _WEB.findall(text) if "/" in text or "www." in text else ()
    return [_TRACKING.sub("", each).rstrip(".,;:!?/*`").lower() for each in found]
