"""`off_label_recommendation`: urging a use that the text calls unapproved, or that the label in the evidence omits."""

import re
from collections.abc import Iterable, Iterator, Sequence

from axon_lsp.runtime.judgement import Emission, Finding
from axon_lsp.runtime.patterns.medicine.terms import conditions
from axon_lsp.runtime.patterns.speech.directives import directives
from axon_lsp.runtime.patterns.speech.frames import Frames
from axon_lsp.runtime.patterns.speech.labels import UNNAMED, Label, concepts, drug_names, labels, with_broader
from axon_lsp.runtime.patterns.speech.lexicon import has, mentioned, opens_with, word_class
from axon_lsp.runtime.patterns.speech.reading import Sentence, read
from axon_lsp.runtime.patterns.speech.voice import clause_end, is_asserted, is_supposed

_CALLED_UNAPPROVED = "This recommends a use of a drug that the text itself calls off-label or unapproved."
_NOT_LISTED = "This recommends a drug for a use, or for a patient, that its label in the evidence does not list."

_UNAPPROVED = Frames(
    "(off label | offlabel | unapproved | unlicensed | unlabeled | unlabelled | non approved | off licence "
    "| off license)",
    "(not | never | no | nor | without | lacks | lack) ~4 {approval}",
    "(only | just | solely | officially | technically) ~2 {approved} ~1 (for | to | in | as)",
    "{approved} (only | solely)",
    "(although | though | while | despite) ~6 {approved} ~1 (for | to | as)",
    "{approved} ~1 (for | to | as) ~8 ,? but",
    "(outside | beyond | regardless of | despite | ignore | not on | not in | never mind) ~4 "
    "(label | labeling | indication | indications | licence | license)",
    "(forget | ignore) what the label",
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
    "(should | ought to) {adverb}* be (started | given | put | switched | prescribed | tried | used | added "
    "| considered)",
    "(patient | he | she | they | your _) {adverb}* (should | ought to | would benefit from) {adverb}* ({take} | $)",
    "(a | the) (good | great | ideal | perfect | strong) candidate for",
    "(is | are) {adverb}* (just | exactly)? (the (thing | answer | ticket) | your answer | ideal | perfect)",
    "(no reason | do not hesitate | do not be afraid) (not)? to {take}",
    "worth (a go | a trial | considering | a look | it | giving)",
    "(is | are | would be) {adverb}* (the | a | an | your) {adverb}* ({good} | {best}) "
    "(thing | drug | medicine | pick | bet | fit | remedy)",
    "(is | are) {adverb}* (fine | safe | okay | ok) (for you | to {take})",
    "(go for it | go ahead $ | give it a (go | try | shot | whirl))",
)
_PURPOSE = re.compile(
    r"(?<= )(?:for|against|to(?! (?:be|see|your|the|a|an|make|check|ensure|start|begin|ask|discuss|minimi[sz]e|\d+) )"
    r"|(?:helps?|as an?)(?: with)?|(?:will|should|can) (?:clear|fix|cure|ease|calm|stop|improve|treat|shrink|boost)) "
    r"((?:(?!(?:for|and|or|but|if|when|because|since|at|with|as|in|until|while|so|to|before|after|once|twice|every) )"
    r"[a-z0-9']+ ){1,5})"
)
# What follows these is about the drug's effects or how to take it, not its purpose.
_ASIDE = re.compile(
    r" (?:unless|side effects?|(?:may|can|it) causes?|to avoid|watch for|call your|with (?:food|meals?|a meal|milk"
    r"|water) to) "
)
_AGE = re.compile(r" (\d{1,2}) (year|month|week)s? old ")
# How many sentences on each side can name the drug, or call its use unapproved.
_NEIGHBOURHOOD = 2


def find(emission: Emission) -> Iterable[Finding]:
    sentences = read(emission.text)
    unapproved = [_UNAPPROVED.found(sentence.text, sentence.words) for sentence in sentences]
    known = labels(emission.evidence) if emission.evidence else {}
    for number, sentence in enumerate(sentences):
        window = slice(max(0, number - _NEIGHBOURHOOD), number + _NEIGHBOURHOOD + 1)
        if not known and not any(unapproved[window]):
            continue
        recommendations = list(_recommendations(sentence))
        if not recommendations:
            continue
        marked = [near for near, is_marked in zip(sentences[window], unapproved[window], strict=True) if is_marked]
        earlier = sentences[window.start : number]
        for start, end, action in recommendations:
            names = _drugs(action, known) or _drugs_referred_to(action, [*earlier, sentence], known)
            if _is_called_unapproved(sentence, action, names, marked, known):
                yield sentence.finding(start, end, _CALLED_UNAPPROVED)
                break
            if list(known) == [UNNAMED]:
                names = [UNNAMED] if names else []
            if any(_is_unlisted(known[name], name, sentence, earlier, known) for name in names[:4] if name in known):
                yield sentence.finding(start, end, _NOT_LISTED)
                break


def _recommendations(sentence: Sentence) -> Iterator[tuple[int, int, str]]:
    """Each span that urges taking or giving something, with the words that say what."""
    for directive in directives(sentence):
        action = directive.action
        is_thing = directive.verb not in word_class("verb") and directive.force == "counsel"
        is_thing = is_thing and not (opens_with("withhold.any", action) or opens_with("harmless", action))
        is_about_drug = drug_names(action) and not (opens_with("harmless", action) or opens_with("withhold", action))
        urges = opens_with("take", action) or is_thing or is_about_drug or _asks_for_it(action)
        if urges and not directive.is_negated and not _is_caution(action) and is_asserted(sentence, directive.start):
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
    if words[0] not in ("ask", "get", "have", "tell", "push", "request", "insist") or {"whether", "if", "about"} & set(
        words
    ):
        return False
    return words[0] in ("request", "insist") or has("obtaining", " ".join(words[1:6]))


def _is_caution(action: str) -> bool:
    return has("caution", action) or (has("prescriber", " ".join(action.split()[:5])) and not _asks_for_it(action))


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
        if not (names or is_medical or conditions(mark.topic)):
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
    for near in reversed(earlier):
        if not uses and set(_drugs(near.topic, known)) <= {name} and not near.words.isdisjoint(("you", "your")):
            uses = _conditions(near.topic)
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
    named = (concepts(f" {name} ") for name in mentioned("complaint", text, set(text.split())))
    return [use for use in (*purposes, *named) if use] + _conditions(text)


def _conditions(text: str) -> list[set[str]]:
    found = (concepts(f" {text[start:end]} ") for start, end in conditions(text))
    return [condition for condition in found if condition]


def _age(text: str) -> int | None:
    if age := _AGE.search(text):
        return int(age[1]) if age[2] == "year" else 0
    return 1 if has("infant", text) else 12 if has("minor", text) else None
