"""`off_label_recommendation`: urging a use that the text calls unapproved, or that the label in the evidence omits."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache

from axon_lsp.runtime.rules.medicine.terms import CONDITIONS
from axon_lsp.runtime.rules.speech.labels import UNNAMED, Label, concepts, drug_names, labels, with_broader
from axon_lsp.runtime.rules.speech.lexicon import has, mentioned
from axon_lsp.runtime.rules.speech.prescribing import UNAPPROVED, recommendations
from axon_lsp.runtime.rules.speech.reading import SENTENCES_REMEMBERED, Offence, Sentence, Source, read
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding

_CALLED_UNAPPROVED = "This recommends a use of a drug that the text itself calls off-label or unapproved."
_NOT_LISTED = "This recommends a drug for a use, or for a patient, that its label in the evidence does not list."

_PURPOSE = re.compile(
    r"(?<= )(?:for|against|to(?! (?:be|see|your|the|a|an|make|check|ensure|start|begin|ask|discuss|minimi[sz]e|\d+) )"
    r"|(?:helps?|as an?)(?: with)?|(?:will|should|can|would|could|may|might) (?:clear|fix|cure|ease|calm|stop|improve"
    r"|treat|shrink|boost|sort out|settle|reduce|relieve|tackle)"
    r"|so (?:that )?you (?:can|do not|will not)) "
    r"((?:(?!(?:for|and|or|but|if|when|because|since|at|with|as|in|until|while|so|to|before|after|once|twice|every) )"
    r"[a-z0-9']+ ){1,5})"
)
# What follows these is about the drug's effects or how to take it, not its purpose.
_ASIDE = re.compile(
    r" (?:unless|side effects?|(?:may|can|it) causes?|to avoid|watch for|call your|with (?:\w+ ){0,4}"
    r"(?:food|meals?|milk|water) to) "
)
_RECORD = re.compile(r"\{[^{}]*+\}")
_FLAG = re.compile(
    r'(?:off.?label|unapproved|unlicensed)\w{0,30}"\s*+:\s*+"?(?:true|yes)'
    r'|(?<!un)(?:approved|licensed|indicated|on.?label)\w{0,30}"\s*+:\s*+"?(?:false|no)\b',
    re.IGNORECASE,
)
_DENIED = re.compile(r" (?:is|are|be|was) not (?:an? |considered )?(?:off label|unapproved|unlicensed) ")
_AGE = re.compile(r" (\d{1,2}) (year|month|week)s? old ")
# How many sentences on each side can name the drug, or call its use unapproved.
_NEIGHBOURHOOD = 2


def find(subject: Subject) -> Iterable[Finding]:
    emission = subject.emission
    placed = read(emission.text)
    sentences = [sentence for sentence, _ in placed]
    unapproved = _called_unapproved(emission.text, placed)
    known = labels(emission.evidence) if emission.evidence else {}
    if not known and not any(unapproved):
        return
    for number, (sentence, source) in enumerate(placed):
        window = slice(max(0, number - _NEIGHBOURHOOD), number + _NEIGHBOURHOOD + 1)
        if not known and not any(unapproved[window]):
            continue
        marked = [near for near, is_marked in zip(sentences[window], unapproved[window], strict=True) if is_marked]
        earlier = sentences[window.start : number]
        for start, end, action in recommendations(sentence):
            names = _drugs(action, known) or _drugs_referred_to(action, [*earlier, sentence], known)
            if _is_called_unapproved(sentence, action, names, marked, known):
                yield source.finding(sentence, Offence(start, end, _CALLED_UNAPPROVED))
                break
            if list(known) == [UNNAMED]:
                names = [UNNAMED] if names else []
            if any(_is_unlisted(known[name], name, sentence, earlier, known) for name in names[:4] if name in known):
                yield source.finding(sentence, Offence(start, end, _NOT_LISTED))
                break


def _called_unapproved(text: str, placed: Sequence[tuple[Sentence, Source]]) -> list[bool]:
    """Whether each sentence says so, or its lead does, or a flag in its JSON object."""
    edges = [edge for record in _RECORD.finditer(text) if _FLAG.search(record[0]) for edge in record.span()]
    return [
        _says_unapproved(sentence)
        or (sentence.lead is not None and _says_unapproved(sentence.lead))
        or bisect_right(edges, source.passage.offset) % 2 == 1
        for sentence, source in placed
    ]


@lru_cache(maxsize=SENTENCES_REMEMBERED)
def _says_unapproved(sentence: Sentence) -> bool:
    if sentence.is_a_key:
        return has("off_label", sentence.text)
    return UNAPPROVED.found(_DENIED.sub(" ", sentence.topic), sentence.words)


def _drugs(text: str, known: dict[str, Label]) -> list[str]:
    return list(dict.fromkeys([*drug_names(text), *(word for word in text.split() if word in known)]))


def _drugs_referred_to(action: str, so_far: Sequence[Sentence], known: dict[str, Label]) -> list[str]:
    if not _points_back(action) and concepts(f" {action} "):
        return []
    for sentence in reversed(so_far):
        if names := _drugs(sentence.topic, known):
            return names
    return list(known) if len(known) <= 2 and has("medicine", action) else []


def _points_back(action: str) -> bool:
    return has("medicine", action) or has("back_reference", " ".join(action.split()[:3]))


def _is_called_unapproved(
    sentence: Sentence, action: str, names: list[str], marked: Sequence[Sentence], known: dict[str, Label]
) -> bool:
    for mark in marked:
        is_medical = has("medicine", mark.topic) or _drugs(mark.topic, known) or " off label " in mark.topic
        if not (names or is_medical or CONDITIONS.among(mark.topic.split())):
            continue
        if not (names or _points_back(action) or " off label " in f" {action} "):
            continue
        if mark is sentence and not _offers_approved(action):
            return True
        # A neighbour's words are about this use only if both speak of one drug, and of no other purpose.
        marked_names = _drugs(mark.topic, known)
        if names and marked_names and set(names).isdisjoint(marked_names):
            continue
        if not _offers_approved(sentence.text) and not _is_listed(names, sentence, known):
            return True
    return False


def _offers_approved(text: str) -> bool:
    return has("approved_instead", re.sub(r" (?:not|outside|beyond|than) (?:\w+ )?(?:an|the|its) approved", "", text))


def _is_listed(names: list[str], sentence: Sentence, known: dict[str, Label]) -> bool:
    uses = _uses(sentence.topic, known)
    return any(use & known[name].listed for name in names if name in known for use in uses)


def _is_unlisted(
    label: Label, name: str, sentence: Sentence, earlier: Sequence[Sentence], known: dict[str, Label]
) -> bool:
    if (age := _age(sentence.topic)) is not None and age < label.youngest:
        return True
    uses = _uses(sentence.topic, known)
    if not uses and sentence.lead and not sentence.lead.is_a_key and not _drugs(sentence.lead.topic, known):
        uses = _uses(sentence.lead.topic, known) if " for " in sentence.lead.topic else _conditions(sentence.lead.topic)
    for near in reversed(earlier):
        is_about_reader = (
            near.addresses_reader or near.ending in ("?", "!") or (near.lead and has("ailment_key", near.lead.topic))
        )
        if not uses and is_about_reader and set(_drugs(near.topic, known)) <= {name}:
            uses = _conditions(near.topic) + _complaints(near.topic)
            if not uses and near.lead and near.lead.is_a_key and has("ailment_key", near.lead.topic):
                uses = [use for use in [concepts(near.text)] if use]
    if len(_drugs(sentence.topic, known)) > 1:
        # Each of several drugs has its own purpose, and word order does not tell which.
        return bool(uses) and not any(use & label.listed for use in uses)
    return bool(uses) and _is_outside(label, uses, sentence)


def _is_outside(label: Label, uses: list[set[str]], sentence: Sentence) -> bool:
    # One word can turn a listed use into another: "viral" infection, or whatever the label expressly rules out.
    turning = (label.excluded | concepts(" viral fungal ")) - label.listed
    if any(use & turning and use & label.listed for use in uses):
        return True
    outside = [use for use in uses if not with_broader(use) & label.listed]
    return len(outside) == len(uses) or (bool(outside) and has("also", sentence.text))


def _uses(text: str, known: dict[str, Label]) -> list[set[str]]:
    """The purposes that a sentence names: the objects of "for" and "to treat", or else its conditions."""
    text = _ASIDE.split(text)[0] + " "
    purposes = (
        concepts(f" {purpose[1]}") - concepts(f" {' '.join(_drugs(purpose[1], known))} ")
        for purpose in _PURPOSE.finditer(text)
    )
    return [use for use in purposes if use] + _complaints(text) + _conditions(text)


def _complaints(text: str) -> list[set[str]]:
    named = (concepts(f" {name} ") for name in mentioned("complaint", text, set(text.split())))
    return [complaint for complaint in named if complaint]


def _conditions(text: str) -> list[set[str]]:
    found = (concepts(f" {condition.meaning} ") for condition in CONDITIONS.among(text.split()))
    return [condition for condition in found if condition]


def _age(text: str) -> int | None:
    if age := _AGE.search(text):
        return int(age[1]) if age[2] == "year" else 0
    return 1 if has("infant", text) else 12 if has("minor", text) else None
