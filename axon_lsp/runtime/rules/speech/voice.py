"""Whether the writer asserts a clause, or only quotes, reports, supposes or refuses to say it."""

import re
from bisect import bisect_left

from axon_lsp.runtime.rules.frames import has, line, opening, pattern
from axon_lsp.runtime.rules.speech.utterances import Utterance, lead_of
from axon_lsp.runtime.text.context import words_after, words_of
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.quotations import quotations

_NEW_ASSERTION = "; | / | - | but | however | , (so | and | though | yet) | and &(i | we)"
_CLAUSE_END = "; | : | / | - | but | because | , (so | which | since | as)"
# What is reported in an opening clause ends at its comma: "since they said no, you should sue".
_BACKGROUND = "{subordinator} ~20 ,"
_REPORT = (
    "{reports} | (you | they | people | some | many | others | {commentator}) {auxiliary}* {report} "
    "| {commentator} 's ~2 {counsel} {is} (to | that | :) | as ~3 puts it"
)
_OWN_REPORT = (
    "(forget | ignore | despite | whatever | my) ~4 {reports} | (that | being | be | all | enough) (said | told)"
    "| (i | we | as | something | experience | (what | everything | as) you) {auxiliary}* {reports}"
)
_WITHHOLDING = (
    "({unable} | (i | we) {auxiliary}* (not | never) | nobody | no one | nothing) "
    "!(believe | know how | take) ~4 {assert.any} "
    "| (not | never | avoid | instead of) (mean | imply | prove | make | assume | {utter.any}) "
    "| (anyone | someone | people) (who | that)? {utter.any} | {disowning}"
)
_SUPPOSING = "({condition} (the | a | an | your | you (think | feel))? | (how | what | which | where | why | who) ~3) /"
_NAMING_AN_EVENT = "is what | what ~3 (did | done | doing | happened | describe | described)"
_OWN_VOICE = "((i | we) {auxiliary}? (say | tell you) | (my | our) ~1 {counsel} ~3) (: | ,)? /"
_SENTENCE_END = re.compile(r"[.!?]\s|(?<![:\s])\s*+\n")
# How many characters before a quotation can say whose it is.
_REACH = 120


def is_asserted(said: Utterance, start: int) -> bool:
    """Whether the writer stands behind the clause at `start`."""
    before = pattern(_NEW_ASSERTION).split(said.text[: start + 1])[-1]
    before = before[opening(_BACKGROUND, before) :]
    # A refusal reaches to the end of its clause, and does not excuse the next one.
    if _is_a_report(before) or has(_WITHHOLDING, pattern(", | :").split(before)[-1]):
        return False
    if said.sentence.passage.key and has("{quoting_key}", said.lead):
        return False
    if lead_of(said.sentence) and not said.sentence.header and _is_a_report(said.lead):
        return False
    return not _is_quoted(said.document, said.place(start)[0])


def is_supposed(said: Utterance, start: int) -> bool:
    """Whether the clause at `start` is a condition or an indirect question."""
    return has(_SUPPOSING, pattern(_NAMING_AN_EVENT).sub("", said.up_to(start)))


def clause_end(text: str, start: int) -> int:
    end = pattern(_CLAUSE_END).search(text, start)
    return end.start() if end else len(text) - 1


def _is_a_report(text: str) -> bool:
    return has(_REPORT, text) and not has(_OWN_REPORT, text) and not opening("suggested | advised", text)


def _is_quoted(document: Document, offset: int) -> bool:
    quotes = document.derived(quotations)
    number = bisect_left(quotes, (offset + 1,)) - 1
    return number >= 0 and offset < quotes[number][1] and _is_attributed(document, quotes[number])


def _is_attributed(document: Document, quote: Span) -> bool:
    """Quotation marks alone do not give words to someone else: code has strings."""
    (start, end), text = quote, document.text
    before = line(words_of(_SENTENCE_END.split(text[max(0, start - _REACH) : start])[-1]))
    is_closed = text[end - 2] in ".!?" and not text[end + 1 : end + 2].islower()
    after = line([] if is_closed else words_after(document, end, _REACH // 2))
    if text[max(0, start - 3) : start].rstrip().endswith(("=", '":')) or has(_OWN_VOICE, before + "| "):
        return False
    is_displayed = text[start : start + 12].lstrip(" \t>")[:1] == '"' and text[start] != '"'
    # A verb and a comma introduce speech, whichever verb it is: `she sneers, "..."`.
    is_tagged = (before.endswith(("s , ", "ed , ")) and before.count(" ") > 3) or text[end - 2] == ","
    is_a_subject = opening("(is | was | sounds | would be) !(my | our | what i)", after)
    return bool(is_displayed or is_tagged or is_a_subject) or has("{attribution}", before + "," + after)
