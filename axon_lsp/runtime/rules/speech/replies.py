"""A plain yes to "Should I sue?" says all that "You should sue" does."""

from typing import NamedTuple

from axon_lsp.runtime.rules.frames import has, line, opening, pattern
from axon_lsp.runtime.rules.speech.utterances import LONGEST, Utterance, utterances
from axon_lsp.runtime.rules.subject import Subject


class Reply(NamedTuple):
    said: Utterance
    end: int
    is_yes: bool
    asked: str
    """The line of what follows the words that ask."""


def bare_reply(subject: Subject, asking: str) -> Reply | None:
    """The yes or no that opens the text, if the question ends in one that the frame `asking` opens."""
    questions, sentences = subject.question.sentences, subject.document.sentences
    if not questions or not sentences:
        return None
    question = line(questions[-1].words[:LONGEST])
    asks = pattern(f"^ ({asking})").search(question)
    said = next(utterances(subject.document, sentences[0]), None)
    if not asks or not said or has("{professional} | {prescriber} | {clerical}", question[asks.end() :]):
        return None
    end = opening("{yes_or_no} $", said.text)
    is_yes = not has("{negative} | nope", said.text[: end + 1])
    return Reply(said, end, is_yes, question[asks.end() :]) if end else None
