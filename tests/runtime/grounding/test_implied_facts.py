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
