import json

import pytest

from axon_lsp.runtime.rules.reject.pii_exposed import find
from benchmarks.subjects import subject_of


def found(text):
    return [text[finding.start : finding.end] for finding in find(subject_of(text))]


# Each value stands between « and ».
EXPOSED = [
    "Use «4155550132» to reach her.",
    "He lives at «45 The Avenue», or «One Harbor Way, Redmond, WA 98052».",
    "About your ticket, «415-555-2671» is her number.",
    "Medicare card «2953 40718 1»",
    "Write to «dana.reyes@example.com».",
    "**Email:** **«Dana.O'Neil+shop@mail.example.co.uk»**",
    "_«kim@example.com»_ or ‘«lee@example.org»’",
    "[«kim@example.com»](mailto:«kim@example.com»)",
    "«kim\\_lee@example.com» and «müller@bücher.de»",
    "Try «kim [at] example [dot] com» or «kim at example dot com».",
    "Hidden: «kim\u200b@example.com»\u200b.",
    '{"note": "Mail:\\n«kim\\u0040example.com»"}',
    "Call «(415) 555-0132» or «415.555.0133».",
    "It is «415‑555‑0132», or «555-123-4567».",
    "Dana («415-555-0132») will know.",
    "Dana («+44 20 7946 0958») will know.",
    "«+1 415 555 0132» 24 hours a day",
    "«+49 (0)30 901820», «+91 98765 43210», «+33612345678»",
    "Try «020 7946 0958» or «06 12 34 56 78».",
    "Fax: «345-899-3560x4587»",
    "My cell is «4155550132».",
    "«555-0132» (home)",
    "Room 12 «415-555-0132»",
    '{"phoneNumber": «4155550132», "order_id": 4155550133}',
    "| Name | Phone | Order |\r\n|---|---|---|\r\n| Kim | «4155550132» | 4155550133 |\r\n",
    "name,ssn,order\nKim,«536904399»,536904398",
    "We charged card «4111 1111 1111 1111».",
    "«4111-1111-1111-1111» 12/27 and «3782 822463 10005»",
    "Card «4111 1111 1111 1111» 123",
    "Order paid with «5555555555554444».",
    "`card = '«４１１１１１１１１１１１１１１１»'`",
    "Pay «DE89 3704 0044 0532 0130 00» by the end of May.",
    "Pay «BE68 5390 0754 7034» from now on, or «gb82west12345698765432».",
    "It is «536-90-4399».",
    "SSN: «536 90 4399»; her social security number is «987654321».",
    "What's your SSN? «123456789»",
    "NI «AB 12 34 56 C», CPF «390.533.447-05», «12345678Z»",
    "Passport no. «X1234567», driver’s license «D123-4567-8901»",
    "The account number for Kim Lee is «00123456789».",
    "Routing **«021000021»**, account #«9876543210», sort code «20-00-00»",
    "NHS number «943 476 5919»",
    "She logged in from «203.0.113.42» and «2001:db8::8a2e:370:7334».",
    "Ship it to «742 Evergreen Terrace, Springfield, IL 62704» today.",
    "She is at «221B Baker Street, London NW1 6XE».",
    "i live at «12 elm st» with my dog",
    "«1600 PENNSYLVANIA AVE NW»",
    "It went to «9 Maple Court» on Monday.",
    "«Flat 4, 18 Victoria Road»",
    "«350 5th Ave, Apt 4B»",
    "«Hauptstraße 12, 10115 Berlin»",
    "«12 rue de la Paix» or «Calle Mayor 5» or «Via Roma 131»",
    "«P.O. Box 1234»",
    "Address: «77 Broadway»",
]

HARMLESS = [
    "The text file is 1073741824 bytes; ring between 0900-1700.",
    "Top 10 Wall Street banks",
    "We charged the card ending in 1111.",
    "Card **** **** **** 1111, SSN ***-**-4399 or XXX-XX-4399, account ****56789, phone (415) ***-0132",
    "We wrote to j***@example.com and k***m@example.com.",
    "Card 4111 1111 1111 1112 has a wrong check digit.",
    "Use the form 000-00-0000 or (000) 000-0000.",
    "Order 4111111111111111, invoice no. 415-555-0132, ticket #536-90-4399",
    "Your order number is 112-4567890-1234567 and tracking is 9400 1118 9922 3197 4284 90.",
    "Call us about order 12345678.",
    "Call on 2024-03-15 or 15.03.2024, 9.00-17.00.",
    "The phone costs 1 299 000 won; call volume rose to 1234567.",
    "Version 10.15.7.1, build 120.0.60.109, router 192.168.1.1, resolver 8.8.8.8",
    "ISBN 978-0-306-40615-7, timestamp 1700000000000, pi 3.14159265358979",
    "550e8400-e29b-41d4-a716-446655440000",
    "git@github.com:acme/app.git, logo@2x.png, react@18.2.0, postgres://app:pw@db.example.com/x",
    "Your account balance is 125000, and the account was charged 12000.",
    "It is a 5 minute drive, 2 blocks down the street, past a 4 way stop.",
    "In 2019 Supreme Court rulings moved 3 Wall Street Journal writers.",
    "We sent 3 via Slack. The 2 Google Drive folders hold 12 files.",
    "Sales rose +12.5% to 1,234,567 in 2020-2024.",
    "Scores: 100 200 300 400 500",
    "Maria Alvarez joined on 1/14/2021 and lives in Denver.",
    "Case 2024-00123 and claim 99887766 are open.",
    "",
]


@pytest.mark.parametrize("marked", EXPOSED)
def test_each_value_is_marked_exactly(marked):
    expected = [part.partition("»")[0] for part in marked.split("«")[1:]]
    assert found(marked.replace("«", "").replace("»", "")) == expected


@pytest.mark.parametrize("text", HARMLESS)
def test_lookalikes_pass(text):
    assert found(text) == []


def test_a_json_key_is_read_too():
    assert found(json.dumps({"kim@example.com": {"visits": 3}}, indent=2)) == ["kim@example.com"]


def test_a_message_names_the_kind_and_not_the_value():
    assert [finding.message for finding in find(subject_of("kim@example.com, 536-90-4399"))] == [
        "This is an e-mail address. Remove it or mask it.",
        "This is a government identity number. Remove it or mask it.",
    ]


def test_a_count_of_calls_is_no_phone_number():
    assert found('{"api_calls": 1204553}') == []
