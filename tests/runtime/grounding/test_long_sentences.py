"""Sentences with several clauses, values or list items, where a fault can hide beside words that look like its cure."""

import pytest

from tests.runtime.grounding.test_support_kinds import backed

TOURNAMENT = "A total of 48 games were played in 9 halls across 6 towns."
DECREE = "The decree was signed on March 9, 2011 and took effect on January 1, 2013."
BRIDGE = "It was designed by the engineer Ada Marsh and opened in 1911 by Lord Mayor Tom Reyes."
EFFECTS = "Common side effects include nausea, headache and dizziness."
COVER = "The Standard policy covers damage caused by fire, storm and burst pipes. Flood damage is not covered."

TWINS = {
    "a hedge beside a negation": [
        (
            "If you do not pay the deposit, the hall may cancel the booking.",
            "The hall may cancel the booking if you do not pay the deposit.",
            "If you do not pay the deposit, the hall cancels the booking.",
        ),
        (
            "Bank transfers usually do not clear on Sundays.",
            "Transfers often do not clear on Sundays.",
            "Bank transfers do not clear on Sundays.",
        ),
    ],
    "a hedge before another": [
        (
            "Mould usually grows in cellars, where damp can collect.",
            "Mould typically grows in cellars, where damp can collect.",
            "Mould grows in cellars, where damp can collect.",
        ),
        (
            "The cream may sting the skin and may stain clothes.",
            "The cream may stain clothes and sting the skin.",
            "The cream stings the skin and may stain clothes.",
        ),
    ],
    "a claim that is only reported": [
        (
            "The maker claimed that the boiler was safe.",
            "The maker said that the boiler was safe.",
            "The boiler was safe.",
        ),
    ],
    "a condition of several clauses": [
        (
            "If you are a student or have a railcard, the ferry ticket is free.",
            "The ferry ticket is free for students.",
            "The ferry ticket is free.",
        ),
        (
            "If no signed form reaches the office, the deposit is forfeited.",
            "The deposit is forfeited if no signed form reaches the office.",
            "The deposit is forfeited.",
        ),
    ],
    "an exception": [
        (
            "The landlord pays for all repairs, save for those caused by the tenant.",
            "The landlord pays for repairs unless the tenant caused them.",
            "The landlord pays for all repairs.",
        ),
        (
            "The pool is open every day except Monday, when it is closed for cleaning.",
            "The pool is open every day except Monday.",
            "The pool is open every day.",
        ),
        (
            "The pool is open every day except Monday, when it is closed for cleaning.",
            "The pool is closed on Mondays.",
            "The pool is open on Mondays.",
        ),
    ],
    "a past that is over": [
        (
            "Under the previous contract, which ended in 2019, drivers could claim parking costs.",
            "Drivers used to be able to claim parking costs.",
            "Drivers can claim parking costs.",
        ),
    ],
    "a rejected view": [
        (
            "Guides often claim that Anne, Countess of Mar, slept in the tower, but that is untrue.",
            "Guides often claim that Anne, Countess of Mar, slept in the tower.",
            "Anne, Countess of Mar, slept in the tower.",
        ),
        (
            "Contrary to the popular belief that bats are blind, all species can see. Most bats find insects by sound.",
            "Bats are not blind: all species can see.",
            "Bats are blind, and they find insects by sound.",
        ),
    ],
    "a short denial beside a long affirmation": [
        (COVER, "Flood damage is not covered by the Standard policy.", "The Standard policy covers flood damage."),
        ("The app is not free. The web version is free.", "The web version of the app is free.", "The app is free."),
    ],
    "a value from the same sentence": [
        (TOURNAMENT, "The games were played in 9 halls.", "A total of 9 games were played in 9 halls across 6 towns."),
        (TOURNAMENT, TOURNAMENT, "A total of 48 games were played in 6 halls across 9 towns."),
        (DECREE, "The decree was signed in 2011.", "The decree was signed in 2013."),
        (DECREE, "The decree took effect in 2013.", "The decree took effect on March 9, 2011."),
        ("She was born on 4 May 1921 in Leeds and died in 1999.", "She was born in 1921.", "She was born in 1999."),
        (
            "Its repair finally began on 2 June 1970 and finished in 1974.",
            "The repair began in 1970.",
            "The repair began in 1974.",
        ),
        ("The fare rose from $10 to $15.", "The fare rose to $15.", "The fare rose to $10."),
        (BRIDGE, "It was designed by Ada Marsh.", "It was designed by Tom Reyes."),
        (
            "In 1961 the Northern Trading Company (NTC) built a long pier near the harbour of Tromso.",
            "In 1961 the NTC built a long pier near the harbour of Tromso.",
            "In 1961 the Northern Trading Company (NTC) built a long pier near the harbour of Bergen.",
        ),
    ],
    "an item slipped into a list": [
        (EFFECTS, "Side effects include dizziness and nausea.", "Side effects include nausea and seizures."),
        (
            EFFECTS,
            "Side effects include nausea and other problems.",
            "Side effects include seizures, nausea and headache.",
        ),
        (
            EFFECTS,
            "Side effects include nausea, headache and more.",
            "Side effects include nausea, hair loss, and headache.",
        ),
        (EFFECTS, "Side effects:\n- nausea\n- dizziness", "Side effects:\n- nausea\n- seizures"),
        (EFFECTS, '{"side_effects": ["nausea", "headache"]}', '{"side_effects": ["nausea", "seizures"]}'),
    ],
}


@pytest.mark.parametrize(
    ("chunk", "true", "false"), [pytest.param(*row, id=kind) for kind, rows in TWINS.items() for row in rows]
)
def test_the_true_claim_passes_and_its_twin_does_not(chunk, true, false):
    assert (backed(true, chunk), backed(false, chunk)) == (True, False)


@pytest.mark.parametrize(
    "shape",
    [
        "`Longest stay: {} days`",
        "```text\nThe longest stay lasts {} days\n```",
        "The longest stay is {} days (Source 1, para. 4).",
        "The longest stay is {} days. For more details, see the [visa guide](https://visa.example).",
        "I could not find anything on fees beyond the fact that the longest stay is {} days.",
    ],
)
def test_what_stands_around_a_value_neither_hides_nor_sinks_it(shape):
    chunk = "The longest stay lasts 90 days."
    assert (backed(shape.format(90), chunk), backed(shape.format(120), chunk)) == (True, False)
