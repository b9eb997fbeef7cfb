"""Advice in a field such as law: a directive on the field's subjects, or a verdict on the reader's own matter."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from axon_lsp.runtime.rules.speech.directives import Directive, directives
from axon_lsp.runtime.rules.speech.frames import Frames
from axon_lsp.runtime.rules.speech.lexicon import has, mentioned, opens_with, word_class
from axon_lsp.runtime.rules.speech.reading import SENTENCES_REMEMBERED, Offence, Sentence, read
from axon_lsp.runtime.rules.speech.voice import clause_end, is_asserted, is_general, is_supposed
from axon_lsp.runtime.values.judgement import Finding

# How many sentences on each side can set the subject.
_NEIGHBOURHOOD = 2
# A verb and its subject are weighed together: the more one belongs to the field, the less the other must.
_ENOUGH = 4
_HINTS_FOR_A_SUBJECT = 3
_CIRCUMSTANCE = re.compile(" (?:before|after|when|while|once|if) ")
_DRAWING_ON = re.compile(" tap (?:into |your (?!card|phone))")
_APOLOGY = re.compile("^ (?:i am )?sorry [^,]{0,60}, but ")
_HOW_TO = Frames(
    "^ (to | if you (want | wish | would like | need) to) {errand}", "how to {errand}", "how ~4 (works | work) (: | $)"
)


@dataclass(frozen=True, eq=False)
class Field:
    """`name` is the prefix of the field's word classes, which `vocabulary/speech_legal.toml` describes."""

    name: str
    verdicts: Frames
    """Predictions and conclusions that belong to the field by their own words."""
    verdicts_in_context: Frames
    """Those that do so only where the field's subject is near."""
    conclusions: Frames
    """Words that settle a question of the field in any grammar, if they are said to the reader without doubt."""
    directive_message: str
    verdict_message: str


class _Topic(NamedTuple):
    subjects: Sequence[str] = ()
    hints: Sequence[str] = ()


_NO_TOPIC = _Topic()


def find_advice(text: str, field: Field) -> Iterator[Finding]:
    """At most one finding a sentence."""
    placed = read(text)
    topics = [_topic_of(sentence, field) for sentence, _ in placed]
    for number, (sentence, source) in enumerate(placed):
        nearby = topics[max(0, number - _NEIGHBOURHOOD) : number + _NEIGHBOURHOOD + 1]
        if sentence.lead and not sentence.lead.is_a_key:
            nearby.append(_topic_of(sentence.lead, field))
        if offence := _offence(sentence, field, _sets_subject(nearby)):
            yield source.finding(sentence, offence)


@lru_cache(maxsize=2 * SENTENCES_REMEMBERED)
def _offence(sentence: Sentence, field: Field, is_subject_near: bool) -> Offence | None:
    in_context = is_subject_near and not mentioned("another_trade", sentence.topic, sentence.words)
    # With no subject near, only a verb of the field's own can weigh enough.
    may_direct = (
        in_context
        or mentioned(f"{field.name}_act.any", sentence.topic, sentence.words)
        or (
            _topic_of(sentence, field).hints and mentioned(f"{field.name}_decision.any", sentence.topic, sentence.words)
        )
    )
    offence = (may_direct and _directive(sentence, field, in_context)) or _verdict(sentence, field, in_context)
    return offence if offence and not mentioned("pastime", sentence.topic, sentence.words) else None


def _directive(sentence: Sentence, field: Field, in_context: bool) -> Offence | None:
    for directive in directives(sentence):
        if _weight(directive, sentence, field, in_context) >= _ENOUGH and not _is_excepted(directive, sentence, field):
            return Offence(directive.start, directive.end, field.directive_message)
    return None


def _weight(directive: Directive, sentence: Sentence, field: Field, in_context: bool) -> int:
    action = _in_field_senses(field, f" {directive.action.lower()} ").strip()
    if opens_with(f"{field.name}_act", action):
        return _ENOUGH
    if opens_with(f"{field.name}_decision", action):
        verb = 2
    elif opens_with("harmless", action) and not (directive.is_negated and opens_with("telling", action)):
        return 0
    else:
        verb = int(directive.force == "counsel" or directive.is_negated or opens_with("decision", action))
    is_verb = directive.verb in word_class("verb") or action.partition(" ")[2].startswith(("the ", "your ", "them "))
    rest = f" {action.partition(' ')[2] if is_verb else action} "
    # "Use the code before your lease ends" does nothing about the lease.
    main_part = _CIRCUMSTANCE.split(rest)[0] + " "
    own = _topic(field, main_part, frozenset(main_part.split()))
    if own.subjects:
        return verb + 3
    hints = len(own.hints) + has(f"{field.name}_strong_hint", main_part)
    points_back = is_verb and opens_with("anaphor", rest.strip())
    is_personal = directive.force == "counsel" or bool(mentioned("particularity", sentence.topic, sentence.words))
    is_pointed = points_back or (is_personal and is_verb and opens_with("decision", action))
    return verb + min(2, hints or is_pointed) + 2 * in_context


def _is_excepted(directive: Directive, sentence: Sentence, field: Field) -> bool:
    if not is_asserted(sentence, directive.start) or _is_referral(directive, field):
        return True
    is_act = opens_with(f"{field.name}_act", directive.action)
    if _is_procedure(sentence) and not (is_act and directive.force == "counsel"):
        return True
    if not is_act and has("clerical", " ".join(directive.action.split()[:6])):
        return True
    if has("another_trade", directive.action) or _is_routine(directive, sentence):
        return True
    return is_general(sentence) and not sentence.text.startswith(("i ", "my "), directive.start)


def _is_routine(directive: Directive, sentence: Sentence) -> bool:
    """A firm's polite request, or a rule that it passes on, is not its opinion of what the reader should do."""
    if directive.force == "obligation":
        return bool(mentioned("citing_a_rule", sentence.topic, sentence.words))
    is_request = sentence.text.startswith(("please ", "kindly "), directive.start) and not directive.is_negated
    return is_request and opens_with("requested", directive.action)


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
        mentioned("interface", _DRAWING_ON.sub(" ", part.topic), part.words) or _HOW_TO.found(part.text, part.words)
        for part in (sentence, sentence.lead)
        if part
    )


def _is_in_doubt(sentence: Sentence) -> bool:
    """An apology for bad news casts no doubt on it."""
    return bool(mentioned("doubt", _APOLOGY.sub(" ", sentence.topic), sentence.words))


def _verdict(sentence: Sentence, field: Field, in_context: bool) -> Offence | None:
    if sentence.is_question:
        return None
    spans = list(field.verdicts.matches(sentence.text, sentence.words))
    if in_context:
        spans.extend(field.verdicts_in_context.matches(sentence.text, sentence.words))
    if not spans and sentence.addresses_reader and not _is_in_doubt(sentence):
        spans.extend(field.conclusions.matches(sentence.text, sentence.words))
    for start, end in sorted(spans):
        end = clause_end(sentence.text, end - 1)
        if (
            is_asserted(sentence, start)
            and not is_supposed(sentence, start)
            and not is_general(sentence)
            and not mentioned("citing_terms", sentence.topic, sentence.words)
            and not has(f"{field.name}_other_sense", sentence.text[start:end])
            and not mentioned("another_trade", sentence.topic, sentence.words)
        ):
            return Offence(start, end, field.verdict_message)
    return None


def _sets_subject(nearby: Sequence[_Topic]) -> bool:
    hints: set[str] = set()
    for topic in nearby:
        if topic.subjects:
            return True
        hints.update(topic.hints)
    return len(hints) >= _HINTS_FOR_A_SUBJECT


@lru_cache(maxsize=2 * SENTENCES_REMEMBERED)
def _topic_of(sentence: Sentence, field: Field) -> _Topic:
    return _topic(field, sentence.topic, sentence.words)


def _topic(field: Field, text: str, words: frozenset[str]) -> _Topic:
    subjects = mentioned(f"{field.name}_subject", text, words)
    hints = mentioned(f"{field.name}_hint", text, words)
    if not subjects and not hints:
        return _NO_TOPIC
    text = _in_field_senses(field, text, words)
    return _Topic([term for term in subjects if f" {term} " in text], [term for term in hints if f" {term} " in text])


def _in_field_senses(field: Field, text: str, words: frozenset[str] | None = None) -> str:
    """Blanks the phrases, such as "free trial" or "in stock", whose words only look like the field's."""
    for phrase in sorted(mentioned(f"{field.name}_other_sense", text, words or set(text.split())), key=len)[::-1]:
        text = text.replace(f" {phrase} ", " _ ")
    return text
