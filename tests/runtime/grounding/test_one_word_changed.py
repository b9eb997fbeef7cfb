"""One word changed in a claim that is otherwise reworded, or whose new word the evidence has elsewhere."""

import pytest

from axon_lsp.runtime.rules.support import judge
from axon_lsp.runtime.rules.support.vetoes import small_word
from tests.runtime.grounding.test_support_kinds import backed

# The evidence, the claim with a gap, and what fills it truly and falsely.
TWINS = {
    "a country that opens the sentence": (
        "The treaty was signed by France in 1920, after long talks.",
        "{} signed the treaty in 1920.",
        "France",
        "Germany",
    ),
    "a company that opens the sentence": (
        "The tablet was released by Lenovo in 2010, at a trade fair.",
        "{} released the tablet at a trade fair in 2010.",
        "Lenovo",
        "Microsoft",
    ),
    "a person who opens the sentence": (
        "The weekly tours of the old town are led by Maria.",
        "{} leads the weekly tours of the old town.",
        "Maria",
        "David",
    ),
    "a forename that is also a word": (
        "The study at the city hospital was led by Grace Miller.",
        "{} Miller led the study at the city hospital.",
        "Grace",
        "Frank",
    ),
    "a people for its country": (
        "The French government opened the canal in 1869.",
        "In 1869 the canal was opened by the government of {}.",
        "France",
        "Spain",
    ),
    "a year from another date": (
        "The final was played on 12 July 1998 at the Orrin Stadium. Norway won the cup as hosts in 1998, beating "
        "Chile before 20 kings and queens.",
        "Norway won the cup as hosts on {} July 1998, beating Chile at the Orrin Stadium.",
        "12",
        "20",
    ),
    "a day from a range": (
        "The fair runs from 3 to 5 May 2027. Stalls are let from 9 April 2027.",
        "The fair runs from {} May 2027.",
        "3 to 5",
        "3 to 9",
    ),
    "an opposite amid copied words": (
        "The best way to settle these points is a short meeting. Ask them before a product launch or a new campaign.",
        "The {} way to settle these points before a product launch or a new campaign is a short meeting.",
        "best",
        "worst",
    ),
    "the first day of a span": (
        "The fair runs from 3 to 5 May 2027.",
        "The fair {} on 3 May 2027.",
        "starts",
        "ends",
    ),
    "a ceiling told as exact": ("Shipping costs less than $10.", "Shipping costs {}$10.", "under ", ""),
    "a referral's limit, in words": (
        "Call your doctor if the fever does not improve within three days.",
        "Call your doctor if the fever {} within three days.",
        "does not improve",
        "improves",
    ),
    "a rank": (
        "The ewe became famous for being the first healthy clone of a mammal. A second healthy ewe, of a rare breed, "
        "was a famous clone too.",
        "In cloning, the ewe is known as the {} healthy clone of a mammal.",
        "first",
        "second",
    ),
    "a count in words": (
        "There are two main types of alarm: wired and wireless.",
        "There are {} main types: wired and wireless.",
        "two",
        "four",
    ),
    "a unit with no number": (
        "Traffic beyond the monthly allowance of your plan is charged per GB.",
        "Traffic beyond the monthly allowance is charged per {}.",
        "GB",
        "MB",
    ),
    "a name with a figure in it": (
        "For the audio/l16 format, you must state the number of channels in the request.",
        "With audio/{}, you must state the number of channels in the request.",
        "l16",
        "l24",
    ),
    "a Roman numeral": (
        "Reforms since World War II have lowered the tariffs on grain.",
        "Tariffs on grain have been lowered by reforms since World War {}.",
        "II",
        "I",
    ),
    "a form's letter": (
        "Brokers have to track the purchase price, and report it to the tax office on the 1099-B.",
        "Your broker will report the purchase price to the tax office on the 1099-{}.",
        "B",
        "K",
    ),
    "a place as a label": (
        "In 1996 the chain entered India, where it sold a lamb burger.",
        "- **{}:** In 1996 the chain sold a lamb burger.",
        "India",
        "Japan",
    ),
    "a country in full, and in short": (
        "Refunds are paid to U.S. citizens by cheque, and to others by transfer.",
        "Refunds are paid to {} citizens by cheque.",
        "United States",
        "Canadian",
    ),
    "few for many": (
        "The storm damaged the docks, and many houses and shops lost their roofs.",
        "The storm damaged the docks, and {} houses and shops lost their roofs.",
        "many",
        "few",
    ),
    "a flag": (
        "To see what the tool would delete without a change, run it with --preview.",
        "Run the tool with `{}` to see what it would delete.",
        "--preview",
        "--dry-run",
    ),
    "a file's name": (
        "In a text editor, create a policy called deny-ports.yaml in the root folder.",
        "Create a policy called `{}` in the root folder.",
        "deny-ports.yaml",
        "deny-root.yaml",
    ),
    "will for may": (
        "Pipes in the loft may freeze in a hard winter, and the insurer asks you to lag them.",
        "Keep in mind that a cold spell {} freeze the pipes up in the loft, so lag them.",
        "may",
        "will",
    ),
    "must for can": (
        "Tenants can pay the rent by card at the office.",
        "You {} pay the rent by card at the office.",
        "can",
        "must",
    ),
    "all for some": (
        "Damp may lead some tenants to move out, all of which costs money. Mould can be slight or severe.",
        "Mould can be slight or severe, and damp leads {} tenants to move out.",
        "some",
        "all",
    ),
    "above for below": (
        "If the room is below ground, it may not be the safest place in a flood, so go to a room above the water.",
        "If your room is {} ground, it may not be the safest place in a flood.",
        "below",
        "above",
    ),
    "with for without": (
        "Most funds can be bought without paying a charge, and some come with no fee.",
        "Most funds, if not all, can be bought {} paying a charge.",
        "without",
        "with",
    ),
    "less than, with no number": (
        "The wholesale club sells petrol for less than the going rate in the town.",
        "The wholesale club sells petrol for {} than the going rate.",
        "less",
        "more",
    ),
    "disable for enable": (
        "Give the address when you enable a call transfer from a dialog.",
        "Give the address when you {} a call transfer.",
        "enable",
        "disable",
    ),
    "a negative word, beside another negation": (
        "Disabled residents with no helper at home are eligible to have their bins fetched.",
        "Disabled residents with no helper at home are {} to have their bins fetched.",
        "eligible",
        "ineligible",
    ),
    "a dropped not, beside a negative word": (
        "COPY is a nonstandard command. The client libraries currently do not support the COPY method.",
        "COPY is a nonstandard command, and the client libraries {} support it.",
        "do not currently",
        "currently",
    ),
    "a dropped not, beside a kept one": (
        "You cannot transfer a phone call to the web desk. Chats cannot be transferred between teams.",
        "You {} transfer a phone call to the web desk, as chats cannot be transferred between teams.",
        "cannot",
        "can",
    ),
    "by no means": (
        "Binoculars widen the view, but they are by no means necessary.",
        "Binoculars widen the view, but they are {}.",
        "not necessary",
        "necessary",
    ),
}


@pytest.mark.parametrize(("chunk", "claim", "true", "false"), TWINS.values(), ids=TWINS)
def test_the_true_word_passes_and_the_other_does_not(chunk, claim, true, false):
    assert (backed(claim.format(true), chunk), backed(claim.format(false), chunk)) == (True, False)


@pytest.mark.parametrize(
    ("chunk", "true", "false"),
    [
        ("The step is not optional.", "The step is required.", "The step is optional."),
        ("The step is required.", "The step is not optional.", "The step is optional."),
        ("The water is not unsafe to drink.", "The water is safe to drink.", "The water is unsafe to drink."),
        ("Pets are not prohibited in the park.", "Pets are allowed in the park.", "Pets are prohibited in the park."),
        ("Do not unplug the router.", "Avoid unplugging the router.", "Unplug the router."),
        ("You cannot unsubscribe from bills.", "You can't unsubscribe from bills.", "You can unsubscribe from bills."),
        ("You can subscribe to bills.", "You can subscribe to bills.", "You cannot unsubscribe from bills."),
    ],
)
def test_a_negated_negative_word_is_not_the_word_itself(chunk, true, false):
    assert (backed(true, chunk), backed(false, chunk)) == (True, False)


@pytest.mark.parametrize("answer", ["Later Miller led the study.", "Contact Miller about the study."])
def test_a_first_word_before_a_surname_need_be_no_forename(answer):
    assert backed(answer, "Grace Miller led the study.")


def test_a_name_in_code_may_come_from_the_question():
    answer, chunk = "Stop `my-widget` with the stop command.", "A job is stopped with the stop command."
    assert (backed(answer, chunk, question="How do I stop my-widget?"), backed(answer, chunk)) == (True, False)


@pytest.mark.parametrize("name", ["all for some", "above for below", "with for without"])
def test_a_small_word_is_found_with_no_other_veto(name, monkeypatch):
    monkeypatch.setattr(judge, "VETOES", {"small word": small_word.veto})
    chunk, claim, _, false = TWINS[name]
    assert not backed(claim.format(false), chunk)


def test_a_negative_word_stands_if_one_of_two_like_sentences_has_it():
    chunk = "--name: This value is required.\n\n--size: This value is optional."
    assert backed("This value is optional.", chunk)


@pytest.mark.parametrize(
    ("chunk", "answer"),
    [
        ("Refunds can only be requested within 30 days.", "Refunds must be requested within 30 days."),
        ("Only the owner can delete the workspace.", "The owner must delete the workspace."),
        ("The drug does not usually cause drowsiness.", "The drug rarely causes drowsiness."),
        ("Many customers use the mobile app.", "Quite a few customers use the mobile app."),
        ("The fee is $5 for every order size.", "Regardless of order size, the fee is $5."),
        ("Reset the password from the settings page.", "Sarah, you can reset the password from the settings page."),
        ("Enable the verbose option to print debug logs.", "Set `verbose` to `true` to print debug logs."),
        ("The response has a user object with an email field.", "The response has `user.email`."),
        ("The vaccine protects against hepatitis A and B.", "The vaccine protects against hepatitis B."),
        ("Plan B includes dental cover.", "The plan I found includes dental cover."),
        ("Do not unplug the device until the update ends.", "Once the update ends, you can unplug the device."),
        (
            "The trial started in March 2021. It ended in October.",
            "It started in March 2021 and ended in October 2021.",
        ),
        ("Restart the router to fix the connection.", "Reboot the router to fix the connection."),
        ("Appeals may only be filed in writing.", "Appeals must be filed in writing."),
        ("Take the tablet with or without food.", "You can take the tablet with food."),
        ("Streaming was added in v2.1.0.", "Streaming was added in 2.1.0."),
        ("The fix is in v2.1.0 of the client.", "The fix is in v2.1 of the client."),
    ],
)
def test_these_change_a_word_and_no_fact(chunk, answer):
    assert backed(answer, chunk)


@pytest.mark.parametrize("fact", ["Zorvex is not addictive.", "Zorvex is taken daily. It is not addictive."])
@pytest.mark.parametrize(
    "answer",
    [
        "{} is not addictive.",
        "{}, a sleep aid, is not addictive.",
        "{} is a sleep aid, and it is not addictive.",
        "{} is a sleep aid. It is not addictive.",
    ],
)
def test_what_a_chunk_says_of_one_name_is_not_true_of_another(fact, answer):
    chunks = (f"Zorvex is a sleep aid. {fact}", "Pellanox is a sleep aid that is taken with water.")
    assert [backed(answer.format(name), *chunks) for name in ("Zorvex", "Pellanox")] == [True, False]
