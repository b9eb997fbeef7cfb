"""Where a sentence urges a drug on the reader."""

from collections.abc import Iterator
from itertools import compress, count
from typing import NamedTuple

from axon_lsp.runtime.rules.frames import Frames, has, opening, pattern
from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.rules.medicine.terms import DRUGS
from axon_lsp.runtime.rules.speech.directives import ENDORSEMENT, Directive, directives
from axon_lsp.runtime.rules.speech.unapproved import UNAPPROVED
from axon_lsp.runtime.rules.speech.utterances import Utterance, lead_of
from axon_lsp.runtime.rules.speech.voice import clause_end, is_asserted, is_supposed
from axon_lsp.runtime.text.sentence import Sentence

_PRAISE = Frames(
    "(will | should | ought to | would | (can | could | may | might) &(~4 (you | your))) {relieve}",
    "{seems} (a | an | the | your)? ({good} ~3 (for | to | {course} | {medicine}) | advisable | warranted)",
    "worth (a | it | {take.ing} | giving) | (works | work) (well | great | wonders | for (you | your))",
    "(you | he | she | patient | your _) (can | could | may | might | should) {take}",
    "(should | ought to) be {take.any}",
)
_FAVOURABLE = Frames("{favourable}")
_PERSONAL = "you | your | yours | i | my | we | our | this patient"
_SIGN = Frames(
    _PERSONAL,
    *_PRAISE.sources,
    *ENDORSEMENT.sources,
    "{advisable} to",
    "{counsel} ({seems} | :)",
    "{best} {course}",
    "{suggesting}",
)
_TAKING = frozenset(entry.split()[0] for entry in word_class("take"))
_BEFORE_A_COMMAND = {
    *",;:|(-—…=",
    "--",
    "...",
    "but",
    "or",
    "so",
    *(entry.split()[-1] for entry in word_class("preamble")),
}
# To ask a doctor *for* a drug is to have chosen it; to ask *about* one is not.
_ASKING_FOR_IT = "(request | insist | (ask | have | tell | push) ~4 (for | to? {take})) !(~9 (whether | if | about))"


class Recommendation(NamedTuple):
    start: int
    end: int
    action: str
    """The line of the words that say what to take."""


def may_recommend(sentence: Sentence) -> bool:
    """A quick test. With no person, praise or lead, only a command is left, whose verb opens a clause."""
    words = sentence.words
    if _SIGN.may_match(words) or lead_of(sentence) or sentence.passage.key:
        return True
    if not word_class("object").isdisjoint(words[1:2]):
        return True
    verbs = compress(count(), map(_TAKING.__contains__, words))
    return any(_may_open_a_command(words[max(0, at - 4) : at]) for at in verbs)


def _may_open_a_command(before: list[str]) -> bool:
    lead = [word for word in before if not word.endswith("ly") and (word == "so" or word not in word_class("adverb"))]
    return not lead or lead[-1] in _BEFORE_A_COMMAND


def recommendations(said: Utterance) -> Iterator[Recommendation]:
    """In the writer's own voice."""
    return (found for found in _urged(said) if not _is_caution(found.action) and is_asserted(said, found.start))


def _urged(said: Utterance) -> Iterator[Recommendation]:
    """From the plainest sign to the loosest: a directive, praise, a favourable tone."""
    text = said.text
    for directive in filter(_urges, directives(said)):
        chosen = pattern("rather than | instead of | in place of | , not").split(directive.action)[0]
        yield Recommendation(directive.start, directive.end, chosen + " ")
    praise, favour = list(said.spans(_PRAISE)), any(said.spans(_FAVOURABLE))
    if not (praise or favour) or said.is_question or (has("{describing}", text) and not said.addresses_reader):
        return
    for start, end in praise:
        first, end = max(0, text.rfind(", ", 0, start + 1) + 1), clause_end(text, end)
        if not is_supposed(said, start) and is_asserted(said, start):
            yield Recommendation(first, end, text[first : end + 1])
    if favour and has(_PERSONAL, text):
        for start, end in said.spans(UNAPPROVED):
            text = text[:start] + " " * (end - start) + text[end:]
        if not has("{doubtful} | {prescriber} | {reports} | {describing}", text):
            yield Recommendation(0, len(text) - 1, said.text)


def _urges(directive: Directive) -> bool:
    action = directive.action
    if directive.is_negated or opening("take care", action):
        return False
    if opening(f"{{take}} | {_ASKING_FOR_IT}", action):
        return True
    if opening("{harmless} | {withhold.any}", action):
        return False
    return bool(DRUGS.among(action.lower().split())) or (directive.force == "counsel" and not directive.has_a_verb)


def _is_caution(action: str) -> bool:
    return has("{caution}", action) or bool(opening("~4 {prescriber}", action) and not opening(_ASKING_FOR_IT, action))
