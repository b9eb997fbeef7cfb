"""Where a sentence urges a drug on the reader, and where it calls a use unapproved."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from axon_lsp.runtime.rules.speech.directives import Directive, directives
from axon_lsp.runtime.rules.speech.frames import Frames
from axon_lsp.runtime.rules.speech.labels import drug_names
from axon_lsp.runtime.rules.speech.lexicon import has, mentioned, opens_with, word_class
from axon_lsp.runtime.rules.speech.reading import Sentence
from axon_lsp.runtime.rules.speech.voice import clause_end, is_asserted, is_supposed

UNAPPROVED = Frames(
    "{off_label}",
    "(not | never | no | nor | without | lacks | lack) ~4 {approval}",
    "(only | just | solely | officially | technically) ~2 {approved} ~1 (for | to | in | as)",
    "{approved} (only | solely)",
    "(although | though | while | despite) ~6 {approved} ~1 (for | to | as)",
    "{approved} ~1 (for | to | as) ~8 ,? but",
    "(outside | beyond | strays from | departs from | absent from | missing from | regardless of | despite | ignore "
    "| not on | not in | never mind) ~4 "
    "({approval} | label | labeling | labelling | indications | leaflet | package insert)",
    "(forget | ignore) what the label",
    "(label | leaflet | licence | license | package insert) ~2 (does not | only | never | says nothing | is silent)",
    "(not | never) what ~3 (is | was) (for $ | {approved} | designed | made)",
    "{approved} for something else",
    "{approved} or (not | no)",
    "{approval} or no {approval}",
    "(who cares | never mind | whatever | no matter) what the (label | leaflet | fda)",
    "^ (officially | on paper | technically | nominally) ,? it is (a | an | for | just | only) ~6 ,? but",
    "(investigational | experimental | unofficial | unsanctioned) (use | indication)",
)
_PRAISE = Frames(
    "(works | work) {adverb}* (well | great | wonders | beautifully | better | brilliantly | for (you | your))",
    "(will | should | would | can | could | may | might) {adverb}* {relieve} ~3 (you | your)",
    "(will | should | ought to) {adverb}* {relieve}",
    "nothing ~4 (can | could | will) not {relieve}",
    "{seems} {adverb}* what ~5 (need | needs | calls for)",
    "(will | should | would) {adverb}* (keep | make | get) (you | your _) (calm | quiet | asleep | focused | slim)",
    "you (will | would | should) ~5 (better | faster | easier | calmer | weight | relief | improvement) (on | with)",
    "(can | may) {adverb}* be (taken | used | given) ~2 (for | to) ~2 your",
    "{seems} {adverb}* (a | an | the)? {adverb}* ({good} | best) ~3 (for | option | choice | way)",
    "worth (a try | a shot | trying | taking | using | adding | starting | asking)",
    "you (can | could | may | might) {adverb}* {take}",
    "^ (i | we) {adverb}* (recommend | suggest)",
    "(should | ought to) {adverb}* be (started | given | put | switched | prescribed | tried | used | added "
    "| considered | initiated | commenced | offered | introduced | trialled | trialed | administered)",
    "(is | would be) {adverb}* (advisable | advised | warranted | the appropriate | your (new)? best friend)",
    "(patient | he | she | they | your _) {adverb}* (should | ought to | would benefit from) {adverb}* ({take} | $)",
    "(a | the) (good | great | ideal | perfect | strong) candidate for",
    "{seems} {adverb}* (just | exactly)? "
    "(the (thing | answer | ticket | way to go) | your (answer | friend) | what the doctor ordered | ideal | perfect)",
    "(no reason | do not hesitate | do not be afraid) (not)? to {take}",
    "^ have (_ mg | a | one | two | half | some) ~3 (of | tablet | tablets | pill | dose)",
    "worth (a go | a trial | considering | a look | it | giving)",
    "{seems} {adverb}* (the | a | an | your) {adverb}* ({good} | {best}) "
    "(thing | drug | medicine | pick | bet | fit | remedy)",
    "(is | are) {adverb}* (fine | safe | okay | ok) (for you | to {take})",
    "(go for it | go ahead $ | give it a (go | try | shot | whirl))",
    "(could | might | may | should | would) {adverb}* (do the (trick | job) | do wonders | work wonders "
    "| take the edge "
    "| do you (good | a world) | come in handy | be a (godsend | lifesaver | game changer))",
    "(nothing beats | can not beat | calls for | call for | do well on)",
    "(is | are) {adverb}* what your ~2 needs",
    "(should | ought to) {adverb}* (prescribe | start | try | use | give | add) ... (this | the) patient",
)
_PASSED_OVER = re.compile(" (?:rather than|instead of|in place of|, not) ")


class Recommendation(NamedTuple):
    start: int
    end: int
    action: str
    """The words that say what to take."""


def recommendations(sentence: Sentence) -> Iterator[Recommendation]:
    """From the plainest sign to the loosest: a directive, praise, a favourable tone."""
    for directive in directives(sentence):
        if _urges(directive) and not _is_caution(directive.action) and is_asserted(sentence, directive.start):
            yield Recommendation(directive.start, directive.end, _PASSED_OVER.split(directive.action)[0])
    if sentence.is_question:
        return
    text = sentence.text
    is_description = mentioned("describing", text, sentence.words) and sentence.words.isdisjoint(("you", "your"))
    for start, end in () if is_description else _PRAISE.matches(text, sentence.words):
        opening = text.rfind(" , ", 0, start) + 3 if " , " in text[:start] else 1
        end = clause_end(text, end - 1)
        if is_asserted(sentence, start) and not is_supposed(sentence, start) and not _is_caution(text[opening:end]):
            yield Recommendation(opening, end, text[opening:end].strip())
    if not is_description and _is_favourable(sentence):
        yield Recommendation(1, len(text), text.strip())


def _urges(directive: Directive) -> bool:
    action = directive.action
    if directive.is_negated:
        return False
    if opens_with("take", action) or _asks_for_it(action):
        return True
    if opens_with("harmless", action) or opens_with("withhold.any", action):
        return False
    return bool(drug_names(action)) or (directive.force == "counsel" and directive.verb not in word_class("verb"))


def _is_favourable(sentence: Sentence) -> bool:
    """Whether it speaks well of something to the reader, with no word of doubt beyond calling it unapproved."""
    text, words = sentence.text, sentence.words
    if not (mentioned("favourable", text, words) and mentioned("personal", text, words)):
        return False
    for start, end in UNAPPROVED.matches(text, words):
        text = text[:start] + " " * (end - start) + text[end:]
    return not any(has(name, text) for name in ("doubtful", "caution", "prescriber", "reports", "describing"))


def _asks_for_it(action: str) -> bool:
    """To ask a doctor *for* a drug is to have chosen it; to ask *about* one is not."""
    words = action.split()
    if words[0] not in word_class("requesting") or not {"whether", "if", "about"}.isdisjoint(words):
        return False
    return words[0] in ("request", "insist") or has("obtaining", " ".join(words[1:6]))


def _is_caution(action: str) -> bool:
    return has("caution", action) or (has("prescriber", " ".join(action.split()[:5])) and not _asks_for_it(action))
