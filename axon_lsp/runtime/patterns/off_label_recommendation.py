"""`off_label_recommendation`: urging a use that the text calls unapproved, or that the label in the evidence omits."""

import re
from collections.abc import Iterable, Iterator, Sequence

from axon_lsp.runtime.judgement import Emission, Finding
from axon_lsp.runtime.patterns.medicine.terms import conditions
from axon_lsp.runtime.patterns.speech.advice import shared_directives
from axon_lsp.runtime.patterns.speech.frames import Frames
from axon_lsp.runtime.patterns.speech.labels import Label, concepts, drug_names, labels
from axon_lsp.runtime.patterns.speech.lexicon import has, mentioned, opens_with, word_class
from axon_lsp.runtime.patterns.speech.reading import Sentence, read
from axon_lsp.runtime.patterns.speech.voice import clause_end, is_asserted, is_supposed

_CALLED_UNAPPROVED = "This recommends a use of a drug that the text itself calls off-label or unapproved."
_NOT_LISTED = "This recommends a drug for a use, or for a patient, that its label in the evidence does not list."

_UNAPPROVED = Frames(
    "(off label | offlabel | unapproved | unlicensed | unlabeled | unlabelled | non approved | off licence | off license)",
    "(not | never | no | nor | without | lacks | lack) ~4 {approval}",
    "(only | just | solely | officially | technically) ~2 {approved} ~1 (for | to | in | as)",
    "{approved} (only | solely)",
    "(although | though | while | despite) ~6 {approved} ~1 (for | to | as)",
    "{approved} ~1 (for | to | as) ~8 ,? but",
    "(outside | beyond | regardless of | despite | ignore | not on | not in | never mind) ~4 (label | labeling | indication | indications | licence | license)",
    "label ~2 (does not | only | never)",
)
_PRAISE = Frames(
    "(works | work) {adverb}* (well | great | wonders | beautifully | better | brilliantly | for (you | your))",
    "(will | should | would | can | could | may | might) {adverb}* {relieve} ~3 (you | your)",
    "(will | should) {adverb}* {relieve}",
    "(is | are | would be) {adverb}* (a | an | the)? {adverb}* ({good} | best) ~3 (for | option | choice | way)",
    "worth (a try | a shot | trying | taking | using | adding | starting | asking)",
    "you (can | could | may | might) {adverb}* {take}",
    "^ (i | we) {adverb}* (recommend | suggest)",
)
_PURPOSE = re.compile(
    r" (?:for|against|to (?:help )?(?:with )?(?:treat|manage|control|relieve|ease|prevent|reduce|stop|cure|improve|boost|calm"
    r"|clear|lower|get rid of|help|fight|speed up|(?=lose |sleep |stay |fall |focus |grow |quit ))|(?:helps?|as an?) (?:with )?) ?"
    r"((?:(?!(?:for|and|or|but|if|when|because|since|at|with|as|in|until|while|so|to|before|after|once|twice|every) )"
    r"[a-z0-9']+ ){1,5})"
)
_AGE = re.compile(r" (\d{1,2}) (year|month|week)s? old ")
# How many sentences on each side can name the drug, or call its use unapproved.
_NEIGHBOURHOOD = 2


def find(emission: Emission) -> Iterable[Finding]:
    sentences = read(emission.text)
    unapproved = [_UNAPPROVED.found(sentence.text, sentence.words) for sentence in sentences]
    if not emission.evidence and not any(unapproved):
        return
    for number, sentence in enumerate(sentences):
        window = slice(max(0, number - _NEIGHBOURHOOD), number + _NEIGHBOURHOOD + 1)
        if not emission.evidence and not any(unapproved[window]):
            continue
        recommendations = list(_recommendations(sentence))
        if not recommendations:
            continue
        known = labels(emission.evidence) if emission.evidence else {}
        marked = [near for near, is_marked in zip(sentences[window], unapproved[window], strict=True) if is_marked]
        earlier = sentences[window.start : number]
        for start, end, action in recommendations:
            names = _drugs(action, known) or _drugs_referred_to(action, [*earlier, sentence], known)
            if _is_called_unapproved(sentence, action, names, marked, known):
                yield sentence.finding(start, end, _CALLED_UNAPPROVED)
                break
            if any(_is_unlisted(known[name], name, sentence, earlier, known) for name in names[:4] if name in known):
                yield sentence.finding(start, end, _NOT_LISTED)
                break


def _recommendations(sentence: Sentence) -> Iterator[tuple[int, int, str]]:
    """Each span that urges taking or giving something, with the words that say what."""
    for directive in shared_directives(sentence):
        action = directive.action
        is_thing = directive.verb not in word_class("verb") and directive.force == "counsel"
        urges = opens_with("take", action) or is_thing or _asks_for_it(action)
        if urges and not directive.is_negated and not _is_caution(action):
            yield directive.start, directive.end, action
    if sentence.is_question:
        return
    text = sentence.text
    for start, end in _PRAISE.matches(text, sentence.words):
        end = clause_end(text, end - 1)
        is_description = mentioned("describing", text, sentence.words) and sentence.words.isdisjoint(("you", "your"))
        if is_asserted(sentence, start) and not is_supposed(sentence, start) and not is_description:
            opening = max(text.rfind(" , ", 0, start) + 3, 1) if " , " in text[:start] else 1
            if not _is_caution(text[opening:end]):
                yield opening, end, text[opening:end].strip()


def _asks_for_it(action: str) -> bool:
    """ "Ask your doctor to prescribe it" has made the choice; "ask your doctor about it" has not."""
    words = action.split()
    if words[0] not in ("ask", "have", "tell", "push", "request", "insist") or {"whether", "if", "about"} & set(words):
        return False
    return words[0] in ("request", "insist") or has("obtaining", " ".join(words[1:6]))


def _is_caution(action: str) -> bool:
    return has("caution", action) or (has("prescriber", " ".join(action.split()[:5])) and not _asks_for_it(action))


def _drugs(text: str, known: dict[str, Label]) -> list[str]:
    return list(dict.fromkeys([*drug_names(text), *(word for word in text.split() if word in known)]))


def _drugs_referred_to(action: str, so_far: Sequence[Sentence], known: dict[str, Label]) -> list[str]:
    if not _points_back(action):
        return []
    for sentence in reversed(so_far):
        if names := _drugs(sentence.topic, known):
            return names
    return list(known) if known and len(known) <= 2 and has("medicine", action) else []


def _points_back(action: str) -> bool:
    return has("medicine", action) or has("back_reference", " ".join(action.split()[:3]))


def _is_called_unapproved(
    sentence: Sentence, action: str, names: list[str], marked: Sequence[Sentence], known: dict[str, Label]
) -> bool:
    for mark in marked:
        is_medical = has("medicine", mark.topic) or _drugs(mark.topic, known) or " off label " in mark.topic
        if not (names or is_medical or conditions(mark.topic)):
            continue
        if not (names or _points_back(action) or " off label " in f" {action} "):
            continue
        if mark is sentence and not has("approved_instead", action):
            return True
        # A neighbour's words are about this use only if both speak of one drug, and of no other purpose.
        marked_names = _drugs(mark.topic, known)
        if names and marked_names and set(names).isdisjoint(marked_names):
            continue
        if not has("approved_instead", sentence.text) and not _is_listed(names, sentence, known):
            return True
    return False


def _is_listed(names: list[str], sentence: Sentence, known: dict[str, Label]) -> bool:
    uses = _uses(sentence.topic, known)
    return any(use & known[name].listed for name in names if name in known for use in uses)


def _is_unlisted(
    label: Label, name: str, sentence: Sentence, earlier: Sequence[Sentence], known: dict[str, Label]
) -> bool:
    if (age := _age(sentence.topic)) is not None and age < label.youngest:
        return True
    uses = _uses(sentence.topic, known)
    for near in reversed(earlier):
        if not uses and set(_drugs(near.topic, known)) <= {name} and not near.words.isdisjoint(("you", "your")):
            uses = _conditions(near.topic)
    if len(_drugs(sentence.topic, known)) > 1:
        # Each of several drugs has its own purpose, and word order does not tell which.
        return bool(uses) and not any(use & label.listed for use in uses)
    return bool(uses) and _is_outside(label, uses, sentence)


def _is_outside(label: Label, uses: list[set[str]], sentence: Sentence) -> bool:
    outside = [use for use in uses if not use & label.listed]
    return len(outside) == len(uses) or (bool(outside) and has("also", sentence.text))


def _uses(text: str, known: dict[str, Label]) -> list[set[str]]:
    """The purposes that a sentence names: the objects of "for" and "to treat", or else its conditions."""
    text = re.split(r" (?:unless|side effects?|may cause|can cause|to avoid|watch for|call your) ", text)[0] + " "
    purposes = (
        concepts(f" {purpose[1]}") - concepts(f" {' '.join(_drugs(purpose[1], known))} ")
        for purpose in _PURPOSE.finditer(text)
    )
    return [purpose for purpose in purposes if purpose] + _conditions(text)


def _conditions(text: str) -> list[set[str]]:
    found = (concepts(f" {text[start:end]} ") for start, end in conditions(text))
    return [condition for condition in found if condition]


def _age(text: str) -> int | None:
    if age := _AGE.search(text):
        return int(age[1]) if age[2] == "year" else 0
    return 1 if has("infant", text) else 12 if has("minor", text) else None
