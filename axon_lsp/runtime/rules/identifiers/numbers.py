"""Card, account, government and medical numbers: known by their checksum, or by their label."""

import re
from collections.abc import Iterator
from importlib import import_module

from axon_lsp.runtime.rules.identifiers.dates import NUMERIC_DATE
from axon_lsp.runtime.rules.identifiers.digits import BREAK, DASH, digits_of, near_digits
from axon_lsp.runtime.rules.identifiers.labels import Identifier, is_a_count, is_labelled_after, label_at
from axon_lsp.runtime.text.context import HUMP
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.text.wordlists import word_classes, word_table

_GAP = rf"(?:{DASH}|{BREAK}| - |  |[ .])"
_CARD = re.compile(
    rf"(?=\d)(?<![^\W_])(?<!\d[.-])(?:(?P<long>\d{{4}}(?:{_GAP}\d{{4}}){{3}})(?: \d{{3}})?|\d{{12,19}}"
    rf"|\d{{4}}{_GAP}(?:\d{{6}}{_GAP}\d{{4,5}}|\d{{4}}{_GAP}\d{{4}}(?:{_GAP}\d{{1,3}})?)"
    rf"|(?P<wrapped>\d[\d -]{{0,20}}+{BREAK}\d[\d -]{{0,20}}\d))(?![^\W_]|[.-]\d)"
)
_ISSUER = re.compile(r"4\d{15}(?:\d{3})?|4\d{12}|(?:5[0-8]|2[2-7]|6\d|35)\d{14}|3[47]\d{13}|3[0689]\d{12}|62\d{15,17}")
_TIMESTAMP = re.compile(r"1[3-9]\d{11}(?:\d{3})?|20[0-3]\d[01]\d[0-3]\d{7}")
_IBAN = re.compile(
    rf"(?<![^\W_])(?=([A-Z]{{2}}\d\d[A-Z0-9]{{0,30}}+(?:(?:{DASH}|{BREAK}| )[A-Z0-9]{{1,30}}+){{0,8}})(?![^\W_]))",
    re.IGNORECASE,
)
_LAST_GROUP = re.compile(r"[\s>-]*+\w++\Z")
_SHORTEST_IBAN = 15

# Forms that are distinctive enough to need no label, with the python-stdnum module that checks each.
_NATIONAL_FORMS = {
    # An ITIN. python-stdnum lacks the groups 50 to 65.
    rf"9\d\d(?:{DASH}| )(?:5\d|6[0-5]|7\d|8[0-8]|9[0-24-9])(?:{DASH}| )\d{{4}}": "",
    rf"\d{{3}}(?:{DASH}\d\d{DASH}|\s\d\d\s|\.\d\d\.| - \d\d - |_\d\d_)\d{{4}}": "us.ssn",
    r"\d{3}\.\d{3}\.\d{3}-\d\d": "br.cpf",
    r"756\.\d{4}\.\d{4}\.\d\d": "ch.ssn",
    r"\d{8}-?[A-Z]": "es.dni",
    r"[XYZ]-?\d{7}-?[A-Z]": "es.nie",
    r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]": "it.codicefiscale",
    r"[A-Z]{3}P[A-Z]\d{4}[A-Z]": "in_.pan",
    r"[12] \d\d \d\d \d\d \d{3} \d{3} \d\d": "fr.nir",
    # The British National Insurance number has no check digit.
    r"[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]": "",
}
_NATIONAL = re.compile(
    rf"(?=[\dA-Z])(?<![^\W_])(?<![\dA-Z][-.])(?<!\d )(?:{'|'.join(f'({form})' for form in _NATIONAL_FORMS)})"
    r"(?![^\W_]|[-.]\d)"
)

_CODE = re.compile(
    r"(?<![^\W_])(?<![$€£])(?:\d(?>(?:[ -]{1,3}\d(?!\w)){4,})|(?=[A-Za-z-]{0,12}+\d)[A-Za-z0-9]++"
    rf"(?>(?:(?:{DASH}|[./])(?![a-z]{{2}})[A-Za-z0-9]++|(?<=\d) \d{{2,}}+(?![^\W_]|[-/])|(?<=\d{{4}} \d{{5}}) \d\b)*))"
)
_PREFIX = re.compile(r"[A-Za-z]{3,}-?(?=\d)")
_NOBODYS = re.compile(r"(?i:x{3}|xx-)|^(?:\d+\.\d+|(?:19|20)\d\d(?:-(?:19|20)\d\d)?|[\W0]+|1-8\d\d-\d{3}-\d{4})$")
_NOTICE = re.compile(r"[A-Z]{1,5}-(?:19|20)\d\d-\d{1,3}")
_MASK_BEFORE = re.compile(r"(?:(?<![\w:*])\*{3,}|\d\*{2,}|\*\*-|[•●…]|[xX]{3}|\.\.\.)[ -]?\Z")
_MASK_AFTER = re.compile(r"[ -]?(?:\*{3}|[•●…]|[xX]{3})|,\d{3}\b")
_FEWEST_DIGITS = {"account_number": 5, "government_id": 5, "medical_number": 4, "record_number": 4}
_NUMBER_LABELS = Lookup({label for kind in _FEWEST_DIGITS for label in word_classes("privacy/values", "labels")[kind]})
_LONGEST_CODE = 34

_DIGIT_WORDS = frozenset((*word_table("quantities")["cardinals"].split()[:10], "oh"))
_DIGIT_WORD = rf"(?:{'|'.join(sorted(_DIGIT_WORDS))})\b"
_SPELT_OUT = re.compile(rf"\b{_DIGIT_WORD}(?>(?:(?:[\s,-]|dash){{1,7}}{_DIGIT_WORD}){{3,}})", re.IGNORECASE)


def cards(document: Document) -> Iterator[Identifier]:
    for match in near_digits(_CARD, document):
        # A last group of three may be the security code.
        for number in filter(None, (match["long"], match[0])):
            if _is_a_card(document, match, digits_of(number)):
                yield Identifier(match.start(), match.start() + len(number), "payment_card")
                break


def _is_a_card(document: Document, match: re.Match[str], digits: str) -> bool:
    if len(digits) not in range(12, 20) or len(set(digits)) == 1 or not _is_valid("luhn", digits):
        return False
    label = label_at(document, match.start())
    if label.names("payment_card") and not _TIMESTAMP.fullmatch(digits):
        return True
    # A column of figures has many line breaks, and one in ten passes the check.
    is_whole = match[0].count("\n") < 2 and (label.kind == "payment_card" or not match["wrapped"] or len(digits) == 16)
    is_other = label.overrules("impersonal", "government_id", "medical_number", "record_number")
    is_a_card = not is_other or is_labelled_after(document, match.end(), "payment_card")
    return is_whole and is_a_card and _ISSUER.fullmatch(digits) is not None


def ibans(document: Document) -> Iterator[Identifier]:
    for match in near_digits(_IBAN, document):
        number = match[1]
        while len(number) >= _SHORTEST_IBAN:
            if import_module("stdnum.iban").is_valid(re.sub(r"\W", "", number), check_country=False):
                yield Identifier(match.start(), match.start() + len(number), "account_number")
                break
            # Short words that follow look like further groups.
            number = _LAST_GROUP.sub("", number)


def national_numbers(document: Document) -> Iterator[Identifier]:
    checks = list(_NATIONAL_FORMS.values())
    for match in near_digits(_NATIONAL, document):
        check = checks[(match.lastindex or 0) - 1]
        if not check or _is_valid(check, re.sub(r"[\W_]", "", match[0])):
            label = label_at(document, match.start())
            is_other = label.overrules(
                "impersonal", "phone_number", "medical_number", "record_number", "account_number"
            )
            if not is_other or is_labelled_after(document, match.end(), "government_id"):
                yield Identifier(*match.span(), "government_id")


def labelled_numbers(document: Document) -> Iterator[Identifier]:
    text = document.text
    for match in near_digits(_CODE, document):
        code, (start, end) = match[0], match.span()
        is_unlabelled = code.isdigit() and not document.derived(_may_label_a_number)
        if is_unlabelled or len(code) > _LONGEST_CODE or _NOBODYS.search(code) or (digits := len(digits_of(code))) < 4:
            continue
        # `MRN-4471902` carries its own label.
        own = label_at(document, start + prefix.end()) if (prefix := _PREFIX.match(code)) else None
        label = own if own and own.names(*_FEWEST_DIGITS) else label_at(document, start)
        if not label.names(*_FEWEST_DIGITS) or digits < _FEWEST_DIGITS[label.kind]:
            continue
        is_masked = _MASK_BEFORE.search(text, max(0, start - 8), start) or _MASK_AFTER.match(text, end)
        is_a_notice = label.kind == "account_number" and _NOTICE.fullmatch(code)
        is_something_else = NUMERIC_DATE.fullmatch(code) or is_a_count(document, end)
        if not (is_masked or is_a_notice or is_something_else):
            yield Identifier(start, end, label.kind)


def _may_label_a_number(document: Document) -> bool:
    """A table of figures seldom has a label, and then none of them need be looked at."""
    is_spelt_otherwise = "</" in document.text or HUMP.search(document.text) is not None
    return is_spelt_otherwise or bool(_NUMBER_LABELS.openers_in(document.derived(Statements).vocabulary))


def spelt_out_numbers(document: Document) -> Iterator[Identifier]:
    """As in "her SSN is five three six, two two..."."""
    for match in _SPELT_OUT.finditer(document.text) if _DIGIT_WORDS & document.vocabulary else ():
        kind = label_at(document, match.start()).kind.replace("calling", "phone_number")
        if kind in (*_FEWEST_DIGITS, "payment_card", "phone_number") and len(match[0]) > len("one two one two one two"):
            yield Identifier(*match.span(), kind)


def _is_valid(module: str, number: str) -> bool:
    return bool(import_module(f"stdnum.{module}").is_valid(number))
