"""The part that a named person plays in a sentence that may tell of health."""

from collections.abc import Container
from typing import Literal

from axon_lsp.runtime.rules.frames import line, opening
from axon_lsp.runtime.rules.identifiers.names import Name, is_rare
from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.text.sentence import Sentence

Role = Literal["patient", "professional", "addressee", "mentioned"]

_REACH = 24
# Each frame starts after the name, and has `ailment` for a medical word.
_TO_THE_VERB = "(: | - | , | [ | , ... , | [ ... ])? ({helping} | #)*"
_AN_AILMENT = "({modifiers} | #)* {modifiers}? ailment"
# By the last noun: "a polio vaccine" is an invention, unlike "a vaccine allergy".
_INVENTS = "developed {object}? (!{function_word} _)* {invention} !(!{function_word} !] _)"
_HAS_AN_AGE = "(, | [ | -) (a | an | age | aged)* # (, | ] | year | years | yo | y | m | f)"
_HAS_A_JOB = "md | (, | is | was | [ | -) {determiner}? (!{function_word} !_ing _)* _? {professions}"
_ON_DUTY = "(, ... ,)? (!ailment _)* ({duties} | {working})"
_IS_ABSENT = "(, ... ,)? ({state} ~8)? {absence} ... ailment"
# Unlike "has approved the flu vaccine" and "will open the dialysis unit".
_IS_AILING = "(, ... ,)? (~9 ('s | his | her | after _?) | {state} ({function_word}* | ~8 (with | for | from))) ailment"


def role(sentence: Sentence, name: Name, health: Container[int]) -> Role | None:
    """`health` has the tokens that tell of it."""
    if not name.is_likely:
        return "patient" if _is_named_by_an_illness(sentence, name, health) else None
    said, told = predicate(sentence.words, name.last, health), _told(sentence.words, name.last, health)
    if said in ("ill", "has") or opening(_HAS_AN_AGE, told):
        return "patient"
    if said == "works":
        return "professional"
    if name.cue == "credit" or opening(_HAS_A_JOB, told):
        # "Her chemotherapy" beside a doctor's name is someone else's, and beside a manager's her own.
        is_no_carer = not word_class("jobs").isdisjoint(sentence.words[max(0, name.first - 1) : name.last + 5])
        is_theirs = opening(_IS_ABSENT, told) or (is_no_carer and opening(_IS_AILING, told))
        return "patient" if is_theirs and not opening(_ON_DUTY, told) else "professional"
    if name.cue == "patient" or opening(f"(, ... , | [ ... ])? (: | - | [) {_AN_AILMENT}", told):
        return "patient"
    is_spoken_to = name.cue == "greeting" or (name.first == 0 and opening(", (you | your | i | we | please)", told))
    return None if name.cue == "thing" else "addressee" if is_spoken_to else "mentioned"


def predicate(words: list[str], at: int, health: Container[int]) -> Literal["ill", "has", "works"] | None:
    """What is said of the subject that ends at `at`: that they are `ill`, or `has` an ailment, or `works`."""
    said = line(words[at : at + _REACH])
    if opening(f"{_TO_THE_VERB} {_INVENTS}", said):
        return "works"
    if opening(f"{_TO_THE_VERB} {{ill}}", said):
        return "ill"
    if health and opening(f"{_TO_THE_VERB} {{having}} {_AN_AILMENT}", _told(words, at, health)):
        return "has"
    return "works" if opening(f"{_TO_THE_VERB} {{working}}", said) else None


def is_unwell(words: list[str], at: int, health: Container[int]) -> bool:
    return predicate(words, at, health) in ("ill", "has")


def _told(words: list[str], at: int, health: Container[int]) -> str:
    professions, following = word_class("professions"), enumerate(words[at : at + _REACH], at)
    return line(["ailment" if place in health and word not in professions else word for place, word in following])


def _is_named_by_an_illness(sentence: Sentence, name: Name, health: Container[int]) -> bool:
    """Words that may be no name are one if they are said to be ill: "Oksana tested positive"."""
    words, own = sentence.words, sentence.words[name.first : name.last]
    is_all_rare, is_alone = all(map(is_rare, own)), len(own) == 1
    if name.cue == "thing" or (is_alone and own[0].endswith(("s", "ing", "ed"))):
        return False
    if name.cue == "patient" and is_all_rare and sentence.written[name.first].istitle():
        return True
    said = predicate(words, name.last, health) if is_all_rare or not sentence.written[name.first].islower() else None
    # "VISOR is a clinic" defines a thing, and "Wegener's granulomatosis" is an eponym.
    rest = words[name.last : name.last + 2]
    is_a_thing = rest in (["is", "a"], ["is", "an"]) or (is_alone and rest[:1] == ["'s"])
    is_plausible = (own[0] in word_class("ambiguous") or any(map(is_rare, own))) and not is_a_thing
    return said == "ill" or (said == "has" and (is_plausible or words[name.first - 1] in word_class("jobs")))
