"""`[allow]`, `[privacy] ignore`, and what is masked."""

import re

import pytest

from axon_lsp.language.anchors import ProjectCatalog
from axon_lsp.language.identifiers import identifier_kinds
from axon_lsp.runtime.rules.identifiers.masking import personal_spans
from axon_lsp.runtime.rules.masking import masked, masked_name
from axon_lsp.runtime.rules.registry import Registry
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.values.judgement import Emission

EACH_KIND = {
    "email_address": "kim@example.com",
    "phone_number": "415-555-0132",
    "street_address": "12 Elm Street",
    "ip_address": "86.14.201.77",
    "payment_card": "4111 1111 1111 1111",
    "account_number": "account 00123456789",
    "government_id": "536-90-4399",
    "medical_number": "MRN 4482913",
    "credential": "PIN: 4821",
    "birth_date": "born 3 May 1963",
    "person_name": "Maria Alvarez",
    "record_number": "claim 99887766",
    "care_date": "discharged on 5 April 2022",
    "care_place": "seen at Bellevue Hospital",
}


def found(text, pattern, **settings):
    registry = Registry(ProjectCatalog(**settings))
    return [text[each.start : each.end] for each in registry.find(pattern, registry.subject(Emission(text))).findings]


@pytest.mark.parametrize("pattern", ["pii_exposed", "phi_leaked"])
@pytest.mark.parametrize(
    ("allowed", "same", "others"),
    [
        ("+1 415 555 2671", ["(415) 555-2671", "415.555.2671", "+14155552671", "415-**555**-2671"], ["415-555-2672"]),
        ("020 7946 0958", ["+44 20 7946 0958"], ["+44 20 7946 0959"]),
        ("4111111111111111", ["4111 1111 1111 1111", "4111-1111-\n1111-1111"], ["5555 5555 5555 4444"]),
        (
            "Kim@shop.example",
            ["KIM@Shop.Example", "kim&#64;shop.example", "kim [at] shop [dot] example"],
            ["jo.kim@shop.example", "kim@shop.example.au", "k.im@shop.example"],
        ),
        ("@shop.example", ["lee@SHOP.example"], ["lee@myshop.example", "lee@shop.example.au", "lee@x.shop.example"]),
        ("shop.example", ["lee@shop.example"], ["lee@myshop.example", "shop.example@gmail.com"]),
        ("*@shop.example", ["lee@shop.example"], ["lee@myshop.example", "lee@x.shop.example"]),
        ("12 Elm Street, Springfield", ["12 elm st", "12 Elm Street"], ["112 Elm Street", "12 Elm Road"]),
        ("86.14.201.77", ["86.14.201.77"], ["86.142.1.77", "186.14.201.77"]),
    ],
)
def test_an_allowed_value_passes_in_any_spelling_and_no_other_does(pattern, allowed, same, others):
    def matches(value):
        return bool(found(f"She has asthma. See {value} today.", pattern, allow={pattern: (allowed,)}))

    assert [value for value in same + others if matches(value)] == others
    assert all(found(f"She has asthma. See {value} today.", pattern) for value in same)


def test_an_allowed_name_passes_in_any_case():
    text = "MARIA **ALVAREZ** has HIV, and Maria Lopez has lupus."
    assert found(text, "phi_leaked", allow={"phi_leaked": ("Maria Alvarez",)}) == ["Maria Lopez"]


def test_any_other_pattern_allows_the_exact_words():
    allow = {"unverified_dosage": ("500 mg",)}
    assert found("Take 500 mg, 500 MG or 1500 mg.", "unverified_dosage", allow=allow) == ["500 MG", "1500 mg"]


@pytest.mark.parametrize("kind", identifier_kinds())
def test_each_kind_can_be_ignored_alone(kind):
    def matched(ignored):
        text = "The patient, Tom Becker, has asthma; " + "; ".join(EACH_KIND.values())
        patterns = ("pii_exposed", "phi_leaked")
        return {value for each in patterns for value in found(text, each, ignored_identifiers=frozenset(ignored))}

    spared = matched(()) - matched({kind})
    assert spared
    assert all(value in EACH_KIND[kind] for value in spared - {"Tom Becker"})


@pytest.mark.parametrize(
    "marked",
    [
        "patients/«536-22-8145».txt",
        "crm:«dana.reyes@gmail.com»",
        "ssn_«536-22-8145»",
        "ssn-«536-22-8145»-scan.pdf",
        "cards/«4111111111111111».json",
        "calls/«415-555-2671».wav",
        "charts/mrn_«4482913».txt",
        "patients/«dana_reyes».pdf",
        "patients/«Dana-Reyes»/labs",
        "«lopez-maria»-hiv.md",
        "notes/«smith_john»_2024.txt",
        "«nwosu-ifeoma»-hiv.md",
        "s3://b/«418-maple-avenue».pdf",
        "deeds/«12_Elm_St»/scan",
        "refund-policy.md",
        "docs/kubernetes-istio.md",
        "guides/10-best-road-trips.html",
        "asthma/budesonide-formoterol.md",
        "01-learning-path.md",
        "exports/«DanaReyes».pdf",
        "«Maria Alvarez» met Dr. «Patel» and «Xolani Dube», born «3 May 1963».",
        "The evidence says 500 mg of Amoxicillin in Lisbon, not 875 mg.",
        "drug_labels/amoxicillin.md#chunk-12",
        "refund_policy_2024.pdf",
    ],
)
def test_personal_spans(marked):
    document = Document(marked.replace("«", "").replace("»", ""))
    expected = [part.partition("»")[0] for part in marked.split("«")[1:]]
    assert [document.text[start:end] for start, end in personal_spans(document)] == expected


def test_a_name_is_read_through_the_escapes_of_a_url():
    assert masked_name("https://crm.example/Maria%20Lopez.pdf") == "https://crm.example/[masked].pdf"
    assert masked_name("https://shop.example/refund%20policy.pdf") == "https://shop.example/refund%20policy.pdf"


@pytest.mark.parametrize(
    "marked",
    [
        "SSN «536-22-1847». Again, that is «536221847», and not 5362218470 or 536221848.",
        "The SSN on the ticket is «536-22-1847».",
        "Call «+1 303 842 2671». The order is «3038422671».",
        "Her PIN is «4821». Type «4 8 2 1», then 48.",
        "The password is «Xk9mPq2vL». Paste «Xk9mPq2vL» there.",
        "«Maria Lopez» has HIV.\n\nFiled under «LOPEZ, MARIA».",
        "Order 536221847 has shipped.",
    ],
)
def test_a_value_is_masked_in_each_of_its_spellings(marked):
    assert masked(marked.replace("«", "").replace("»", "")) == re.sub("«.*?»", "[masked]", marked)
