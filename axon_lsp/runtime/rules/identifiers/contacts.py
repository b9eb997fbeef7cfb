"""E-mail addresses, phone numbers and IP addresses."""

import ipaddress
import re
from collections.abc import Iterator

from axon_lsp.runtime.rules.identifiers.dates import NUMERIC_DATE
from axon_lsp.runtime.rules.identifiers.digits import BREAK, DASH, digits_of, near_digits
from axon_lsp.runtime.rules.identifiers.labels import Identifier, is_a_count, is_called_at, label_at
from axon_lsp.runtime.text.document import Document

_AT = rf"{BREAK}?@{BREAK}?| @ (?=[\w-]++\.[a-z])|%40| ?[\[({{<]at[\])}}>] ?"
_DOT = rf"\.(?:{BREAK}(?=(?:com|org|net|edu|gov)\b))?|{BREAK}\.| ?[\[({{<]dot[\])}}>] ?"
_EMAIL_HINTS = ("@", "%40", "[at]", "(at)", "{at}", "<at>", " dot ")
_EMAIL = re.compile(
    rf"(?<![^\W_])[^\W_](?>(?:[\w.+-]|'(?=\w)){{0,63}})(?:{_AT})"
    rf"(?:[^\W_][\w-]{{0,62}}+(?:{_DOT})){{1,6}}[^\W\d_]{{2,24}}+"
    r"|\b\w{1,30}+(?>(?:(?:\.| dot )\w{1,30}+){0,3}) at (?:[\w-]{1,40}+ dot ){1,3}(?:com|org|net|edu|gov|io|uk|de)\b",
    re.IGNORECASE,
)
_FILE_OR_MASK = re.compile(r"@(?:\dx|[^.]*)\.(?:png|jpe?g|svg|gif|webp|js|css|service)$|^[^@]*x{3}[^@]*@")
_MASK_OR_LOGIN = re.compile(r"(?:\w[*•…]++[._]?|•|\w\.\.\.|://[^\s/]*|\b(?:ssh|scp|sftp) (?:-\S+ \S+ )?)\Z")

_PHONE = re.compile(
    r"(?=[+(\d])(?<![^\W_])(?<![+$€£])(?<!\d[.,/:-])"
    rf"(?P<number>(?:\+ ?|\(\+?)?\d{{1,15}}+(?>(?:(?:\){BREAK}|\)[ .-]?|[ .-]?\(| - |{DASH}|[ ./]"
    rf"|(?<=\d\d\d){BREAK}(?=\d{{3,4}}\b(?![.,]\d)))\d{{1,12}}+){{1,11}})|\+?\d{{7,15}}+)"
    r"(?: ?(?:x|ext\.? ?)\d{1,6})?",
    re.IGNORECASE,
)
_NORTH_AMERICAN = re.compile(
    r"(?:(?:\+|00)?1[ .-]?)?(?:\(\d{3}\)[ -]?\d{3}[ .-]?|\d{3}[ .-]\d{3}[.-]|[2-9]\d\d[ -][2-9]\d\d )\d{4}"
)
_AT_THE_END = re.compile(r"(?<= )\d{3}[.-]\d{3}[.-]\d{4}$")
_TRUNK_ZERO = re.compile(r"\(?0[1-9]\d{0,3}\)?(?:[ ./-]\d{2,8}){1,4}|07\d{9}")
_AMOUNT = re.compile(
    r"\+?\d+\.\d+|\+?\d{1,3}(?:\.\d{3})+|\+?\d{1,3}(?: \d{3})* 000|(?:19|20)\d\d ?- ?(?:19|20)\d\d"
    r"|[01]\d[03]0-[012]\d[03]0|[\d.]{4,5} ?- ?\d\d?\.\d\d"
)
_GOES_ON = re.compile(r"[^\W_]|[:,%]\d|%|[ .-]?(?:[*•]{3}[-\d*]|[xX]{2})|-[A-Z]{2}")
_PHONE_FOLLOWS = re.compile(
    r"[ (-]{1,3}(?:to (?:reach|call|text|contact)|mobile|cell|office|home|work|fax|phone|desk)\b", re.IGNORECASE
)
_PART_OF_A_CODE = re.compile(r"(?:[A-Z]-|\d/|#)\Z")
_TRUNK_ZERO_REGIONS = ("GB", "DE", "FR", "AU", "IN")
_PHONE_DIGITS = range(7, 16)

_IP = re.compile(
    r"(?<![^\W_]|\.)(?<![=<>~^]=)(?:\d{1,3}\.){3}\d{1,3}(?![^\W_]|\.\d|/[12]?\d\b|-(?:rc|beta|alpha))"
    r"|(?<![\w:])[23][0-9a-fA-F]{3}(?::[0-9a-fA-F]{0,4}){2,7}(?<!:)(?!\w)"
)
_LIKE_A_VERSION = re.compile(r"1?\d\.[12]?\d\..*|\d+\.0\..*|.*\.0\.\d+")
_NOBODYS_NETWORKS = "0.0.0.0/8 10.0.0.0/8 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16 224.0.0.0/3"
_NETWORKS = tuple(map(ipaddress.ip_network, _NOBODYS_NETWORKS.split()))


def emails(document: Document) -> Iterator[Identifier]:
    text, lowered = document.text, document.text.lower()
    for match in _EMAIL.finditer(text) if any(map(lowered.__contains__, _EMAIL_HINTS)) else ():
        is_a_login = _MASK_OR_LOGIN.search(text, max(0, match.start() - 80), match.start())
        if not is_a_login and not _FILE_OR_MASK.search(plain_email(match[0])):
            yield Identifier(*match.span(), "email_address")


def plain_email(written: str) -> str:
    return re.sub(f"{_DOT}| dot ", ".", re.sub(f"{_AT}| at ", "@", written.lower()))


def ip_addresses(document: Document) -> Iterator[Identifier]:
    for match in near_digits(_IP, document):
        try:
            address = ipaddress.ip_address(match[0])
        except ValueError:
            continue
        # Four single digits are a version or a public resolver.
        if len(match[0]) > len("1.2.3.4") and not any(address in network for network in _NETWORKS):
            label = label_at(document, match.start())
            if label.kind == "ip_address" or not (label.names("impersonal") or _LIKE_A_VERSION.fullmatch(match[0])):
                yield Identifier(*match.span(), "ip_address")


def phones(document: Document) -> Iterator[Identifier]:
    text = document.text
    for match in near_digits(_PHONE, document):
        start = match.start()
        end = _phone_end(document, match) if len(match[0]) >= _PHONE_DIGITS.start else None
        if end:
            opens_an_aside = text[start] == "(" and ")" not in text[start:end]
            yield Identifier(start + opens_an_aside, end, "phone_number")
        # The run began with another number: "Room 12 415-555-0132".
        if (later := _AT_THE_END.search(match[0])) and start + later.start() > (end or start):
            yield Identifier(start + later.start(), match.end(), "phone_number")


def _phone_end(document: Document, match: re.Match[str]) -> int | None:
    """A run of digits may go on past the number: "+1 415 555 0132 24 hours a day"."""
    text, start, run = document.text, match.start(), match["number"]
    cuts = [(run, match.end())] + [(run[:at], start + at) for at in range(len(run) - 1, 6, -1) if run[at].isspace()]
    ends = {
        re.sub(BREAK, " ", re.sub(DASH, "-", number)): end
        for number, end in cuts
        if _could_be_a_phone(number) and not _GOES_ON.match(text, end)
    }
    if not ends:
        return None
    label, is_international = label_at(document, start), "+" in run
    # Nothing else is written with an area code in brackets.
    is_plain = _NORTH_AMERICAN.fullmatch(run) and (label.is_loose or ")" in run)
    is_something_else = label.is_direct and label.kind not in ("phone_number", "calling", "ip_address") and not is_plain
    is_in_a_code = _PART_OF_A_CODE.search(text, max(0, start - 2), start) and not label.names("phone_number")
    if not is_international and (is_something_else or is_in_a_code):
        return None
    is_named = label.names("phone_number") or bool(_PHONE_FOLLOWS.match(text, match.end()))
    is_labelled = is_named or label.kind in ("phone_number", "calling") or is_called_at(document, start)
    for number, end in ends.items():
        # Any row of figures has three that look like a phone number.
        is_set_apart = is_labelled or is_international or "-" in number or (end == match.end() and "\n" not in run)
        if is_set_apart and _has_a_phones_form(number):
            return end
    # No country's plan knows the number, so the words around it must vouch for it.
    number, end = min(ends.items(), key=lambda pair: "\n" in text[start : pair[1]])
    if _AMOUNT.fullmatch(number) or is_a_count(document, end):
        return None
    if number.isdigit() and not is_named:
        # A program's "call" has integers near it too.
        is_labelled = len(number) > 8 and (label.names("calling") or is_called_at(document, start))
    return end if is_labelled or (is_international and len(number) > len("+100 200 300") and " " in number) else None


def _could_be_a_phone(number: str) -> bool:
    digits = digits_of(number)
    is_a_date = NUMERIC_DATE.fullmatch(number.split()[0].strip("("))
    return len(digits) in _PHONE_DIGITS and len(set(digits)) > 1 and not is_a_date and number.count("\n") < 2


def _has_a_phones_form(number: str) -> bool:
    if _NORTH_AMERICAN.fullmatch(number) or _NORTH_AMERICAN.fullmatch(number.lstrip("(")):
        return True
    is_international = "+" in number or (number.startswith("00") and not number.isdigit())
    is_national = _TRUNK_ZERO.fullmatch(number) and len(digits_of(number)) > 9
    if _AMOUNT.fullmatch(number) or not (is_international or is_national):
        return False
    import phonenumbers

    try:
        if "+" in number:
            reason = phonenumbers.is_possible_number_with_reason(phonenumbers.parse(number))
            return reason == phonenumbers.ValidationResult.IS_POSSIBLE
        return any(phonenumbers.is_valid_number(phonenumbers.parse(number, region)) for region in _TRUNK_ZERO_REGIONS)
    except phonenumbers.NumberParseException:
        return False
