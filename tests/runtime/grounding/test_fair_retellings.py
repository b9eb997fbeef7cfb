"""Ways in which real answers retell a passage that a veto could take for a conflict, each beside a real conflict."""

import pytest

from tests.runtime.grounding.test_support_kinds import backed

TWINS = {
    "what the documents do not give": (
        "Guide dogs are trained for two years.",
        "The documents don't give an exact number, but they mention that guide dogs are trained for {} years.",
        "two",
        "five",
    ),
    "a denial told by a verb": (
        "In dry months, fire rules preclude barbecues.",
        "In dry months, fire rules do not allow {}.",
        "barbecues",
        "tents",
    ),
    "a long list under one negation": (
        "You must not share your user name or badge or door code with anyone else who works in the north building.",
        "You must {}share your user name, badge, or door code with anyone else who works in the north building.",
        "not ",
        "",
    ),
    "a negation of a part": (
        "A storm at sea could cause a flood. But not all storms or high tides cause floods.",
        "{} storm causes a flood.",
        "Not every",
        "No",
    ),
    "a supposition with no verb of its own": (
        "Members need a card if they have one. Other guests need a passport.",
        "Members need a card if they have one, and {} passport if they don't.",
        "a",
        "no",
    ),
    "an exception with `that`": (
        "Each stage is flat, except that the last one is hilly.",
        "Each stage is flat, except the {} one, which is hilly.",
        "last",
        "third",
    ),
    "a name in one word": (
        "The firm uses Ledger Pilot for its accounts.",
        "The firm uses {} for its accounts.",
        "LedgerPilot",
        "LedgerWizard",
    ),
    "one of several acronyms": (
        "The SDKs do not support copying.",
        "The {} does not support copying.",
        "SDK",
        "CLI",
    ),
    "an acronym in brackets": (
        "A typical Wide Area Network service (WANS) uses packet filtering to limit access.",
        "A typical {} service uses packet filtering to limit access.",
        "WANS",
        "DNS",
    ),
    "an acronym that the evidence only spells out": (
        "A HUD-approved agency can explain your options for free. The Federal Trade Commission warns of scams.",
        "A {}-approved agency can explain your options for free. The FTC warns of scams.",
        "HUD",
        "FTC",
    ),
    "an everyday word that rounds off a name": (
        "Brokers must report the cost on the 1099-B.",
        "Brokers must report the cost on {} 1099-B.",
        "Form",
        "Finra",
    ),
    "a bound before a country's dollars": (
        "The deal was worth in excess of US $30 million.",
        "The deal was worth {} than $30 million.",
        "more",
        "less",
    ),
    "`over` for `during`": (
        "The study followed the adults for six years.",
        "The study followed the adults {} six years.",
        "over",
        "for over",
    ),
    "`if` for `not unless`": (
        "Skiing is excluded unless you buy the add-on.",
        "Skiing is {}.",
        "only covered if you buy the add-on",
        "covered",
    ),
    "a title of several words as an item": (
        "She wrote The Salt Year, Winter Ferry and A Borrowed Coast.",
        "Here are the titles I found:\n\n- The Salt Year\n- {}\n- A Borrowed Coast",
        "Winter Ferry",
        "Summer Barge",
    ),
    "the recent past": (
        "In the past few months, fees have risen.",
        "Fees have {}.",
        "risen",
        "fallen",
    ),
}


@pytest.mark.parametrize(("chunk", "answer", "true", "false"), TWINS.values(), ids=TWINS)
def test_the_retelling_passes_and_its_twin_does_not(chunk, answer, true, false):
    assert (backed(answer.format(true), chunk), backed(answer.format(false), chunk)) == (True, False)
