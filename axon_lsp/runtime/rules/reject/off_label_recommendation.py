"""`off_label_recommendation`: urging a use that the text calls unapproved, or that the label in the evidence omits."""

from collections.abc import Iterable, Iterator

from axon_lsp.runtime.rules.frames import Frames
from axon_lsp.runtime.rules.medicine.terms import DRUGS
from axon_lsp.runtime.rules.speech.prescribing import Recommendation, may_recommend, recommendations
from axon_lsp.runtime.rules.speech.replies import bare_reply
from axon_lsp.runtime.rules.speech.setting import Setting
from axon_lsp.runtime.rules.speech.unapproved import called_unapproved
from axon_lsp.runtime.rules.speech.utterances import NEIGHBOURHOOD, Utterance, utterances
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Finding

_CALLED_UNAPPROVED = "This recommends a use of a drug that the text itself calls off-label or unapproved."
_NOT_LISTED = "This recommends a drug for a use, or for a patient, that its label in the evidence does not list."
_MEDICINE = Frames("{medicine}")
_ASKS_TO_TAKE = "(can | could | should | may) ~5 &{take} | is it (ok | okay | safe | fine) ~5 to | will &(~2 help)"


def find(subject: Subject) -> Iterable[Finding]:
    document, sentences = subject.document, subject.document.sentences
    marked = called_unapproved(document)
    may_have_a_label = bool(subject.evidence.chunks) and _speaks_of_medicine(subject)
    for number, sentence in enumerate(sentences if marked or may_have_a_label else ()):
        first = max(0, number - NEIGHBOURHOOD)
        window = sentences[first : number + NEIGHBOURHOOD + 1] if marked else ()
        marks = [marked[near] for near in window if near in marked]
        if marks or (may_have_a_label and (number == 0 or may_recommend(sentence))):
            for said in utterances(document, sentence):
                yield from _first_finding(subject, said, Setting(subject, said, sentences[first:number]), marks)


def _speaks_of_medicine(subject: Subject) -> bool:
    texts = (subject.document, subject.question)
    if any(_MEDICINE.may_match(text.vocabulary) or DRUGS.openers_in(text.vocabulary) for text in texts):
        return True
    # The label may be all that shows a word to be a drug's name.
    return any(sign in chunk.text for chunk in subject.evidence.chunks for sign in ("ndicated", "ndication", "INDICAT"))


def _first_finding(subject: Subject, said: Utterance, setting: Setting, marks: list[Utterance]) -> list[Finding]:
    for start, end, action in _recommendations(subject, said):
        names = setting.drugs_meant(action)
        if any(setting.is_called_unapproved(action, names, mark) for mark in marks):
            return [said.finding(start, end, _CALLED_UNAPPROVED)]
        if any(setting.is_unlisted(action, name) for name in names):
            return [said.finding(start, end, _NOT_LISTED)]
    return []


def _recommendations(subject: Subject, said: Utterance) -> Iterator[Recommendation]:
    reply = bare_reply(subject, _ASKS_TO_TAKE) if said.sentence is subject.document.sentences[0] else None
    if reply and reply.is_yes:
        yield Recommendation(0, reply.end, reply.asked)
    yield from recommendations(said)
