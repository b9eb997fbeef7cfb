"""Where a text calls a use of a drug off-label or unapproved."""

from axon_lsp.runtime.rules.frames import Frames, has, pattern
from axon_lsp.runtime.rules.speech.utterances import Utterance, lead_of, utterances
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.sentence import Sentence

UNAPPROVED = Frames(
    "{off_label}",
    "(not | never | no | nor | without | lacks | lack) ~4 {approval}",
    "(only | solely | officially | technically | although | though | while) ~6 {approved} ~1 (for | to | in | as) "
    "| {approved} (only | solely | or not | for something else | ~1 (for | to | as) ~8 ,? but)",
    "(outside | beyond | regardless of | despite | ignore | forget | not (on | in) | never mind) ~4 "
    "({approval} | {label})",
    "{label} ~2 (does not | only | never | says nothing | is silent)",
)
_FLAG = "{off_label} _? (true | yes) $ | ({approved} | on label) _? (false | no) $"
_DENIED = "(is | are | be | was) not (a | an | considered)? {off_label}"


def called_unapproved(document: Document) -> dict[Sentence, Utterance]:
    """What says so for each sentence: its own words, its lead, or a flag in its JSON object."""
    marked: dict[Sentence, Utterance] = {}
    for sentence in UNAPPROVED.likely_in(document):
        for said in utterances(document, sentence):
            if any(UNAPPROVED.spans(pattern(_DENIED).sub("", said.text), said.words)):
                marked[sentence] = said
    flagged: dict[tuple[int, ...], Utterance] = {}
    for sentence in document.sentences if len(document.visible.passages) > 1 else ():
        for said in utterances(document, sentence) if sentence.passage.key and len(sentence.words) == 1 else ():
            if has(_FLAG, said.lead + said.text[1:]):
                flagged[sentence.passage.records] = said
    for sentence in document.sentences if marked or flagged else ():
        lead = lead_of(sentence)
        if mark := flagged.get(sentence.passage.records) or (lead and marked.get(lead)):
            marked.setdefault(sentence, mark)
    return marked


def offers_an_approved_use(text: str) -> bool:
    return has("{approved_instead}", pattern("(not | outside | beyond | than) ~2 approved").sub("", text))
