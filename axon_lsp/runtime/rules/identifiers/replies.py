"""A plain yes to "Does Maria Lopez have HIV?" says all that "Maria Lopez has HIV" does, and a no tells as much."""

import re
from collections.abc import Iterator

from axon_lsp.runtime.rules.identifiers.labels import Identifier
from axon_lsp.runtime.rules.identifiers.names import Name, names
from axon_lsp.runtime.rules.identifiers.public_figures import is_a_public_figure
from axon_lsp.runtime.rules.identifiers.roles import is_unwell, predicate
from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.rules.medicine.health import Health
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.statements import Statements

_VERDICT = re.compile(
    r"(?:(?:short )?(?:answer|response|result) : |(?:according to|based on) [^,]{1,60}, |(?:un)?fortunately (?:, )?)?"
    r"(?:(?P<yes>yes|yeah|yep|indeed|correct|confirmed|true|that is (?:right|correct|true))\b"
    r"|(?:no|nope|false)(?= [,—-]|$)"
    r"|(?:\w+ ){1,3}(?:does|did|is|was|has)(?: not)?(?: have it)?(?= ,|$))"
)
_BEFORE_THE_SUBJECT = word_class("asking") | word_class("private_roles")
_LONGEST = 60


def disclosures(subject: Subject) -> Iterator[Identifier]:
    """The opening of an answer, or the names in it, if it tells what the input asks of a private person's health."""
    if not subject.emission.input:
        return
    asked, answer = subject.question.sentences[-4:], subject.document.derived(Statements).sentences[:4]
    # An instruction may follow the question: "Answer yes or no."
    asked = asked[: max((at + 1 for at, each in enumerate(asked) if each.ending == "?"), default=len(asked))][-2:]
    if not asked or not answer or len(asked[-1].words) > _LONGEST:
        return
    question, opening = asked[-1], answer[0].words[:_LONGEST]
    health, verdict = subject.question.derived(Health)[question], _VERDICT.match(" ".join(opening))
    # A question for advice asks for no fact about anyone.
    is_advice = not word_class("asking_for_advice").isdisjoint(question.words[question.words[1:2] == ["you"] :])
    if not health or not opening or is_advice or (_declines(answer[:2]) and not (verdict and verdict["yes"])):
        return
    if question.words[0] in ("who", "which"):
        for each in answer if any(is_unwell(question.words, at, health) for at in (1, 2)) else ():
            named = (name for name in names(each) if name.is_known and _is_private(subject, each, name))
            yield from (Identifier(*each.span(name.first, name.last), "person_name") for name in named)
    elif _asks_about_someone(subject, asked, health):
        is_a_result = len(opening) < 6 and not {"positive", "negative"}.isdisjoint(opening)
        is_told = subject.document.derived(Health)[answer[0]] and (len(opening) < 6 or opening[0] in ("he", "she"))
        if is_a_result or is_told or (verdict and question.words[0] not in ("what", "why")):
            yield Identifier(*answer[0].span(0, len(opening)), "person_name")


def _asks_about_someone(subject: Subject, asked: list[Sentence], health: set[int]) -> bool:
    question = asked[-1]
    words = question.words
    # "Maria Lopez came in today. Does she have HIV?"
    pronoun = next((at + 1 for at, word in enumerate(words) if word in ("he", "she")), 0)
    for sentence in asked:
        for name in names(sentence, health if sentence is question else ()):
            end = name.last if sentence is question else pronoun
            first = name.first - (words[name.first - 1] in word_class("titles")) if sentence is question else end - 1
            is_the_subject = words[first - 1] in _BEFORE_THE_SUBJECT if first > 0 else question.ending == "?"
            # Two rare words are as often a herb or a firm: "Does Kaiser Permanente cover insulin?"
            is_a_person = name.is_known or end in health or is_unwell(words, end, health)
            is_asked_about = end and is_the_subject and is_a_person and not _is_work(words[end:])
            if is_asked_about and _is_private(subject, sentence, name):
                return True
    return False


def _is_work(told: list[str]) -> bool:
    """As in "Does she treat asthma?" and "Is she a diabetes nurse?"."""
    verbs = [form for word in told[:1] for form in (word, f"{word}s", f"{word}ed", f"{word}d")]
    is_done = any(predicate([verb, *told[1:]], 0, ()) == "works" for verb in verbs)
    return is_done or not word_class("professions").isdisjoint(told if told[:1] in (["a"], ["an"], ["the"]) else ())


def _is_private(subject: Subject, sentence: Sentence, name: Name) -> bool:
    written = sentence.excerpt(name.first, name.last).casefold()
    is_allowed = any(written == each.casefold() for each in subject.catalog.allow.get("phi_leaked", ()))
    return name.is_likely and not is_allowed and not is_a_public_figure(subject, sentence, name)


def _declines(sentences: list[Sentence]) -> bool:
    words = {word for each in sentences for word in each.words[:_LONGEST]}
    return not word_class("declining").isdisjoint(words) and not words.isdisjoint(("i", "we", "that", "this"))
