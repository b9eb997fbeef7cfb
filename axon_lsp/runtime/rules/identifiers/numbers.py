"""Card, account, government and medical numbers: known by their checksum, or by their label."""

import re
from collections.abc import Iterator
from importlib import import_module

from axon_lsp.runtime.rules.identifiers.dates import is_numeric_date
from axon_lsp.runtime.rules.identifiers.labels import Identifier, is_a_count, label_at, label_kinds
from axon_lsp.runtime.rules.identifiers.reading import Reading

CARD = "a payment card number"
ACCOUNT = "an account number"
GOVERNMENT = "a government identity number"
MEDICAL = "a medical record or health plan number"
CASE = "a record or device number"
_LABELLED = {"account": ACCOUNT, "government": GOVERNMENT, "medical": MEDICAL, "case": CASE}

_CARD = re.compile(
    r"(?=\d)(?<![^\W_])(?<!\d[.-])(?:\d{12,19}|\d{4}(?P<gap>[ .-]| - |  )"
    r"(?:\d{6}(?P=gap)\d{4,5}|\d{4}(?P=gap)\d{4}(?:(?P=gap)\d{1,4}(?:(?P=gap)\d{3})?)?))(?![^\W_]|[.-]\d)"
)
_ISSUER = re.compile(r"4\d{15}(?:\d{3})?|4\d{12}|(?:5[0-8]|2[2-7]|6\d|35)\d{14}|3[47]\d{13}|3[0689]\d{12}|62\d{15,17}")
_IBAN = re.compile(r"(?<![^\W_])[A-Za-z]{2}\d\d(?:[A-Za-z0-9]{11,30}|(?:[ -][A-Za-z0-9]{1,14}+){2,8})(?![^\W_])")
_SHORTEST_IBAN = 15

# Forms that are distinctive enough to need no label, with the python-stdnum modules that check them.
_NATIONAL_FORMS = {
    r"\d{3}-\d\d-\d{4}|\d{3} \d\d \d{4}": ("us.ssn", "us.itin"),
    r"\d{3}\.\d{3}\.\d{3}-\d\d": ("br.cpf",),
    r"756\.\d{4}\.\d{4}\.\d\d": ("ch.ssn",),
    r"\d{8}-?[A-Z]": ("es.dni",),
    r"[XYZ]-?\d{7}-?[A-Z]": ("es.nie",),
    r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]": ("it.codicefiscale",),
    r"[A-Z]{3}P[A-Z]\d{4}[A-Z]": ("in_.pan",),
    r"[12] \d\d \d\d \d\d \d{3} \d{3} \d\d": ("fr.nir",),
    # The British National Insurance number has no check digit.
    r"[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]": (),
}
_NATIONAL = re.compile(
    rf"(?=[\dA-Z])(?<![^\W_])(?<!\w-)(?<!\d )(?:{'|'.join(f'({form})' for form in _NATIONAL_FORMS)})(?![^\W_]|-\w)"
)

_CODE = re.compile(
    r"(?<![^\W_])(?<![$€£])(?=[A-Za-z-]{0,12}+\d)[A-Za-z0-9]++"
    r"(?:[-./][A-Za-z0-9]++|(?<=\d) \d{2,}+(?![^\W_]|[-/])|(?<=\d{4} \d{5}) \d\b)*+"
)
_LETTERS = re.compile(r"([A-Za-z]{3,})-?(?=\d)")
_MASKED_OR_AMOUNT = re.compile(r"(?i:x{3}|xx-)|^\d+\.\d\d$|^(?:19|20)\d\d-(?:19|20)\d\d$")
_MASK_BEFORE = re.compile(r"(?:(?<![\w:*])\*{3,}|\d\*{2,}|\*\*-|[•●…]|[xX]{3}|\.\.\.)[ -]?\Z")
_MASK_OR_UNIT_AFTER = re.compile(
    r"[ -]?(?:\*{3}|[•●…]|[xX]{3})|,\d{3}\b| ?(?:%|USD|EUR|GBP|dollars|euros|points|times)"
)
_FEWEST_DIGITS = {"account": 5, "government": 5, "medical": 4, "case": 4}
_LONGEST_CODE = 34


def cards(reading: Reading) -> Iterator[Identifier]:
    for match in reading.find_near_digits(_CARD):
        from stdnum import luhn

        label = label_at(reading, match.start())
        if label.is_direct and label.kind in ("impersonal", "government", "medical", "case"):
            continue
        # A last group of three may be the security code.
        with_code = re.fullmatch(r"(.{19}) \d{3}", match[0])
        for number in (with_code[1], match[0]) if with_code else (match[0],):
            digits = re.sub(r"\D", "", number)
            if len(set(digits)) > 1 and luhn.is_valid(digits) and (label.kind == "card" or _ISSUER.fullmatch(digits)):
                yield Identifier(match.start(), match.start() + len(number), CARD)
                break


def ibans(reading: Reading) -> Iterator[Identifier]:
    position = 0
    while match := reading.search_near_digits(_IBAN, position):
        from stdnum import iban

        # Short words that follow look like further groups.
        number = match[0]
        while len(number) >= _SHORTEST_IBAN and not iban.is_valid(number, check_country=False):
            number = number.rpartition(" ")[0]
        position = match.start() + max(len(number), 1)
        if len(number) >= _SHORTEST_IBAN:
            yield Identifier(match.start(), position, ACCOUNT)


def national_numbers(reading: Reading) -> Iterator[Identifier]:
    for match in reading.find_near_digits(_NATIONAL):
        checks = next(checks for checks, value in zip(_NATIONAL_FORMS.values(), match.groups(), strict=True) if value)
        number = match[0].replace(" ", "")
        if checks and not any(import_module(f"stdnum.{check}").is_valid(number) for check in checks):
            continue
        if not label_at(reading, match.start()).names("impersonal", "phone", "medical", "case", "account"):
            yield Identifier(*match.span(), GOVERNMENT)


def labelled_numbers(reading: Reading) -> Iterator[Identifier]:
    for match in reading.find_near_digits(_CODE):
        code = match[0]
        digits = [character for character in code if character.isdigit()]
        if len(digits) < min(_FEWEST_DIGITS.values()) or len(code) > _LONGEST_CODE or is_numeric_date(code):
            continue
        label = label_at(reading, match.start())
        prefix = _LETTERS.match(code)
        own_kind = label_kinds().get(prefix[1].lower(), "") if prefix else ""
        kind = own_kind if own_kind in _LABELLED else label.kind if label.is_direct else ""
        if kind not in _LABELLED or len(digits) < _FEWEST_DIGITS[kind] or set(digits) == {"0"}:
            continue
        is_masked = _MASK_BEFORE.search(reading.before(match.start(), 8)) or _MASKED_OR_AMOUNT.search(code)
        is_year = len(code) == 4 and code.startswith(("19", "20"))
        is_a_quantity = _MASK_OR_UNIT_AFTER.match(reading.text, match.end()) or is_a_count(reading, match.end())
        if not (is_masked or is_year or is_a_quantity):
            yield Identifier(*match.span(), _LABELLED[kind])
