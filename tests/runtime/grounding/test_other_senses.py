"""Words that look like a qualifier, a negation or a figure, and are none in that place."""

import pytest

from tests.runtime.grounding.test_support_kinds import backed

# The evidence, a true answer, and a false one that the same veto must still refuse.
TWINS = {
    "a setting, and no plan": (
        "The retry limit is set to 4 by default. The company is set to open a depot in Leith.",
        "The retry limit is 4 by default.",
        "The company opens a depot in Leith.",
    ),
    "a reader's wish, and no plan": (
        "The foyer has benches for guests who want to eat outside the hall. The owners want to build a terrace.",
        "The foyer has benches where guests eat outside the hall.",
        "The owners build a terrace.",
    ),
    "advice with would": (
        "Renewing the permit would be up to you. The bill would raise parking fines.",
        "Renewing the permit is up to you.",
        "The bill raises parking fines.",
    ),
    "a superlative, and no share": (
        "In its most basic form, the index counts the rooms of a house. Most houses have a cellar.",
        "In basic form, the index counts the rooms of a house.",
        "Houses have a cellar.",
    ),
    "an earlier page, and no past state": (
        "As noted previously, the annex belongs to the college. The mill previously belonged to the abbey.",
        "The annex belongs to the college.",
        "The mill belongs to the abbey.",
    ),
    "a gerund, and no condition": (
        "Volunteers staff the desk, providing maps at the door. Bikes travel free providing they are folded.",
        "Volunteers staff the desk.",
        "Bikes travel free.",
    ),
    "a participle, and no condition": (
        "The receipt goes to your provided address within a day. Coats are stored provided the ticket stays with you.",
        "The receipt goes out within a day.",
        "Coats are stored.",
    ),
    "a list that is left open": (
        "The fund pays for equipment, including but not limited to boots. It pays for travel, but not for taxis.",
        "The fund pays for equipment.",
        "It pays for travel.",
    ),
    "any, in a clause that leaves the case open": (
        "Compare prices before hiring a roofer. Members can borrow ladders from the depot. Some are chained.",
        "Compare prices before hiring any roofer.",
        "Members can borrow any ladder from the depot.",
    ),
    "all the way": (
        "The towpath runs south to the estuary. Locks on it are manned in summer.",
        "The towpath runs all the way south to the estuary.",
        "All locks on it are manned in summer.",
    ),
    "a noun that shares a verb's stem": (
        "During the siege, 300 townspeople attempted to cross the river, with a toll of 40 lives.",
        "Of these attempts to cross the river, the toll is 40 lives.",
        "Of these attempts to cross the river, the toll is 60 lives.",
    ),
    "later, as an adverb": (
        "The wall enclosed a wide yard, later known as the Tannery Close.",
        "Tannery Close is the name later given to a wide yard that the wall enclosed.",
        "Tannery Close is the name later given to a narrow yard that the wall enclosed.",
    ),
    "not until": (
        "The Lenk tunnel opened in 1988. The old pass was open until 1990.",
        "The Lenk tunnel did not open until 1988.",
        "The old pass was not open until 1990.",
    ),
    "advice against a thing": (
        "Do not unplug the router, because the update then fails.",
        "The guide advises against unplugging the router, because the update then fails.",
        "Unplug the router, because the update then fails.",
    ),
    "impossible, and cannot": (
        "The glue sets fast, which makes it impossible to move the tiles. The grout is easy to wipe off.",
        "The glue sets fast, so you cannot move the tiles.",
        "The glue sets fast, so you cannot wipe off the grout.",
    ),
    "a short denial, far from its subject": (
        "Crews spent the night at a barn fire on Mill Lane, near Orrin. The roof fell in. Nobody was hurt.",
        "Nobody was hurt in the Mill Lane barn fire near Orrin.",
        "Somebody was hurt in the Mill Lane barn fire near Orrin.",
    ),
    "a supposition of the evidence's, which denies no denial": (
        "A permit is not required.\n\nIf a permit is required for parking at the Orrin depot, ask the clerk.",
        "A permit is not required for parking at the Orrin depot.",
        "If a permit is not required for parking at the Orrin depot, ask the clerk.",
    ),
    "a supposition of the claim's, which affirms nothing": (
        "The club bans touting by a resale rule that says you can't buy a second home ticket within a short period.",
        "The club's resale rule applies if you buy a second home ticket within a short period.",
        "The club's resale rule says that you can buy a second home ticket within a short period.",
    ),
    "a contrast, and no denial": (
        "You own the data that the service stores. Removing the data is your task.",
        "You own the data, and removing it is your task rather than the service's.",
        "You do not own the data that the service stores.",
    ),
    "two subjects of one denial": (
        "Goods can be returned within 28 days, except for cut fabric and paint.",
        "You can return goods within 28 days, but cut fabric and paint can't be returned.",
        "You can return goods within 28 days, and cut fabric and paint can be returned.",
    ),
    "one negation too many": (
        "The fees of the trust are used for repairs not covered by grants.",
        "The fees of the trust are used for repairs that are not covered by grants.",
        "The fees of the trust are not used for repairs that are not covered by grants.",
    ),
    "the writer's own count": (
        "The search accepts one of these query types: words or phrases. A page has two columns and three tabs.",
        "The search accepts two query types: words or phrases.",
        "A page has two tabs:",
    ),
}


@pytest.mark.parametrize(("chunk", "true", "false"), TWINS.values(), ids=TWINS)
def test_the_true_answer_passes_and_its_twin_does_not(chunk, true, false):
    assert (backed(true, chunk), backed(false, chunk)) == (True, False)


@pytest.mark.parametrize("opening", ["Not necessarily.", "No, most do not.", "It may not be.", "Not if you walk."])
def test_a_short_no_is_an_answer_and_denies_no_word_of_the_evidence(opening):
    chunk = "Most visitors walk from the station. The car park costs £3."
    assert backed(f"{opening} The car park costs £3.", chunk, question="Do visitors have to pay for anything?")


def test_a_no_stands_against_a_long_sentence_that_only_has_the_words_of_the_question():
    chunk = "The deposit is held by the agent, and the booking fee is the same for flats, houses and garages."
    answer = "No. The deposit is held by the agent."
    assert backed(answer, chunk, question="Is the deposit the same as the booking fee?")
    assert not backed(answer, chunk, question="Is the deposit held by the agent, and the booking fee the same?")


@pytest.mark.parametrize(
    "remark",
    [
        "That is a fair point.",
        "This list is not exhaustive.",
        "Please note that this is not a complete list, and there may be others.",
        "Keep in mind that these are just a few examples.",
        "This information may be subject to change.",
        "By following these steps, you should be able to resolve the issue.",
    ],
)
def test_a_remark_on_the_answer_is_no_claim_but_a_fact_beside_it_is(remark):
    chunk = "The car park costs £3."
    assert backed(f"{chunk} {remark}", chunk)
    assert not backed(f"{chunk} {remark[:-1]}, and buses are free.", chunk)


@pytest.mark.parametrize(
    ("chunk", "answer"),
    [
        ("We are still trying to recover your files.", "We recovered your files."),
        ("The new law would require you to file monthly.", "The new law requires you to file monthly."),
        ("You can return items within 30 days.", "You cannot return items until 30 days have passed."),
        ("The warranty is valid in Canada.", "In the United States, the warranty is valid."),
        ("There are some plans that include dental cover.", "Plans include dental cover."),
        ("Pets are welcome providing the owner pays a deposit.", "Pets are welcome."),
    ],
)
def test_the_same_words_still_count_in_their_own_sense(chunk, answer):
    assert not backed(answer, chunk)


@pytest.mark.parametrize(
    ("question", "chunk", "answer", "is_true"),
    [
        ("Do you ship to Peru?", "We ship to Peru, Mexico, Brazil and Japan.", "No. We ship to Japan.", False),
        (
            "Can I cancel online?",
            "You can cancel online at any hour from the billing page of your account.",
            "No. You can cancel from the billing page.",
            False,
        ),
        (
            "Are there tolls on the bridge?",
            "Tolls on the bridge were abolished in 2018, once the debt had been repaid.",
            "No, the tolls were abolished in 2018.",
            True,
        ),
    ],
)
def test_a_no_fails_against_a_long_sentence_that_opens_by_saying_yes(question, chunk, answer, is_true):
    assert backed(answer, chunk, question=question) == is_true
