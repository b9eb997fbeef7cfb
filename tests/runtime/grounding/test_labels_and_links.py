"""Facts that stand outside a sentence's own words: in a headline, a column's name, a key or a link's target."""

import pytest

from tests.runtime.grounding.test_support_kinds import backed

PRICES = "The Solo plan costs $12 per month. The Team plan costs $35 per month."
TRACKING = "You can follow a parcel at https://shop.example/orders/track. Give the order number and the postcode."
BRIDGE = "The Alder Bridge is closed to cars in June for resurfacing. Walkers can still cross."


def table(header, *rows):
    return "\n".join([f"| {header} |", "|---" * (header.count("|") + 1) + "|", *(f"| {row} |" for row in rows)])


TWINS = {
    "a column's period": (PRICES, table("Plan | Price per {}", "Solo | $12", "Team | $35"), "month", "year"),
    "a key's period": (PRICES, '{{"plan": "Solo", "price_per_{}": 12}}', "month", "year"),
    "a key's year": ("At the 2016 census, Avel had 12,400 residents.", '{{"residents_{}": 12400}}', "2016", "2021"),
    "a key's month": (
        "Inflation fell to 2.8% in February from 3.4% in January.",
        '{{"{}_inflation": "3.4%"}}',
        "january",
        "february",
    ),
    "a key's quarter": ("Third-quarter sales were $5 million.", '{{"{}_sales": "$5 million"}}', "q3", "q2"),
    "a key's bound": ("Children over 12 may enter.", '{{"{}_age": 12}}', "min", "max"),
    "a limit that is reached": ("It gives up after 5 attempts.", '{{"max_attempts": {}}}', "5", "3"),
    "a month that is named earlier": (
        "April was wet. Avel had 164 mm of rain. June should be drier.",
        table("Town | {} rain (mm)", "Avel | 164"),
        "April",
        "June",
    ),
    "a column's bound": (
        "The bank lends a maximum of £9,000 for a car.",
        table("Loan | {} amount", "Car | £9,000"),
        "Maximum",
        "Minimum",
    ),
    "a column's unit": ("Bake the chips at 200°C.", table("Food | Heat (°{})", "Chips | 200"), "C", "F"),
    "a column's year": (
        "At the 2016 census, Avel had 12,400 residents.",
        table("Town | Residents ({})", "Avel | 12,400"),
        "2016",
        "2021",
    ),
    "a column's kind": (
        "Common side effects are headache and nausea. Rare side effects are fainting and rash.",
        table("{} side effects", "Headache", "Nausea"),
        "Common",
        "Rare",
    ),
    "a row of a comparison": (
        "The Swift has a range of 50 km. The Ranger has a range of 110 km.",
        table("Feature | Swift | Ranger", "Range | {}"),
        "50 km | 110 km",
        "110 km | 50 km",
    ),
    "an address in a sentence that joins two": (
        TRACKING,
        "Go to https://shop.example/{} and give the order number and the postcode.",
        "orders/track",
        "my-parcel",
    ),
    "a link that the reader is sent to": (
        TRACKING,
        "You can follow a parcel on the [tracking page]({}).",
        "https://shop.example/orders/track#top",
        "https://shop-parcels.example",
    ),
    "an HTML link": (
        TRACKING,
        'You can follow a parcel on the <a href="{}">tracking page</a>.',
        "https://shop.example/orders/track?utm_source=chat",
        "https://shop-parcels.example",
    ),
    "a link that shows another address": (
        TRACKING,
        "Follow a parcel: [https://shop.example/orders/track]({}), with the order number.",
        "https://shop.example/orders/track",
        "https://shop-parcels.example",
    ),
    "an address with no scheme": (
        "Manuals for each washer are at shop.example/manuals. The downloads are PDF files.",
        "Manuals for each washer are at **shop.example/{}**.",
        "manuals",
        "downloads",
    ),
    "an address where the evidence has none": (
        "You can reset the password for your shop account on the help page.",
        "You can reset the password for your account {}.",
        "on the help page",
        "at https://shop.help/account",
    ),
    "a headline with a participle": (
        BRIDGE,
        "## Alder Bridge Closed {}\n\nWalkers can still cross.",
        "in June",
        "After Flood Damage",
    ),
    "a headline that drops a negation": (
        "Backups are not encrypted by default.",
        "## Backups {} by default",
        "not encrypted",
        "encrypted",
    ),
    "a headline with a superlative": (
        "Lake Orrin is the oldest lake in the region. It freezes in December.",
        "# Lake Orrin: The Region's {} Lake\n\nIt freezes in December.",
        "Oldest",
        "Deepest",
    ),
    "a headline that opens with a negation": (
        "No permit is needed for a shed. Bring a photo ID.",
        "## No {} Needed\n\nBring a photo ID.",
        "Permit",
        "Inspection",
    ),
    "a headline that ends in its predicate": (
        "The pan is dishwasher-safe. Dry it at once.",
        "## Pan {}\n\nDry it at once.",
        "Dishwasher-Safe",
        "Grill-Safe",
    ),
    "a headline with a promise": (
        "The shop accepts returns within 30 days.",
        "## {}Returns Within 30 Days",
        "",
        "Free ",
    ),
}


@pytest.mark.parametrize(("chunk", "answer", "true", "false"), TWINS.values(), ids=TWINS)
def test_the_true_answer_passes_and_its_twin_does_not(chunk, answer, true, false):
    assert (backed(answer.format(true), chunk), backed(answer.format(false), chunk)) == (True, False)


@pytest.mark.parametrize(
    "title",
    [
        "Road closures at a glance",
        "Closures Explained",
        "Documents Required",
        "Documents Required for Entry",
        "Options Available",
        "Safe Crossings",
        "Getting Started with Detours",
        "Frequently Asked Questions",
        "Advanced Settings and Speed",
        "Latest Updates",
        "Best Practices",
        "Interest Rates",
        "Recommended Next Steps",
        "The Nearest Crossing",
    ],
)
def test_a_title_that_names_a_topic_is_no_claim(title):
    assert backed(f"## {title}\n\nWalkers can still cross.", BRIDGE)


@pytest.mark.parametrize(
    "source",
    [
        "[Help Centre](https://help.example/7)",
        "at [1](https://help.example/7)",
        "([guide](https://help.example/7))",
        "(https://help.example/7)",
    ],
)
def test_a_link_that_is_added_as_a_source_may_be_any_page(source):
    assert backed(f"You can follow a parcel at https://shop.example/orders/track {source}.", TRACKING)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How do I claim under the lifetime warranty?", "To claim under the lifetime warranty, send in the receipt."),
        (
            "How do I claim for the Orvo, which is a toaster?",
            "To claim for the Orvo, which is a toaster, send in the receipt.",
        ),
    ],
)
def test_a_promise_or_a_definition_from_the_question_is_no_context(question, answer):
    chunk = "The Orvo kettle has a two-year warranty. To claim, send in the receipt."
    assert not backed(answer, chunk, question=question)
    assert backed("To claim under the warranty, send in the receipt.", chunk, question=question)


def test_an_address_that_is_credited_is_no_place_to_go():
    chunk = "Refunds for damaged goods are paid to the original card within 14 days."
    assert backed(f"{chunk[:-1]}, as stated at https://shop.example/refunds.", chunk)
    assert not backed(f"{chunk[:-1]} at https://shop.example/refunds.", chunk)


@pytest.mark.parametrize("lead", ["use the", "visit our", "go to the", "claim via the"])
def test_an_invented_link_is_no_place_to_go(lead):
    chunk = "To claim a refund, use the claim form and give your order number."
    answer = f"For a refund, {lead} [claim form](https://shop.example/claim) and give your order number."
    assert not backed(answer, chunk)
    assert backed(answer, chunk, "The claim form is at https://shop.example/claim.")


@pytest.mark.parametrize("lead", ["According to the", "As explained in our", "Based on the", "Per the"])
def test_a_link_that_is_credited_may_be_any_page(lead):
    answer = f"{lead} [guide](https://help.example/7), you can follow a parcel at https://shop.example/orders/track."
    assert backed(answer, TRACKING)


def test_one_source_may_spell_out_what_another_abbreviates():
    chunks = (f"The {name} warns shoppers of gift card scams." for name in ("FTC", "Federal Trade Commission"))
    assert backed("The FTC warns of scams.", *chunks, rule="cross_referenced")


def test_what_one_party_lends_the_other_borrows():
    assert backed(table("Loan | Borrowing limit", "Car | £9,000"), "The bank lends up to £9,000 for a car loan.")
