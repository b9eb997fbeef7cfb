"""E-mail addresses, phone numbers and IP addresses."""

import ipaddress
import re
from collections.abc import Iterator

from axon_lsp.runtime.rules.identifiers.dates import is_numeric_date
from axon_lsp.runtime.rules.identifiers.labels import Identifier, is_a_count, label_at
from axon_lsp.runtime.rules.identifiers.reading import Reading

EMAIL = "an e-mail address"
PHONE = "a phone number"
IP_ADDRESS = "an IP address"

_AT = r"(?:@| ?[\[({<]at[\])}>] ?)"
_DOT = r"(?:\.| ?[\[({<]dot[\])}>] ?)"
_EMAIL_HINTS = ("@", "[at]", "(at)", "{at}", "<at>", " dot ")
_EMAIL = re.compile(
    rf"(?<![^\W_])[^\W_](?:[\w.%+-]|'(?=\w)){{0,63}}+{_AT}(?:[^\W_][\w-]{{0,62}}+{_DOT}){{1,6}}[^\W\d_]{{2,24}}+"
    r"|\b\w{1,30}+(?:(?:\.| dot )\w{1,30}+){0,3}+ at (?:[\w-]{1,40}+ dot ){1,3}(?:com|org|net|edu|gov|io|uk|de)\b",
    re.IGNORECASE,
)
_NOT_A_MAILBOX = re.compile(
    r"^git@|@\dx\.|\.(?:png|jpe?g|svg|gif|webp|js|css|service)$|^[^@]*x{3}[^@]*@", re.IGNORECASE
)
_MASK_OR_LOGIN = re.compile(r"(?:\w[*•…]++[._]?|•|\w\.\.\.|://(?:[^\s/]*:)?)\Z")

_PHONE = re.compile(
    r"(?=[+(\d])(?<![^\W_])(?<![+$€£])(?<!\d[.,/:-])"
    r"(?P<number>(?:\+ ?|\(\+?)?\d{1,15}+(?:(?:\)[ .-]?|[ .-]?\(| - |[ ./-])\d{1,12}+){0,7}+)"
    r"(?P<extension> ?(?:x|ext\.? ?)\d{1,6})?",
    re.IGNORECASE,
)
_NORTH_AMERICAN = re.compile(
    r"(?:(?:\+|00)?1[ .-]?)?(?:\(\d{3}\)[ -]?\d{3}[ .-]?|\d{3}(?P<gap>[ .-])\d{3}[.-]|[2-9]\d\d \d{3} )\d{4}"
)
_NATIONAL = re.compile(r"\(?0[1-9]\d{0,3}\)?(?:[ ./-]\d{2,8}){1,4}|07\d{9}")
_AMOUNT = re.compile(
    r"\d+\.\d+|\d{1,3}(?:\.\d{3})+|\d{1,3}(?: \d{3})* 000|(?:19|20)\d\d ?- ?(?:19|20)\d\d|[01]\d[03]0-[012]\d[03]0"
    r"|[\d.]{4,5} ?- ?\d\d?\.\d\d"
)
_GOES_ON = re.compile(r"[^\W_]|[:,%]\d|%|[ .-]?(?:[*•]{3}[-\d*]|[xX]{2})|-[A-Z]{2}")
_PHONE_FOLLOWS = re.compile(
    r"[ (*-]{1,3}(?:to (?:reach|call|text|contact)|mobile|cell|office|home|work|fax|phone|desk)\b", re.IGNORECASE
)
_PART_OF_A_CODE = re.compile(r"(?:[A-Z]-|[\w/]/|#)\Z")
_TRUNK_ZERO_REGIONS = ("GB", "DE", "FR", "AU", "IN")
_SHORTEST_UNKNOWN = len("+100 200 300")
_PHONE_DIGITS = range(7, 16)

_IP = re.compile(
    r"(?<![\w.])(?:\d{1,3}\.){3}\d{1,3}(?!\w|\.\d)|(?<![\w:])[23][0-9a-fA-F]{3}(?::[0-9a-fA-F]{0,4}){2,7}(?<!:)(?!\w)"
)
_NOBODYS_NETWORKS = tuple(
    ipaddress.ip_network(network)
    for network in (
        "0.0.0.0/8",
        "10.0.0.0/8",
        "127.0.0.0/8",
        "169.254.0.0/16",
        "172.16.0.0/12",
        "192.168.0.0/16",
        "255.0.0.0/8",
    )
)


def emails(reading: Reading) -> Iterator[Identifier]:
    lowered = reading.text.lower()
    if any(hint in lowered for hint in _EMAIL_HINTS):
        for match in _EMAIL.finditer(reading.text):
            if not _NOT_A_MAILBOX.search(match[0]) and not _MASK_OR_LOGIN.search(reading.before(match.start())):
                yield Identifier(*match.span(), EMAIL)


def ip_addresses(reading: Reading) -> Iterator[Identifier]:
    for match in reading.find_near_digits(_IP):
        try:
            address = ipaddress.ip_address(match[0])
        except ValueError:
            continue
        # Four single digits are a version or a public resolver.
        if len(match[0]) == len("1.2.3.4") or any(address in network for network in _NOBODYS_NETWORKS):
            continue
        if not label_at(reading, match.start()).names("impersonal"):
            yield Identifier(*match.span(), IP_ADDRESS)


def phones(reading: Reading) -> Iterator[Identifier]:
    position = 0
    while match := reading.search_near_digits(_PHONE, position):
        position = match.end()
        if len(match["number"]) < _PHONE_DIGITS.start:
            continue
        start = match.start()
        if end := _phone_end(reading, match):
            position = end
            opens_an_aside = reading.text[start] == "(" and ")" not in reading.text[start:end]
            yield Identifier(start + opens_an_aside, end, PHONE)
        elif (later := _NORTH_AMERICAN.search(match[0], 1)) and match[0][later.start() - 1] == " " != later["gap"]:
            # The run began with another number: "Room 12 415-555-0132".
            position = start + later.start()


def _phone_end(reading: Reading, match: re.Match[str]) -> int | None:
    """A run of digits may go on past the number: "+1 415 555 0132 24 hours a day"."""
    start, run = match.start(), match["number"]
    label = label_at(reading, start)
    is_international = run.lstrip("(").startswith("+")
    is_labelled = label.kind == "phone" or bool(_PHONE_FOLLOWS.match(reading.text, match.end()))
    if not is_international and not label.names("phone"):
        is_something_else = label.is_direct and label.kind != "name"
        if is_something_else or _PART_OF_A_CODE.search(reading.before(start, 2)):
            return None
    cuts = [len(run), *(cut for cut in range(len(run) - 1, _PHONE_DIGITS.start, -1) if run[cut] == " ")]
    ends = [(run[:cut], match.end() if cut == len(run) else start + cut) for cut in cuts]
    ends = [
        (number, end) for number, end in ends if _could_be_a_phone(number) and not _GOES_ON.match(reading.text, end)
    ]
    for number, end in ends:
        if (is_labelled or is_international or end == match.end() or "-" in number) and _has_a_phones_form(number):
            return end
    if not ends or _AMOUNT.fullmatch(number := ends[0][0]) or is_a_count(reading, ends[0][1]):
        return None
    # No country's plan knows the number, so the words around it must vouch for it.
    is_short_and_plain = number.isdigit() and len(number) < 9
    if number.isdigit() and reading.words_before(start)[-1:] in (["calls"], ["messages"]):
        return None
    is_vouched_for = label.names("phone") or (is_labelled and not is_short_and_plain)
    return (
        ends[0][1]
        if is_vouched_for or (is_international and len(number) > _SHORTEST_UNKNOWN and " " in number)
        else None
    )


def _could_be_a_phone(number: str) -> bool:
    digits = [character for character in number if character.isdigit()]
    return len(digits) in _PHONE_DIGITS and len(set(digits)) > 1 and not is_numeric_date(number.split()[0].strip("("))


def _has_a_phones_form(number: str) -> bool:
    import phonenumbers

    if _NORTH_AMERICAN.fullmatch(number) or _NORTH_AMERICAN.fullmatch(number.lstrip("(")):
        return True
    if "+" in number or (number.startswith("00") and not number.isdigit()):
        regions: tuple[str, ...] = ("GB",)
    elif _NATIONAL.fullmatch(number) and sum(map(str.isdigit, number)) >= 10:
        regions = _TRUNK_ZERO_REGIONS
    else:
        return False
    try:
        parsed = (phonenumbers.parse(number, region) for region in regions)
        if "+" in number:
            return phonenumbers.is_possible_number_with_reason(
                next(parsed)
            ) == phonenumbers.ValidationResult.IS_POSSIBLE and not _AMOUNT.fullmatch(number[1:])
        return any(map(phonenumbers.is_valid_number, parsed))
    except phonenumbers.NumberParseException:
        return False
