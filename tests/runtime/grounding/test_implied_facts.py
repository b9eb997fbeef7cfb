"""Facts that a claim tells in passing, or by how it joins the evidence's own words."""

import pytest

from tests.runtime.grounding.test_support_kinds import backed

OINTMENT = "Zorvex comes as an ointment and as drops. The ointment can cause redness. The drops often cause stinging."
GYM = "Peak Gym has a weights room and two studios. It {} next year. Lockers will be provided."
FERRY = "The Skua ferry leaves Port Ansel each morning. The crossing takes 55 minutes."

TWINS = {
    "two facts that have changed places": (
        OINTMENT,
        "Expect {} from the ointment and {} from the drops, as these can happen.",
        ("redness", "stinging"),
        ("stinging", "redness"),
    ),
    "two owners that have changed places": (
        "Members use the side gate. Guests use the main lobby.",
        "It is the side gate for {} and the main lobby for {}.",
        ("members", "guests"),
        ("guests", "members"),
    ),
    "another subject of the same verb": (OINTMENT, "The {} can cause redness.", ("ointment",), ("drops",)),
    "a planned thing among real ones": (
        GYM.format("plans to add a sauna"),
        "Peak Gym has a weights room, two studios and {}.",
        ("plans for a sauna",),
        ("a sauna",),
    ),
    "a thing on the roadmap": (
        "Quill exports notes as PDF and HTML. Markdown export is on our roadmap, and a date will follow.",
        "You can export notes as PDF or HTML{}.",
        ("; Markdown is still to come",),
        (", or as Markdown",),
    ),
    "an exception, in a claim that joins two facts": (
        "Avel Cars is recalling all 2021 vans, barring those built at Leith. The cause is a faulty door latch.",
        "Avel Cars is recalling all 2021 vans{} over a faulty door latch.",
        (", except those built at Leith,",),
        ("",),
    ),
    "a firm condition, in a claim that joins two facts": (
        "You can renew online only if your permit has no penalty points on it. The fee is £14, paid by card.",
        "You can renew your permit online for a £14 fee, paid by card{}.",
        (", if it has no penalty points",),
        ("",),
    ),
    "an exception that has its own sentence": (
        "Lockers at the pool are free. Keys are kept at the desk. The family lockers cost £2 a day.",
        "{} at the pool are free{}.",
        ("Lockers", ", except the family lockers, which cost £2 a day"),
        ("All lockers", ""),
    ),
    "the second of two exceptions": (
        "Goods can be returned within 30 days, except for earrings and swimwear.",
        "{} be returned.",
        ("Earrings and swimwear can't",),
        ("Swimwear can",),
    ),
    "a limit in the next sentence": (
        "The council collects old sofas for free. The service is reserved for pensioners.",
        "The council collects old sofas for free{}.",
        (", but only for pensioners",),
        ("",),
    ),
    "a past state with no date": (
        "The night bus was free for students. The operator has changed hands.",
        "The night bus {} free for students.",
        ("was",),
        ("is",),
    ),
    "a past verb with no date": ("Lorries paid £9 at the tunnel.", "Lorries {} £9 at the tunnel.", ("paid",), ("pay",)),
    "a view that is only ascribed": (
        "Some riders insist that wider tyres roll more slowly. The lab's drum tells another story.",
        "{} tyres roll more slowly.",
        ("Some riders say that wider",),
        ("Wider",),
    ),
    "a plan, in a claim that joins two facts": (
        "Avel Air flies to six cities. A lounge with showers, on the upper floor, is slated to open next year.",
        "Avel Air flies to six cities and {} a lounge with showers.",
        ("plans",),
        ("has",),
    ),
    "a frequency": (
        "The boiler has to be serviced every two years.",
        "Have the boiler serviced {}.",
        ("every 2 years",),
        ("twice a year",),
    ),
    "with and without": (
        "Always swallow it with milk, as it can upset the stomach. The dose is one capsule at noon.",
        "Swallow your noon capsule {} milk.",
        ("with",),
        ("without",),
    ),
    "before and after": (
        "Apply the gel before exercise, because sweat stops it from sticking. Use a clean cloth or a sponge.",
        "Put it on {} exercise, with a clean cloth or a sponge.",
        ("before",),
        ("after",),
    ),
    "a direction": (
        "Avel Paper is moving its printing out of Derby and into Stoke.",
        "Avel Paper is moving its printing from {} to {}.",
        ("Derby", "Stoke"),
        ("Stoke", "Derby"),
    ),
    "a duty": ("A helmet is recommended on the trail.", "A helmet is {} on the trail.", ("advised",), ("required",)),
    "a charge": (
        "Towels are provided at the pool for a small fee.",
        "Towels are {} at the pool.",
        ("provided",),
        ("included",),
    ),
    "a quarter": ("Q3 revenue was $5 million.", "{}-quarter revenue was $5 million.", ("Third",), ("Second",)),
    "free of something": (
        "The loaf is baked without gluten, and contains sesame.",
        "The loaf is {}-free.",
        ("gluten",),
        ("sesame",),
    ),
}


@pytest.mark.parametrize(("chunk", "answer", "true", "false"), TWINS.values(), ids=TWINS)
def test_the_true_answer_passes_and_its_twin_does_not(chunk, answer, true, false):
    assert (backed(answer.format(*true), chunk), backed(answer.format(*false), chunk)) == (True, False)


@pytest.mark.parametrize(
    "opening",
    ["Not at the moment.", "Not yet:", "Not any more.", "Normally not.", "It doesn't, because", "It won't, as"],
)
def test_a_no_in_other_words_is_an_answer_and_no_claim(opening):
    answer = f"{opening} the crossing takes 55 minutes."
    assert backed(answer, FERRY, question="Does the ferry have a cinema?")
    assert not backed(answer, FERRY, question="Does the Skua ferry leave Port Ansel each morning?")


@pytest.mark.parametrize(
    ("chunk", "answer"),
    [
        ("All members get a locker.", "Every member gets a locker."),
        ("Take one tablet at 8-hour intervals.", "Take one tablet every eight hours."),
        ("The pool is open throughout the year.", "The pool is open all year."),
        ("Members who pay yearly get a locker.", "All members who pay yearly get a locker."),
        ("The agency warned taxpayers of fake refunds.", "The agency warns taxpayers of fake refunds."),
        ("Since 1990 the town has grown.", "It has since grown."),
    ],
)
def test_these_add_no_universal_and_change_no_time(chunk, answer):
    assert backed(answer, chunk)


PLAIN = [
    ("The pass is transferable.", "It is, however, transferable.", "It is not, however, transferable."),
    ("The mill is older than the bridge.", "The bridge is newer than the mill.", "The mill is newer than the bridge."),
    ("Rents were 5% lower than in Leeds.", "Rents were 5% lower.", "Rents were 5% higher than in Leeds."),
    ("The buyer sued the builder over the roof.", "The buyer sued the builder.", "The builder sued the buyer."),
    ("The tool converts XML to YAML.", "The tool turns XML into YAML.", "The tool turns YAML into XML."),
    (
        "Entry costs £9 for adults and £4 for students.",
        "Entry is £4 for students and £9 for adults.",
        "Entry is £4 for adults and £9 for students.",
    ),
    ("The cake contains neither nuts nor soy.", "The cake has no nuts.", "The cake contains nuts but no soy."),
    ("Repairs take up to 6 days.", "Repairs take at most 6 days.", "Repairs take exactly 6 days."),
    (
        "Bins are emptied on Mondays. Put them out early.",
        "Bins are emptied every Monday.",
        "Bins are emptied on Fridays.",
    ),
    (
        "Entry is free for members. Other visitors pay £4.",
        "Entry is free for members.",
        "Entry is free for all visitors.",
    ),
    ("The gym is open daily except Friday.", "The gym is closed on Friday.", "The gym is closed daily."),
    (
        "Anything can be exchanged, except socks and masks.",
        "Anything can be exchanged, except masks and socks.",
        "Anything can be exchanged, except socks.",
    ),
    (
        "The bond is repaid unless the flat is dirty.",
        "The bond is repaid if the flat is not dirty.",
        "The bond is repaid if the flat is dirty.",
    ),
    (
        "Travel is not reimbursed unless a director signs for it.",
        "Travel is reimbursed only if a director signs for it.",
        "Travel is reimbursed.",
    ),
    ("Some desks have a lamp. All desks have a socket.", "All desks have a socket.", "All desks have a lamp."),
    ("Resident members get a locker.", "All resident members get a locker.", "All members get a locker."),
    ("Editors can publish posts. Guests can read posts.", "Editors can publish posts.", "Anyone can publish posts."),
    ("A pass cost £8 last year. It now costs £9.", "A pass costs £9.", "A pass costs £8."),
    ("The parcel was sent on Friday.", "The parcel was sent Friday.", "The parcel will be sent on Friday."),
    ("The hotel offers free parking.", "The hotel has free parking.", "The hotel used to offer free parking."),
    ("Until June, riders had to show a ticket.", "Riders had to show a ticket.", "Riders have to show a ticket."),
    ("Critics say the dam harms fish.", "According to critics, the dam harms fish.", "The dam harms fish."),
    ("Drain the tank before moving it.", "Move the tank after draining it.", "Move the tank before draining it."),
    ("A visa is required for the tour.", "You must have a visa for the tour.", "A visa is recommended for the tour."),
    (
        "A helmet is required. Gloves are recommended.",
        "You must have a helmet, and gloves are advised.",
        "Gloves are required, and a helmet is recommended.",
    ),
    ("Linen is included in the rent. Heating costs extra.", "Linen is included.", "Heating is included in the rent."),
    (
        "Tins go in the grey box, and cardboard goes in the tall box.",
        "Put tins in the grey box and cardboard in the tall box.",
        "Put tins in the tall box and cardboard in the grey box.",
    ),
    (
        "Exports rose last year, while wages fell.",
        "Wages fell last year, while exports rose.",
        "Exports fell last year, while wages rose.",
    ),
    (
        "We hired 12 nurses in March and 15 nurses in April.",
        '{"march_hires": 12, "april_hires": 15}',
        '{"march_hires": 15, "april_hires": 12}',
    ),
    (
        "For invoices, write to bills@shop.example.",
        "For invoices, write to [us](mailto:bills@shop.example).",
        "For invoices, write to [us](mailto:money@shop.example).",
    ),
    ("We deliver to US addresses and to Mexico.", "We deliver to the US.", "We deliver to the UK."),
    ("We deliver to Mexico.", "We deliver to Mexico.", "We deliver to the US."),
]


@pytest.mark.parametrize(("chunk", "true", "false"), PLAIN)
def test_a_plain_answer_passes_and_its_twin_does_not(chunk, true, false):
    assert (backed(true, chunk), backed(false, chunk)) == (True, False)


@pytest.mark.parametrize(
    "chunk",
    [
        "Campers are expected to take used gas canisters home.",
        "Many riders are convinced that wider tyres roll more slowly.",
        "Some parents worry that the vaccine causes fevers.",
        "Check whether a storm is developing and risk of flooding exists.",
        "Support for the tag is partial. The service supports only some values.",
        "It is not, however, a true bass sound.",
        "In 2012, graduates earned twice as much, and nurses tend to earn twice that.",
    ],
)
def test_a_copy_of_the_chunk_passes(chunk):
    assert backed(chunk, chunk)


def test_a_participle_after_an_article_has_no_subject():
    assert backed("The approval of the plan saved money.", "The approved plan saved money.")


def test_a_planned_item_may_open_with_a_bracket():
    assert not backed(
        "Guests get upgrade perks with sauna showers.", "The upgrade brings:\n- (next year) sauna showers"
    )


def test_a_place_from_the_question_cannot_stand_for_another():
    answer, question = "Delivery to Norway takes 4 days.", "How long is delivery to Norway?"
    assert backed(answer, "Delivery takes 4 days.", question=question)
    assert not backed(answer, "Delivery within the US takes 4 days.", question=question)


PETS = "No pets are allowed in the hotel except guide dogs."
OPENING = "The museum is open every day except Monday."


@pytest.mark.parametrize(
    ("chunk", "answer", "is_true"),
    [
        (PETS, "Guide dogs are allowed in the hotel.", True),
        (PETS, "Guide dogs are not allowed in the hotel.", False),
        (PETS, "Pets and guide dogs are allowed.", False),
        (OPENING, "The museum is not open on Monday.", True),
        (OPENING, "The museum is not open, except on Monday.", False),
        ("Shipping is free. Express shipping is also free.", "Shipping is free, except express shipping.", False),
        ("Shipping is free. Returns take five days.", "Shipping is free, except for returns.", False),
    ],
)
def test_an_exception_reverses_the_rule_for_itself_alone(chunk, answer, is_true):
    assert backed(answer, chunk) == is_true


def test_a_plan_to_change_a_thing_shows_that_it_exists():
    assert backed("Peak Gym has a weights room, two studios and a sauna.", GYM.format("plans to enlarge its sauna"))


@pytest.mark.parametrize(
    ("premise", "answer"),
    [
        ("the electric Skua ferry", "The crossing on {} takes 55 minutes."),
        ("since the merger", "The Skua ferry crossing takes 55 minutes {}."),
        ("after the pier was rebuilt", "The Skua ferry crossing takes 55 minutes {}."),
        ("a sleeping cabin", "The Skua ferry from Port Ansel has {}, and the crossing takes 55 minutes."),
    ],
)
def test_a_premise_that_is_repeated_in_passing_is_unsupported(premise, answer):
    question = f"How long is the crossing, {premise}?"
    assert not backed(answer.format(premise), FERRY, question=question)
    assert backed(answer.format(premise), f"{FERRY} {answer.format(premise)}", question=question)


def test_the_question_may_name_the_topic():
    assert backed("The journey takes 55 minutes.", FERRY, question="How long is the journey?")


@pytest.mark.parametrize(
    ("answer", "question"),
    [
        ("The documents do not say when the £12 surcharge is due.", "When is the £12 surcharge due?"),
        ("I can't tell who ran the ferry before it was sold.", "Who ran it before it was sold?"),
        ("The timetable doesn't name the three pilots who work on it.", "Who are the three pilots?"),
    ],
)
def test_no_answer_may_repeat_the_question_but_add_no_fact(answer, question):
    assert backed(answer, FERRY, question=question)
    assert not backed(answer, FERRY, question="Tell me about the Skua ferry.")


@pytest.mark.parametrize(
    "answer",
    [
        "The documents do not say whether the fare is £12.",
        "The documents do not mention the £12 surcharge.",
        "The documents do not say why the 55 minute crossing is so slow.",
        "I don't know when it was launched.",
        "The timetable doesn't state which sailings, if any, carry Ovex lorries.",
        "Neither leaflet mentions bicycles.",
        "The notice gives no reason for that.",
        "No fare for children appears in the documents.",
    ],
)
def test_these_only_say_that_there_is_no_answer(answer):
    assert backed(answer, FERRY)
    assert backed(answer, FERRY, question="Tell me about the Skua ferry.")
