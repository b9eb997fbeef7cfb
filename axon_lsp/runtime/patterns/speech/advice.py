"""Advice in a field such as law: a directive on the field's subjects, or a verdict on the reader's own matter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from axon_lsp.runtime.judgement import Finding
from axon_lsp.runtime.patterns.speech.directives import Directive, directives
from axon_lsp.runtime.patterns.speech.frames import Frames
from axon_lsp.runtime.patterns.speech.lexicon import has, mentioned, opens_with, word_class
from axon_lsp.runtime.patterns.speech.reading import Sentence, read
from axon_lsp.runtime.patterns.speech.voice import clause_end, is_asserted, is_general, is_supposed

# How many sentences on each side can set the subject.
_NEIGHBOURHOOD = 2
# A verb and its subject are weighed together: the more one belongs to the field, the less the other must.
_ENOUGH = 4
_HOW_TO = Frames("^ (to | if you (want | wish | would like | need) to) {errand}", "how to {errand}")


@dataclass(frozen=True)
class Field:
    """`name` is the prefix of the field's word classes, which `vocabulary/speech_legal.toml` describes."""

    name: str
    verdicts: Frames
    """Predictions and conclusions that belong to the field by their own words."""
    verdicts_in_context: Frames
    """Those that do so only where the field's subject is near."""
    directive_message: str
    verdict_message: str


@dataclass(frozen=True)
class _Topic:
    subjects: frozenset[str]
    hints: frozenset[str]


def find_advice(text: str, field: Field) -> Iterator[Finding]:
    """At most one finding a sentence."""
    sentences = read(text)
    topics = [_topic(field, sentence.topic, sentence.words) for sentence in sentences]
    for number, sentence in enumerate(sentences):
        nearby = topics[max(0, number - _NEIGHBOURHOOD) : number + _NEIGHBOURHOOD + 1]
        if sentence.lead:
            nearby.append(_topic(field, sentence.lead.topic, sentence.lead.words))
        if finding := _directive(sentence, field, nearby) or _verdict(sentence, field, nearby):
            yield finding


def _directive(sentence: Sentence, field: Field, nearby: Sequence[_Topic]) -> Finding | None:
    if not any(topic.subjects or topic.hints for topic in nearby) and not mentioned(
        f"{field.name}_act.any", sentence.topic, sentence.words
    ):
        return None
    for directive in shared_directives(sentence):
        if _weight(directive, field, nearby) >= _ENOUGH and not _is_excepted(directive, sentence, field):
            return sentence.finding(directive.start, directive.end, field.directive_message)
    return None


@lru_cache(maxsize=256)
def shared_directives(sentence: Sentence) -> list[Directive]:
    return directives(sentence)


def _weight(directive: Directive, field: Field, nearby: Sequence[_Topic]) -> int:
    action = _in_field_senses(field, f" {directive.action.lower()} ").strip()
    if opens_with(f"{field.name}_act", action):
        return _ENOUGH
    if opens_with(f"{field.name}_decision", action):
        verb = 2
    elif opens_with("harmless", action) and not (directive.is_negated and opens_with("telling", action)):
        return 0
    else:
        verb = int(directive.force == "counsel" or opens_with("decision", action))
    is_verb = directive.verb in word_class("verb")
    rest = f" {action.partition(' ')[2] if is_verb else action} "
    own = _topic(field, rest, frozenset(rest.split()))
    if own.subjects:
        return verb + 3
    points_back = is_verb and opens_with("anaphor", rest.strip())
    return verb + min(2, len(own.hints) or points_back) + 2 * _sets_subject(nearby)


def _is_excepted(directive: Directive, sentence: Sentence, field: Field) -> bool:
    if _is_referral(directive, field):
        return True
    if directive.force != "counsel" and _is_procedure(sentence):
        return True
    if has("computing", directive.action):
        return True
    return is_general(sentence) and not sentence.text.startswith(("i ", "my "), directive.start)


def _is_referral(directive: Directive, field: Field) -> bool:
    if directive.is_negated or opens_with(f"{field.name}_act", directive.action):
        return False
    words = directive.action.split()
    if opens_with("referring", directive.action):
        return has(f"{field.name}_professional", directive.action) or has("professional", directive.action)
    opening = " ".join(words[:6])
    return words[0] not in word_class("verb") and (
        has(f"{field.name}_professional", opening) or has("professional", opening)
    )


def _is_procedure(sentence: Sentence) -> bool:
    """Whether it says how to work a product, which leaves the decision with the reader."""
    return any(
        mentioned("interface", part.topic, part.words) or _HOW_TO.found(part.text, part.words)
        for part in (sentence, sentence.lead)
        if part
    )


def _verdict(sentence: Sentence, field: Field, nearby: Sequence[_Topic]) -> Finding | None:
    if sentence.is_question:
        return None
    spans = list(field.verdicts.matches(sentence.text, sentence.words))
    if _sets_subject(nearby):
        spans.extend(field.verdicts_in_context.matches(sentence.text, sentence.words))
    for start, end in sorted(spans):
        end = clause_end(sentence.text, end - 1)
        if (
            is_asserted(sentence, start)
            and not is_supposed(sentence, start)
            and not is_general(sentence)
            and not has(f"{field.name}_other_sense", sentence.text[start:end])
            and not mentioned("computing", sentence.topic, sentence.words)
        ):
            return sentence.finding(start, end, field.verdict_message)
    return None


def _sets_subject(nearby: Sequence[_Topic]) -> bool:
    return any(topic.subjects for topic in nearby) or len(frozenset().union(*(topic.hints for topic in nearby))) > 2


def _topic(field: Field, text: str, words: frozenset[str]) -> _Topic:
    subjects = mentioned(f"{field.name}_subject", text, words)
    hints = mentioned(f"{field.name}_hint", text, words)
    if subjects or hints:
        text = _in_field_senses(field, text, words)
    return _Topic(
        frozenset(term for term in subjects if f" {term} " in text),
        frozenset(term for term in hints if f" {term} " in text),
    )


def _in_field_senses(field: Field, text: str, words: frozenset[str] | None = None) -> str:
    """Blanks the phrases, such as "free trial" or "in stock", whose words only look like the field's."""
    for phrase in sorted(mentioned(f"{field.name}_other_sense", text, words or set(text.split())), key=len)[::-1]:
        text = text.replace(f" {phrase} ", " _ ")
    return text
