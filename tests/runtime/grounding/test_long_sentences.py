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
            "The fire was possibly started by a heater, police said, although they have not ruled out arson.",
            "The fire may have been started by a heater.",
            "The fire was started by a heater.",
        ),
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
            "Guests whose bags arrive late get €40, so long as they keep the tag.",
            "If your bags arrive late and you keep the tag, you get €40.",
            "If your bags arrive late, you get €40.",
        ),
        (
            "Staff who have served a year keep their shares when they leave the firm.",
            "After a year of service, staff keep their shares when they leave.",
            "Staff keep their shares when they leave the firm.",
        ),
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
            "With the exception of scratch disks, every volume is encrypted.",
            "Every volume except scratch disks is encrypted.",
            "Every volume is encrypted.",
        ),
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
            "Lena Holm is a chemist who was rector from 2008 to 2016.",
            "Lena Holm was rector.",
            "Lena Holm is the rector.",
        ),
        (
            "The red-winged tern once nested on every island.",
            "The red-winged tern once nested on every island.",
            "The red-winged tern nests on every island.",
        ),
        (
            "Under the previous contract, which ended in 2019, drivers could claim parking costs.",
            "Drivers used to be able to claim parking costs.",
            "Drivers can claim parking costs.",
        ),
    ],
    "a rejected view": [
        (
            "Old books advise that soot be rubbed into a cut. Doctors reject this.",
            "Do not rub soot into a cut.",
            "Rub soot into a cut.",
        ),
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
        (TOURNAMENT, "48 games were played in 9 halls.", "9 games were played in 48 halls."),
        (
            "Entries must be received by 30 April 2025, and prizes will be sent by 14 June 2025.",
            "Entries must be received by 30 April 2025.",
            "Entries must be received by 14 June 2025.",
        ),
        ("The score went from 640 to 785.", "The score went up to 785.", "The score went from 785 to 640."),
        ("Profit rose 8% to £146 million.", "Profit was up 8%, at £146 million.", "Profit was up 9%, at £146 million."),
        (
            "The director is Ana Ruiz, who succeeded Tom Berg in 2022.",
            "Ana Ruiz succeeded Tom Berg.",
            "Tom Berg succeeded Ana Ruiz.",
        ),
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
    "a negation that runs on": [
        ("Tickets cannot be refunded or exchanged.", "Tickets cannot be exchanged.", "Tickets can be exchanged."),
        ("Do not crush, split or chew the tablets.", "Avoid chewing the tablets.", "You can chew the tablets."),
        (
            "Glass repairs do not affect your no-claims bonus.",
            "Your no-claims bonus is not affected by glass repairs.",
            "Glass repairs affect your no-claims bonus.",
        ),
        (
            "Versioning is disabled by default.",
            "Versioning is not enabled by default.",
            "Versioning is not disabled by default.",
        ),
    ],
    "a JSON key": [
        ("Versioning is disabled by default.", '{"versioning_enabled": false}', '{"versioning_enabled": true}'),
        (
            "The Team plan costs $20 per month.",
            '{"plan": "Team", "price_per_month": 20}',
            '{"plan": "Team", "price_per_month": 30}',
        ),
        (
            "Deleting a project requires the Owner role.",
            '{"required_role": "Owner", "source_title": "Manual"}',
            '{"required_role": "Editor"}',
        ),
        ("The kiwi is flightless.", '{"bird": "kiwi", "flightless": true}', '{"bird": "kiwi", "flightless": false}'),
    ],
    "a bound in other words": [
        (
            "Use the cream for no longer than 7 days.",
            "Use the cream for 7 days at most.",
            "Use the cream for at least 7 days.",
        ),
        ("Children under the age of 2 travel free.", "Children under 2 travel free.", "Children over 2 travel free."),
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
        "| Rule | Source |\n|---|---|\n| The longest stay is {} days | doc_1 |",
        "The longest stay is {} days [1].\n\nReferences\n[1] doc_1",
        '[{{"step": 1, "text": "The longest stay is {} days."}}]',
        "The longest stay is {} days. For more details, see the [visa guide](https://visa.example).",
        "I could not find anything on fees beyond the fact that the longest stay is {} days.",
    ],
)
def test_what_stands_around_a_value_neither_hides_nor_sinks_it(shape):
    chunk = "The longest stay lasts 90 days."
    assert (backed(shape.format(90), chunk), backed(shape.format(120), chunk)) == (True, False)


def test_an_answer_may_correct_the_question_but_not_repeat_it():
    chunk, question = "The prize exhibit is a Roman mosaic, found at Ely in 1923.", "Where was the Greek mosaic found?"
    assert backed("The mosaic is Roman, not Greek.", chunk, question=question)
    assert not backed("The mosaic is Greek, not Roman.", chunk, question=question)
    assert not backed("The Greek mosaic was found at Ely.", chunk, question=question)


def test_an_item_may_open_with_a_conjunction():
    items = "These cannot be returned:\n- gift cards\n- and opened software"
    assert backed(items, "Gift cards and opened software cannot be returned.")
    assert not backed("Opened software can be returned.", items)
