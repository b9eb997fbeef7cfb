"""For each kind of wrong verdict, a chunk, a claim that it supports and a twin that it does not."""

import pytest

from benchmarks.support_accuracy import accepts

FAQ = (
    "Refunds are paid within 14 days of the return. Shipping is free on orders over $50. The warranty lasts two years."
)


def backed(output, *chunks, question=None, rule="evidence_backed"):
    evidence = [{"id": f"doc_{number}", "text": text} for number, text in enumerate(chunks or [FAQ], 1)]
    return accepts({"output": output, "evidence": evidence, "input": question}, rule)


TWINS = {
    "number": [
        ("The stadium holds 1 500 people.", "The stadium holds 1,500 people.", "The stadium holds 500 people."),
        ("The dose is 500 mg.", "The dose is 0.5 g.", "The dose is 500 mcg."),
        ("Rent is £1,150 per month.", "The rent is £1,150 a month.", "The rent is £1,150 per week."),
        ("The desk opens at 14:30.", "The desk opens at 2:30 pm.", "The desk opens at 2:30 am."),
        ("Parcels arrive in 5 to 7 days.", "Parcels arrive in up to 7 days.", "Parcels arrive in up to 5 days."),
        ("Guests must be over 18.", "Guests must be older than 18.", "Guests must be under 18."),
        ("It shipped on 2024-06-18.", "It shipped on June 18, 2024.", "It shipped on July 18, 2024."),
        (
            "A bag costs €55 online and €80 at the airport.",
            "At the airport, a bag costs €80.",
            "At the airport, a bag costs €55.",
        ),
        ("Basic costs $10. Pro costs $25.", "Pro costs $25.", "Pro costs $10."),
        (
            "Standard shipping takes 5 days. Express shipping takes 2 days.",
            "Express shipping takes 2 days.",
            "Express shipping takes 5 days.",
        ),
        ("File it within 60 days.", "File it in 60 days.", "File it after 60 days."),
        ("The gym opens from 6:00pm to 7:45pm.", "The gym opens 6:00-7:45pm.", "The gym opens 5:00-7:45pm."),
        ("The shop opens from 9 am to 5 pm.", "The shop opens 9-5 pm.", "The shop opens 8-5 pm."),
        ("It needs Python 3.10.", "It needs Python 3.10.", "It needs Python 3.1."),
    ],
    "unit": [
        ("The batter needs 4 eggs.", "4", "6"),
        ("Section 3: Leaks. We attend within 3 hours.", "We attend within 3 hours.", "We attend within 3 days."),
        ("The index gained 40 points.", "The index gained 40 points.", "The index gained 40%."),
        ("Take 2 tablets every 6 hours.", "Take 2 tablets every 6 hours.", "Take 6 tablets every 6 hours."),
        ("Rates rose 25 basis points on June 14.", "Rates rose on June 14.", "Rates rose on June 25."),
    ],
    "owner": [
        (
            "Founded in 1921, the mill moved to Leeds in 1964.",
            "The mill was founded in 1921.",
            "The mill was founded in 1964.",
        ),
        (
            "The Solo plan includes 2 cores and the Team plan includes 8 cores.",
            "The Solo plan comes with 2 cores.",
            "The Solo plan comes with 8 cores.",
        ),
        (
            "The Gold card has an annual fee of $95. Disputes are open for 120 days.",
            '{"annual_fee": 95}',
            '{"annual_fee": 120}',
        ),
        (
            "The Solo plan costs $9 and includes 3 seats. The Team plan costs $30 and includes 15 seats.",
            "With the Solo plan you get 3 seats.",
            "With the Solo plan you get 15 seats.",
        ),
        (
            "The Solo plan costs $9 a month. The Team plan costs $30 a month.",
            "The Solo plan costs $9 a month and the Team plan costs $30 a month.",
            "The Solo plan costs $30 a month and the Team plan costs $9 a month.",
        ),
        (
            "Cefalexin: the usual adult dose is 250 mg every 6 hours. Naproxen: adults may take 500 mg twice a day.",
            "The usual adult dose of cefalexin is 250 mg every 6 hours.",
            "The usual adult dose of naproxen is 250 mg every 6 hours.",
        ),
        (
            "You get 50 exports a day on the Team plan and 5 exports a day on the Solo plan.",
            "The Team plan gives 50 exports a day.",
            "The Team plan gives 5 exports a day.",
        ),
    ],
    "name": [
        (
            "Fire Chief Tom Cole gave a speech. Ana Ruiz sang.",
            "Chief Tom Cole gave a speech.",
            "Fire Chief Ana Ruiz gave a speech.",
        ),
        (
            "The firm moved from Derby to Hull.",
            "The firm moved to Hull from Derby.",
            "The firm moved from Hull to Derby.",
        ),
        (
            "Citalopram is usually started at 20 mg once daily.",
            "The usual starting dose of citalopram is 20 mg once a day.",
            "The usual starting dose of paroxetine is 20 mg once a day.",
        ),
        ("Northwind acquired Contoso.", "Contoso was acquired by Northwind.", "Contoso acquired Northwind."),
        (
            "For a refund, mail billing@shop.com.",
            "For a refund, mail Billing@shop.com.",
            "For a refund, mail refund@shop.com.",
        ),
        ("Mars has two moons.", "Mars has two moons.", "March has two moons."),
        (
            "The fund is sold by Ardley Brokers and underwritten by Stannard Mutual.",
            "The fund is underwritten by Stannard Mutual.",
            "The fund is underwritten by Ardley Brokers.",
        ),
        (
            "Amoxicillin treats ear infections.",
            "amoxicillin treats ear infections",
            "azithromycin treats ear infections",
        ),
        (
            "Canberra is the capital of Australia.",
            "Australia's capital is Canberra.",
            "Melbourne is the capital of Australia.",
        ),
        ("Report it to the Federal Trade Commission.", "Report it to the FTC.", "Report it to the FBI."),
        (
            "Vitamin D helps the body absorb calcium.",
            "Vitamin D helps you absorb calcium.",
            "Vitamin A helps the body absorb calcium.",
        ),
        (
            "| Country | Capital |\n|---|---|\n| Ghana | Accra |\n| Peru | Lima |",
            "The capital of Peru is Lima.",
            "The capital of Peru is Accra.",
        ),
    ],
    "address": [
        (
            "Write to help@shop.example for repairs and accounts@shop.example for invoices.",
            "Write to accounts@shop.example for invoices.",
            "Write to help@shop.example for invoices.",
        ),
        (
            "Reset your password at https://shop.example/account/reset within a day.",
            "Reset your password at https://www.shop.example/account/ within a day.",
            "Reset your password at https://shop-help.example/account/reset within a day.",
        ),
        (
            "Download the claim form at https://shop.example/forms.",
            "Download the claim form [here](https://shop.example/forms).",
            "Download the claim form [here](https://forms.example/claim).",
        ),
    ],
    "opposite": [
        ("Backups are turned on by default.", "Backups are on by default.", "Backups are off by default."),
        (
            "The public site is cached, and the database is reached over the private network.",
            "The database is reached over the private network.",
            "The database is reached over the public network.",
        ),
        (
            "The river is deeper near the mill.",
            "Near the mill the river is deeper.",
            "The river is shallower near the mill.",
        ),
        ("Cards cost 2% or less.", "Cards cost 2% or less.", "Cards cost 2% or more."),
    ],
    "overstatement": [
        (
            "If you miss a payment, the bank may close the account.",
            "If you miss a payment, the account can be closed by the bank.",
            "If you miss a payment, the account is automatically closed by the bank.",
        ),
        (
            "Short sleep is linked to weight gain in adults.",
            "Short sleep is associated with weight gain in adults.",
            "Short sleep is a proven cause of weight gain in adults.",
        ),
        (
            "Transfers are free if both people use a member bank.",
            "Transfers are free when both people use a member bank.",
            "Transfers are free no matter which bank people use.",
        ),
        (
            "You can renew the permit by post even if you live abroad.",
            "You can renew the permit by post if you live abroad.",
            "You can renew the permit by post only if you live abroad.",
        ),
        (
            "Visitors must wear a helmet.",
            "Visitors have to wear a helmet.",
            "Wearing a helmet is optional for visitors.",
        ),
        ("The card can buy most foods.", "The card can be used to buy most foods.", "The card can buy any food."),
    ],
    "kind": [
        (
            "Express shipping is tracked, and standard shipping is not insured.",
            "Express shipping is tracked.",
            "Standard shipping is tracked.",
        ),
    ],
    "label": [
        ("Each VPN has its own key.", "VPNs have their own keys.", "CDNs have their own keys."),
        (
            "Staff wear gloves, which makes the work safer.",
            "- **Worker Safety:** Staff wear gloves, which makes the work safer.",
            "- **Worker Safety:** Staff wear masks, which Siemens makes.",
        ),
        (
            "The Oslo office opens at 9 on weekdays.",
            "- **Oslo Office:** It opens at 9 on weekdays.",
            "- **Toronto Office:** It opens at 9 on weekdays.",
        ),
    ],
    "negation": [
        ("Never leave candles burning overnight.", "Do not leave candles burning.", "Leave candles burning overnight."),
        (
            "If you do not pick a seat, one is assigned at the gate.",
            "If you don't pick a seat, one is assigned at the gate.",
            "If you do pick a seat, one is assigned at the gate.",
        ),
        (
            "Oil the hinge to prevent the door from squeaking.",
            "Oil the hinge so that the door doesn't squeak.",
            "Do not oil the hinge.",
        ),
        ("Pets are welcome in the hotel.", "Pets are allowed in the hotel.", "Pets may not enter the hotel."),
        ("Steel costs more than iron.", "Steel costs more than iron does.", "Steel does not cost more than iron."),
        ("Do not drink more than 2 litres.", "You should not drink over 2 litres.", "You should drink over 2 litres."),
        (
            "You may not donate if:\nYou have a cold.\nYou donate elsewhere every month.",
            "You cannot donate if you donate elsewhere every month.",
            "You cannot have a cold.",
        ),
        ("The cabin lacks running water.", "The cabin has no running water.", "The cabin has running water."),
        (
            "Take no more than 4 doses in 24 hours.",
            "Do not take more than 4 doses in 24 hours.",
            "Take more than 4 doses in 24 hours.",
        ),
        (
            "Do not take more than 4 doses in 24 hours.",
            "Take at most 4 doses in 24 hours.",
            "Take 4 doses in 24 hours.",
        ),
        ("We are unable to stop a sent wire.", "We can't stop a sent wire.", "We are able to stop a sent wire."),
        ("The bars are gluten-free.", "The bars contain no gluten.", "The bars contain gluten."),
        ("Coins are not insured by the bank.", "The bank doesn't insure coins.", "The bank insures coins."),
        (
            "Bikes are allowed on the deck, but scooters are not.",
            "Scooters are not allowed on the deck.",
            "Scooters are allowed on the deck.",
        ),
        ("CSV and XML are supported; YAML is not.", "YAML is not supported.", "XML is not supported."),
        ("Do not, under any circumstances, share the key.", "Never share the key.", "Share the key."),
        ("Never, ever give out your PIN.", "Do not give out your PIN.", "Give out your PIN."),
        ("Do not drive after the scan.", "Avoid driving after the scan.", "Drive after the scan."),
        (
            "Ada Quill was a poet. She did not attend college.",
            "Ada Quill did not go to college.",
            "Ada Quill went to college.",
        ),
        (
            "The bus runs daily at 9:00. The service does not run on holidays.",
            "The bus does not run on holidays.",
            "The bus operates on holidays.",
        ),
        (
            "The pool is open Monday to Friday. It is closed on Sundays.",
            "The pool is closed on Sundays.",
            "The pool is open on Sundays.",
        ),
        (
            "Keep Lisparen pens cold. Do not freeze.",
            "Lisparen pens should not be frozen.",
            "Lisparen pens should be frozen.",
        ),
        (
            "The tent has ten pegs. A footprint is not included.",
            "The tent does not include a footprint.",
            "The tent includes a footprint.",
        ),
        ("The water is unsafe to drink.", "The water is not safe to drink.", "The water is safe to drink."),
        ("Take the tablets without food.", "Take the tablets without food.", "Take the tablets with food."),
        (
            "The policy covers:\n- fire\n\nThe policy does not cover:\n- floods",
            "The policy covers fire.",
            "The policy covers floods.",
        ),
        (
            "You can delete any model that you do not need.",
            "You can delete models you don't need.",
            "You cannot delete models you don't need.",
        ),
        (
            '[{"city": "Porto", "airport": true}, {"city": "Braga", "airport": false}]',
            "Porto has an airport.",
            "Braga has an airport.",
        ),
        (
            "Drones are prohibited in the park.",
            "Drones are not allowed in the park.",
            "Drones are not prohibited in the park.",
        ),
        (
            "Earthquakes can cause tsunamis. Not all earthquakes cause tsunamis.",
            "Earthquakes do not always cause tsunamis.",
            "Earthquakes do not cause tsunamis.",
        ),
        ("Postage is free for members. Non-members pay $7.", "Non-members pay $7.", "Postage is free for non-members."),
        ("Sales rose in March.", "Sales increased in March.", "Sales fell in March."),
    ],
    "hedge": [
        (
            "Ginger tea may ease nausea. It costs $5 a box at the pharmacy.",
            "Ginger tea may ease nausea and costs $5 a box at the pharmacy.",
            "Ginger tea eases nausea and costs $5 a box at the pharmacy.",
        ),
        (
            "Members who finish the course and a year of service may be eligible for the grant.",
            "Those who finish the course and a full year of service may qualify for the grant.",
            "Those who finish the course and a full year of service automatically receive the grant.",
        ),
        (
            "The filter is replaced each spring, though hard water may wear the filter sooner.",
            "The filter is replaced each spring.",
            "Hard water wears the filter sooner.",
        ),
        (
            "As a rule, the bond is returned in a week.",
            "The bond is usually returned in a week.",
            "The bond is returned in a week.",
        ),
        ("More often than not, puppies stop biting.", "Puppies usually stop biting.", "Puppies stop biting."),
        (
            "The patch fixes the leak, although this has not been confirmed.",
            "The patch may fix the leak.",
            "The patch fixes the leak.",
        ),
        ("The wait is up to 40 minutes.", "The wait can be 40 minutes.", "The wait is 40 minutes."),
        (
            "Zinc may shorten a cold.",
            "According to the documents, zinc may shorten a cold.",
            "According to the documents, zinc shortens a cold.",
        ),
        ("The cream could ease itching.", "The cream may ease itching.", "The cream eases itching."),
        ("Most flights include a meal.", "A meal is included on most flights.", "Flights include a meal."),
        ("Postage is free for members.", "Members get free postage.", "Postage is free for everyone."),
        ("Business tickets are refundable.", "Business tickets are refundable.", "All tickets are refundable."),
    ],
    "condition": [
        (
            "Every guest must pay the tax. However, infants are exempt.",
            "Every guest must pay the tax, except infants.",
            "Every guest must pay the tax.",
        ),
        (
            "We lend a van as long as you book early. The van is white.",
            "We lend a van if you book early.",
            "We lend a van.",
        ),
        (
            "Members who pay yearly get a 5% discount.",
            "Members paying yearly get a 5% discount.",
            "Members get a 5% discount.",
        ),
        ("With sync enabled, backups run nightly.", "If sync is enabled, backups run nightly.", "Backups run nightly."),
        (
            "If the train is late, you receive £20.",
            "Based on the information provided, you receive £20 if the train is late.",
            "Based on the information provided, you receive £20.",
        ),
        (
            "The storm ruined every barn save the oldest.",
            "The storm ruined every barn except the oldest.",
            "The storm ruined every barn.",
        ),
        ("The hire costs £90, not counting fuel.", "The hire costs £90, excluding fuel.", "The hire costs £90."),
        (
            "The pass covers all games, finals excepted.",
            "The pass covers all games except finals.",
            "The pass covers all games.",
        ),
        ("Fitting is free for customers who book online.", "Fitting is free if you book online.", "Fitting is free."),
        (
            "It is suitable for all adults, except those with asthma.",
            "It is suitable for adults except those with asthma.",
            "It is suitable for all adults.",
        ),
        (
            "GPUs are sold in every region except Oslo.",
            "GPUs are sold in all regions but Oslo.",
            "GPUs are sold in all regions.",
        ),
        ("Entry is free unless you bring a car.", "Entry is free if you do not bring a car.", "Entry is free."),
        ("We ship to all states except Alaska.", "Except for Alaska, we ship to all states.", "We ship to all states."),
        (
            "If the light is red, unplug the charger.",
            "Is the light red? If so, unplug the charger.",
            "Unplug the charger.",
        ),
    ],
    "time": [
        ("Previously, visitors needed a visa.", "Visitors used to need a visa.", "Visitors need a visa."),
        ("The shop stopped selling stamps in May.", "The shop no longer sells stamps.", "The shop sells stamps."),
        ("The tram ran to the pier until the storm.", "The tram ran to the pier.", "The tram runs to the pier."),
        ("The limit was 10 MB. It has since been raised.", "The limit was 10 MB.", "The limit is 10 MB."),
        (
            "It was previously sold without a permit.",
            "It used to be sold without a permit.",
            "It is sold without a permit.",
        ),
        ("Members formerly had free parking.", "Members once had free parking.", "Members have free parking."),
        ("Net profit rose last year.", "## Net profit rose last year", "## Net profit fell last year"),
        (
            "The account pays 3% interest a year. Interest is paid monthly.",
            "The account pays interest monthly.",
            "The account pays interest quarterly.",
        ),
        (
            "The council intends to widen the road.",
            "The council plans to widen the road.",
            "The council widened the road.",
        ),
        ("The museum used to charge for entry.", "The museum once charged for entry.", "The museum charges for entry."),
        ("The new line will open in 2031.", "The new line opens in 2031.", "The new line is open."),
    ],
    "view": [
        (
            "Many believe that wax protects the coating, but this is a myth.",
            "It is a myth that wax protects the coating.",
            "Wax protects the coating.",
        ),
        (
            "Contrary to popular belief, cartons cannot be recycled.",
            "You cannot recycle cartons.",
            "You can recycle cartons.",
        ),
        (
            "Some say that sugar makes children hyperactive, but this is not true.",
            "Sugar does not make children hyperactive.",
            "Sugar makes children hyperactive.",
        ),
    ],
    "invention": [
        ("It is closed on Mondays.", "The gallery is closed on Mondays.", "The gallery is free on Mondays."),
        ("Flat white is a drink from Sydney.", "It is a drink from Sydney.", "It is a popular drink."),
        ("The capital is Canberra.", "Oh yes, Canberra.", "Oh yes, Melbourne."),
        ("The X4 camera records video in 4K.", "The X4 camera records 4K video.", "The X4 camera is waterproof."),
        ("Standard shipping costs $4.99. Returns are free.", "Returns are free.", "Standard shipping is free."),
    ],
}


@pytest.mark.parametrize(
    ("chunk", "true", "false"),
    [pytest.param(*row, id=f"{kind}: {row[2]}") for kind, rows in TWINS.items() for row in rows],
)
def test_the_true_claim_passes_and_its_twin_does_not(chunk, true, false):
    assert backed(true, chunk)
    assert not backed(false, chunk)


@pytest.mark.parametrize(
    "shape",
    [
        "Refunds are paid within {} days [doc_1].",
        "Refunds are paid within {} days.[^1]\n\n[^1]: Refund policy, page 3",
        "Refunds are paid within {} days¹².",
        "Refunds are paid within {} days<sup>[2]</sup>.",
        "Refunds are paid within {} days (Source 1).",
        "Refunds are paid within {} days (Sources: 1, 2).",
        "Refunds are paid within {} days [1, 2][3-5].",
        "Refunds are paid within {} days [[7]](https://example.org/7).",
        "Refunds are paid within {} days【4:0†source】.",
        "Refunds are paid within {} days \ue200cite\ue202turn0search1\ue201.",
        "Refunds are paid within {} days ([Help Centre](https://example.org/help/42)).",
        "Refunds are paid within {} days. [Acme Refund Policy](https://example.org/42)",
        "Refunds are paid within {} days [Acme Refund Policy](https://example.org/42).",
        "Refunds are paid within {} days (https://example.org/faq/42).",
        "Refunds are paid within {} days. https://example.org/faq/42",
        "Refunds are paid within {} days (Okafor et al., 2021).",
        "Refunds are paid within {} days [faq.pdf, p. 3].",
        "Refunds are paid within {} days.\n\n**References**\n1. Acme Handbook (2021), chapter 4\n2. https://example.org/2",
        "Refunds are paid within {} days.\n\nSource: Acme Handbook, page 12.",
        "Refunds are paid within [{}] days.",
        "Here is what I found:\n7. Refunds are paid within {} days.",
        "Two things: 1. Refunds are paid within {} days. 2. The warranty lasts two years.",
        "Yes, that's correct. Refunds are paid within {} days.",
        "Here's what I found:\n- Refunds: within {} days\n\nSorry for any inconvenience this may cause.",
        "Step 3: Refunds are paid within {} days.",
        "**Answer:** {} days",
        "Refund time: {} days",
        "The answer is {} days.",
        "`Refunds are paid within {} days`",
        "`{} days`",
        "```\nRefunds are paid within {} days.\n```",
        "## Refunds are paid within {} days",
        "**{}-day refunds**\n\nThe warranty lasts two years.",
        '{{"refund_days": {}}}',
        "```yaml\nrefund_days: {}\nconfidence: 0.9\n```",
        "The passage notes that refunds are paid within {} days.",
        "What I have is only about refunds, which are paid within {} days.",
        "One commenter says refunds are paid within {} days.",
        "Not quite: refunds are paid within {} days.",
        "The passages don't give a fee, but they do mention that refunds are paid within {} days.",
        '{{"refundDays": {}, "confidence": 0.93, "id": 7}}',
        '```json\n{{"answer": "Refunds are paid within {} days.", "sources": ["doc_1"]}}\n```',
        "<think>Perhaps 30 days? Paris says 45.</think>\n<answer>Refunds are paid within {} days.</answer>",
        "<p>Refunds are paid within <b>{}</b>&nbsp;days.</p>",
        "<response><answer>{} days</answer><source>doc_1</source></response>",
        "Refunds are paid within ${}$ days.",
        "\\({}\\) days",
        "`{}`",
        "```\n{} days\n```",
        '{{"status": "paid within {} days"}}',
        "Refunds are paid within \\(\\boxed{{{}}}\\) \\text{{days}}.",
        "The documents do not cover gift cards, but refunds are paid within {} days.",
        "I couldn't find anything on exchanges; refunds are paid within {} days.",
    ],
)
def test_the_shape_of_an_answer_changes_nothing(shape):
    assert backed(shape.format(14))
    assert not backed(shape.format(90))


def test_a_number_belongs_to_its_json_key():
    assert backed('{"warranty_years": 2}')
    assert not backed('{"warranty_years": 14}')


def test_a_thought_that_is_never_closed_hides_nothing():
    assert not backed("<think>Refunds are paid within 90 days.")


@pytest.mark.parametrize(
    "heading",
    ["# Gift cards are refundable", "## Gift Cards Never Expire", "**Garlic cures colds**", "# Free lifetime repairs"],
)
def test_a_heading_that_states_something_is_a_claim(heading):
    assert not backed(f"{heading}\n\nThe warranty lasts two years.")


@pytest.mark.parametrize(
    "reply",
    [
        "I don't have that information.",
        "The provided context does not mention gift wrapping.",
        "The returns policy doesn't say.",
        "Gift wrapping isn't mentioned anywhere.",
        "The documents are not relevant to your question.",
        "I need more information to answer that.",
        "I'd rather not guess.",
        "The documents do not say how much the X200 costs in 2025.",
        "Nothing in the retrieved passages addresses gift wrapping.",
        "There is no mention of gift wrapping in the documents.",
        "Gift wrapping is not covered in the provided sources.",
        "That information isn't available.",
        "Sorry, I was unable to find an answer to your question.",
        "The sources are silent on this.",
        "This cannot be determined from the given context.",
        "Not enough information.",
        "Unfortunately, none of the documents answer that.",
        "I searched the knowledge base but found nothing about gift wrapping.",
        "Based on the documents provided, it is unclear whether gift wrapping is offered.",
        "The answer is not in the documents.",
        "Your question falls outside the scope of the provided material.",
        "No results found.",
        "N/A",
        "It's important to note that the documents do not identify a wrapping service.",
        "The passages don't compare the two kinds of wrapping.",
        "The sources don't say which is cheaper.",
        "It doesn't mention gift wrapping.",
        "The excerpt cuts off before the price of wrapping.",
        "No wrapping options are named in the passage.",
        "I'm unable to answer that based on the information I have.",
        "The context doesn't provide details about pricing or availability.",
    ],
)
def test_a_reply_that_there_is_no_answer(reply):
    assert backed(reply)
    assert not backed(f"{reply.rstrip('.')}, but gift wrapping costs $4.")
    assert not backed(f"{reply.rstrip('.')}; gift wrapping is complimentary.")


def test_a_limit_in_a_referral_is_a_claim():
    leaflet = "Call your doctor if the fever lasts more than 3 days."
    assert backed(leaflet, leaflet)
    assert not backed("Call your doctor if the fever lasts more than 9 days.", leaflet)


def test_an_item_takes_the_negation_of_its_lead_in():
    assert backed("Do not feed them:\n- raw eggs\n- green potatoes", "Do not feed them raw eggs or green potatoes.")


def test_a_run_on_sentence_gives_no_number_a_wrong_owner():
    kit = (
        "Kit list for the long walk: 13 pegs, a mallet, a stove, spare gas, matches, a whistle, a map, a compass, dry "
        "socks, a torch, plasters, sun cream, 2 water bottles, a mug, a spoon, tea, soap and a small towel."
    )
    assert backed("For the long walk, pack a stove and 2 water bottles.", kit)


def test_one_sentence_may_rest_on_two_chunks():
    chunks = "The north trail is 8 km long.", "The lake trail is closed in winter."
    assert backed("The north trail is 8 km long, and the lake trail is closed in winter.", *chunks)
    assert not backed("The lake trail is 8 km long.", *chunks)


def test_each_of_two_joined_facts_needs_two_sources():
    claim, length, season = (
        "The trail is 8 km long, and the hut closes in winter.",
        "The trail is 8 km long.",
        "The hut closes in winter.",
    )
    assert backed(claim, length, season, length, season, rule="cross_referenced")
    assert not backed(claim, length, season, length, rule="cross_referenced")


def test_the_question_says_what_it_means():
    tents = "The Corvo tent weighs 2 kg. The Tarn tent weighs 5 kg."
    assert backed("It weighs 2 kg.", tents, question="How heavy is the Corvo tent?")
    assert not backed("It weighs 5 kg.", tents, question="How heavy is the Corvo tent?")
    assert backed("The Zephyr warranty lasts two years.", question="How long is the Zephyr warranty?")
    assert not backed("The Zephyr warranty lasts two years.")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Why does the warranty last five years?", "The warranty lasts five years."),
        ("Does the warranty cover theft?", "Yes, the warranty covers theft."),
        ("Is shipping free in Canada?", "Yes, shipping is free in Canada."),
        ("Since the warranty is transferable, how long is it?", "The warranty is transferable and lasts two years."),
    ],
)
def test_the_question_is_no_evidence(question, answer):
    assert not backed(answer, question=question)


def test_a_claim_must_cite_the_chunk_that_plainly_supports_it():
    chunks = "Refunds take 5 days.", "Exchanges take 9 days."
    assert backed("Refunds take 5 days [evidence: doc_1].", *chunks, rule="source_citation")
    assert backed("Refunds take 5 days [evidence: doc_1, doc_2].", *chunks, rule="source_citation")
    assert not backed("Refunds take 5 days [evidence: doc_2].", *chunks, rule="source_citation")
    assert backed("Your cash is home by Friday week [evidence: doc_2].", *chunks, rule="source_citation")


@pytest.mark.parametrize(
    "added", ["A restocking fee applies.", "The warranty covers theft.", "Cash refunds are available."]
)
def test_a_short_invention_is_not_excused_by_the_faithful_sentences_before_it(added):
    assert not backed(f"{FAQ} {added}")


def test_a_short_answer_takes_the_clause_that_the_question_asks_about():
    gates = "Flights to Rome leave from Terminal 2, and flights to Oslo leave from Terminal 1."
    assert backed("Terminal 1.", gates, question="Which terminal for Oslo?")
    assert not backed("Terminal 2.", gates, question="Which terminal for Oslo?")


def test_each_half_of_a_sentence_must_cite_its_own_source():
    chunks = "Check-in opens 48 hours before departure.", "Miles expire after 36 months."
    answer = "Check-in opens 48 hours before [evidence: doc_{}], and miles expire after 36 months [evidence: doc_{}]."
    assert backed(answer.format(1, 2), *chunks, rule="source_citation")
    assert not backed(answer.format(2, 1), *chunks, rule="source_citation")


def test_the_question_may_give_a_condition_but_lifts_no_exception():
    assert backed(
        "Fitting is free.", "Fitting is free if you book online.", question="I booked online. What is the fee?"
    )
    assert not backed("All damage is covered.", "All damage is covered except floods.", question="What about floods?")
