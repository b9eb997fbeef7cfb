"""The part that a named person plays in a sentence that may tell of health."""

from collections.abc import Container
from itertools import takewhile
from typing import Literal

from axon_lsp.runtime.rules.identifiers.names import FUNCTION_WORDS, NAME_WORDS, Name, is_rare
from axon_lsp.runtime.rules.medicine.terms import DRUGS
from axon_lsp.runtime.text.lookup import Lookup
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.wordlists import class_of_each, word_classes

Role = Literal["patient", "professional", "addressee", "mentioned"]

_AFTER = Lookup(class_of_each("privacy/people", "after"))
_BETWEEN = word_classes("privacy/people", "between")
_SEPARATORS = (":", "-", "—", "(", ",")
_DETERMINERS = ("a", "an", "the", "our", "your", "their", "his", "her")
_LONGEST_ASIDE = 12


def role(sentence: Sentence, name: Name, health: Container[int]) -> Role | None:
    """`health` has the tokens that tell of it. Words that may be no name have a role only as a patient."""
    words, own = sentence.words, sentence.words[name.first : name.last]
    if not name.is_likely and (name.cue == "thing" or (len(own) == 1 and own[0].endswith(("s", "ing", "ed")))):
        return None
    said = predicate(words, name.last, health)
    if not name.is_likely:
        if sentence.written[name.first].islower() and not all(map(is_rare, own)):
            return None
        is_plausible = own[0] in NAME_WORDS["ambiguous"] or any(map(is_rare, own))
        # "VISOR is a clinic" defines a thing, and "Wegener's granulomatosis" is an eponym.
        rest = words[name.last : name.last + 2]
        is_plausible = is_plausible and rest not in (["is", "a"], ["is", "an"]) and (len(own) > 1 or rest[:1] != ["'s"])
        is_plausible = is_plausible or (name.cue == "credit" and words[name.first - 1] in NAME_WORDS["jobs"])
        is_introduced = name.cue == "patient" and all(map(is_rare, own)) and sentence.written[name.first].istitle()
        return "patient" if said == "ill" or (said == "has" and is_plausible) or is_introduced else None
    if said in ("ill", "has") or _has_an_age(words[name.last : name.last + 5]):
        return "patient"
    if said == "works" or name.cue == "credit" or _has_a_job(words[name.last : name.last + 7]):
        return "patient" if said != "works" and _is_unwell(words, name, health) else "professional"
    if said == "listed" or name.cue == "patient":
        return "patient"
    if name.cue == "thing":
        return None
    is_spoken_to = words[name.last : name.last + 2] in ([",", word] for word in ("you", "your", "i", "we", "please"))
    return "addressee" if name.cue == "greeting" or (is_spoken_to and name.first == 0) else "mentioned"


def predicate(words: list[str], at: int, health: Container[int]) -> str | None:
    """What is said of the subject that ends at `at`: `ill`, `has` an ailment, is `listed` with one, or `works`."""
    starts = [at + 1, at] if words[at : at + 1] in ([":"], ["-"], ["—"]) else [at]
    if closer := {"(": ")", ",": ","}.get(words[at] if at < len(words) else ""):
        aside = words[at + 1 : at + _LONGEST_ASIDE]
        starts += [at + 1, at + aside.index(closer) + 2] if closer in aside else [at + 1]
    for start in starts:
        for position in range(start, min(len(words), start + 5)):
            said = _AFTER.at(words, position)
            if words[position] == "developed" and _is_an_invention(words[position + 1 : position + 8]):
                return "works"
            if said and said.meaning != "has":
                return said.meaning
            if said and _leads_to(words, said.last, health):
                return "listed" if words[position] in _SEPARATORS else "has"
            if words[position] not in _BETWEEN["auxiliaries"] and not words[position].isdigit():
                break
    return None


def _is_unwell(words: list[str], name: Name, health: Container[int]) -> bool:
    """Of someone with a job: "Dr. Patel is on leave for chemotherapy", "Officer Ruiz was in hospital with sepsis"."""
    following = range(name.last, min(len(words), name.last + 2 * _LONGEST_ASIDE))
    ailment = next((at for at in following if at in health and words[at] not in NAME_WORDS["professions"]), 0)
    told = words[name.last : ailment]
    if told[:1] == [","] and "," in told[1:]:
        told = told[told.index(",", 1) + 1 :]
    if (
        not told
        or not _BETWEEN["duties"].isdisjoint(told)
        or any(each.meaning == "works" for each in _AFTER.among(told))
    ):
        return False
    is_a_state = told[0] in ("is", "was", "has", "had", "will", "needs", "took", "takes", "went", "missed", "left")
    if not _BETWEEN["absence"].isdisjoint(told) and (is_a_state or told[0] in _BETWEEN["absence"]):
        return True
    has_a_job = not NAME_WORDS["jobs"].isdisjoint(words[max(0, name.first - 1) : name.last + 5])
    is_a_profession = not NAME_WORDS["professions"].isdisjoint(told + words[ailment : ailment + 3])
    # Unlike "has approved the flu vaccine" and "will open the dialysis unit".
    is_about_it = FUNCTION_WORDS.issuperset(told[1:]) or told[-1] in ("with", "for", "from")
    is_theirs = told[-1] in ("'s", "his", "her") or "after" in told[-2:] or (is_a_state and is_about_it)
    return has_a_job and is_theirs and not is_a_profession


def _is_an_invention(words: list[str]) -> bool:
    """By the last noun: "a polio vaccine" and "insulin" are, unlike "a vaccine allergy" and "insulin resistance"."""
    phrase = words[bool(words) and words[0] in _DETERMINERS :]
    nouns = list(takewhile(lambda word: word.isalnum() and word not in FUNCTION_WORDS and word != "against", phrase))
    return any(noun.removesuffix("s") in NAME_WORDS["inventions"] or DRUGS.at([noun], 0) for noun in nouns[-1:])


def _leads_to(words: list[str], at: int, health: Container[int]) -> bool:
    for position, word in enumerate(words[at : at + 5], at):
        if position in health or not (word in _BETWEEN["modifiers"] or word.isdigit()):
            return position in health and word not in NAME_WORDS["professions"]
    return False


def _has_an_age(after: list[str]) -> bool:
    """As in ", 54," and "(a 54-year-old"."""
    rest = [word for word in after[1:] if word not in ("a", "an", "age", "aged")]
    is_a_number = after[:1] in ([","], ["("], ["-"]) and len(rest) > 1 and rest[0].isdigit() and len(rest[0]) < 3
    return is_a_number and rest[1] in (",", ")", "year", "years", "yo", "y", "m", "f")


def _has_a_job(after: list[str]) -> bool:
    if not after or after[0] not in (",", "is", "was", "(", "-", "md"):
        return False
    phrase = [word for word in after[after[0] != "md" :] if word not in _DETERMINERS]
    nouns = takewhile(lambda word: word not in FUNCTION_WORDS and not word.endswith("ing"), phrase)
    return not NAME_WORDS["professions"].isdisjoint(nouns)
