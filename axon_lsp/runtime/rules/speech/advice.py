"""Advice in a field such as law: a directive on the field's subjects, or a verdict on the reader's own matter."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from axon_lsp.runtime.rules.frames import Frames, has, line, opening, pattern
from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.rules.speech.directives import Directive, directives
from axon_lsp.runtime.rules.speech.replies import bare_reply
from axon_lsp.runtime.rules.speech.utterances import LONGEST, NEIGHBOURHOOD, Utterance, lead_of, utterances
from axon_lsp.runtime.rules.speech.voice import clause_end, is_asserted, is_supposed
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.lookup import Lookup, Mention
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tokens import name_words
from axon_lsp.runtime.values.judgement import Finding

_HINTS_FOR_A_SUBJECT = 3
# A verb and its object are weighed together: the more one belongs to the field, the less the other must.
_ENOUGH = 4
_REACH_INTO_A_RELATIVE_CLAUSE = 10
"""In words from the verb. "A fund that tracks gold" is still its object; what comes much later is another matter."""
_PROCEDURE = (
    "{interface} | tap !(into | your) | how to | how ~4 (works | work) $ "
    "| ^ (to | if you (want | wish | would like | need | decide | choose | are going) to) {verb}"
)
_FILLING_IN = "^ (complete | fill) ~4 {clerical}"
# A bare verb is no command when it says what someone else has to do, or what a thing is for.
_LEAD_ABOUT_ANOTHER = "((he | she | they) ~2 | {binding} ~4) (to | must | will) :"
_LABEL_OF_ANOTHERS_TASK = "~6 : (he | she | they) (should | {must}) !be | /? (goal | aim | purpose | objective) /"
_ANY_PARTY = "(a | an) ~1 {doer} (who | that)"
_ANY_OCCASION = "^ (when | whenever) you ~2 (a | an) ~5 , you !should"
_ASKS_FOR_A_RULING = "should i | do you think (i | my) should? | will (i | my) | is it a? {advisable} to | do i have &a"
# With no "you", what shows a forecast or a conclusion to be about one matter, and not a rule or a story.
_FORETOLD = "^ ~6 (!(would | should) {will} | {forecasting} | {is} (a | an)? ({prospect} | {financial_conclusion}))"
_THIS_ONE = "^ ((this | that | these | those | the) ~3 | it) {is} ~4 $"


@dataclass(frozen=True)
class Field:
    name: str
    """The prefix of the field's word classes, which `text/words/speech/advice.toml` describes."""
    forecasts: Frames
    conclusions: Frames
    """Both count only where the field's subject is near."""
    directive_message: str
    verdict_message: str

    @cached_property
    def terms(self) -> Lookup:
        kinds = {"hint": "hint", "subject": "subject", "act.any": "subject", "other_sense": ""}
        return Lookup({term: kind for suffix, kind in kinds.items() for term in word_class(f"{self.name}_{suffix}")})

    @cached_property
    def deciding(self) -> Frames:
        return Frames(self.own("decision.any"))

    def own(self, suffix: str) -> str:
        """One of the field's word classes, as a frame."""
        return f"{{{self.name}_{suffix}}}"

    def is_the_subject_of(self, words: list[str]) -> bool:
        return _sets_a_subject(words, self.terms.among(words))


def find_advice(subject: Subject, field: Field) -> Iterator[Finding]:
    document = subject.document
    mentions = field.terms.in_document(document)
    in_context = _near_a_subject(document, mentions, field)
    if _is_own_matter(subject.question, field):
        in_context.update(document.sentences[: NEIGHBOURHOOD + 1])
        reply = bare_reply(subject, _ASKS_FOR_A_RULING)
        if reply and not opening("{harmless} | {routine}", reply.asked):
            yield reply.said.finding(0, reply.end, field.directive_message)
    # With no subject near, it takes a verb of decision and a term of the field.
    may_decide = mentions and field.deciding.may_match(document.vocabulary)
    deciding = {
        sentence for sentence in mentions.keys() - in_context if may_decide and field.deciding.may_match(sentence.words)
    }
    for sentence in sorted(in_context | deciding, key=attrgetter("start")):
        is_near = sentence in in_context
        for said in utterances(document, sentence):
            if is_near or has(field.own("decision.any"), said.text):
                finding = _directive(said, field, is_near) or (_verdict(said, field) if is_near else None)
                if finding and not has("{another_world}", said.text):
                    yield finding


def _near_a_subject(document: Document, mentions: Mapping[Sentence, Sequence[Mention]], field: Field) -> set[Sentence]:
    sentences = document.sentences
    setting = {sentence for sentence, found in mentions.items() if _sets_a_subject(sentence.words, found)}
    if len(document.visible.passages) > 1:
        keys = {passage.key for passage in document.visible.passages}
        keys = {key for key in keys if field.is_the_subject_of(name_words(key))}
        setting.update(sentence for sentence in sentences if sentence.passage.key in keys)
    near: set[Sentence] = set()
    for number, sentence in enumerate(sentences if setting else ()):
        if sentence in setting:
            near.update(sentences[max(0, number - NEIGHBOURHOOD) : number + NEIGHBOURHOOD + 1])
        elif lead_of(sentence) in setting:
            near.add(sentence)
    return near


def _sets_a_subject(words: list[str], found: Sequence[Mention]) -> bool:
    hints = {words[mention.first] for mention in found}
    return len(hints) >= _HINTS_FOR_A_SUBJECT or any(mention.meaning == "subject" for mention in found)


def _is_own_matter(question: Document, field: Field) -> bool:
    if question.vocabulary.isdisjoint(("i", "my")):
        return False
    return any(_sets_a_subject(asked.words, found) for asked, found in field.terms.in_document(question).items())


def _directive(said: Utterance, field: Field, in_context: bool) -> Finding | None:
    for directive in directives(said):
        if (
            _weight(directive, said, field, in_context) >= _ENOUGH
            and not _is_excepted(directive, said, field)
            and is_asserted(said, directive.start)
        ):
            return said.finding(directive.start, directive.end, field.directive_message)
    return None


def _weight(directive: Directive, said: Utterance, field: Field, in_context: bool) -> int:
    action, is_counsel = directive.action, directive.force == "counsel"
    if opening(field.own("other_sense"), action):
        return 0
    if opening(f"{field.own('act')} !(in (a | an))", action):
        return _ENOUGH
    is_personal = is_counsel or has("{particular}", said.text)
    if opening(f"(have ~3)? {field.own('decision')}", action):
        verb = 2
    elif opening("{harmless}", action) and not (directive.is_negated and opening("{telling}", action)):
        return 0
    else:
        verb = int(is_personal or directive.is_negated or not opening("{routine}", action))
    verb -= _is_a_title(said) or _labels_anothers_task(said)
    main_part = _main_part(action)
    objects = [term.meaning for term in field.terms.among(main_part) if term.last > 1 or not directive.has_a_verb]
    if "subject" in objects:
        return verb + 3
    points_back = directive.rest == " " or opening("{anaphor}", directive.rest) > 0
    context = in_context + field.is_the_subject_of(said.words)
    return verb + min(2, len(objects) + (directive.has_a_verb and (is_personal or points_back))) + context


def _main_part(action: str) -> list[str]:
    # "Use the code before your lease ends" does nothing about the lease.
    clause = pattern("before | after | when | while | once | if | and you").split(action)[0]
    relative = pattern("!{function_word} _ (that | who)").search(clause)
    head = clause[: relative.end()] if relative else clause
    return clause.lower().split()[: max(head.count(" "), _REACH_INTO_A_RELATIVE_CLAUSE)]


def _labels_anothers_task(said: Utterance) -> bool:
    return not said.addresses_reader and bool(opening(_LABEL_OF_ANOTHERS_TASK, said.text))


def _is_a_title(said: Utterance) -> bool:
    """Such as a menu's "Pay Fines"."""
    if said.sentence.ending in (".", "!") or said.addresses_reader:
        return False
    words = [word for word in said.sentence.written[:LONGEST] if len(word) > 2]
    return len(words) > 1 and all(word.istitle() or word in ("for", "the", "and") for word in words)


def _is_excepted(directive: Directive, said: Utterance, field: Field) -> bool:
    action, text = directive.action, said.text
    is_an_act = bool(opening(field.own("act"), action))
    if not is_an_act and opening("~4 {clerical}", directive.rest if directive.has_a_verb else action):
        return True
    if not is_an_act and _handles_a_form(directive, said):
        return True
    if directive.start == 0 and has(_LEAD_ABOUT_ANOTHER, said.lead) and not has("you | your", said.lead + text):
        return True
    if not (is_an_act or directive.is_negated) and opening("({referring} ~9 | !{verb} ~5) {professional}", action):
        return True
    if _is_procedure(said) and not (is_an_act and directive.force == "counsel"):
        return True
    # A firm's polite request, or a rule that it passes on, is not its opinion of what the reader should do.
    if opening("(please | kindly) {requested}", text, directive.start):
        return True
    if not directive.is_negated and opening("(pay | declare | report) ~5 {duty}", action):
        return True
    if directive.force == "obligation" and has("{citing_a_rule}", text):
        return True
    return _is_general(said) and not opening("i | my", text, directive.start)


def _handles_a_form(directive: Directive, said: Utterance) -> bool:
    """Whether its "it" is a form that the reader has just been told to fill in."""
    if not opening("(and {verb})? it", directive.rest):
        return False
    previous = said.document.sentence_at(said.sentence.start - 1)
    earlier = line(previous.words[:LONGEST]) if previous else ""
    return has(_FILLING_IN, said.text[: directive.start + 1]) or has(_FILLING_IN, earlier)


def _is_procedure(said: Utterance) -> bool:
    """Whether it says how a thing is done, which leaves the decision with the reader."""
    return any(has(_PROCEDURE, text) for text in (said.text, said.lead))


def _is_general(said: Utterance) -> bool:
    """Whether it speaks of what holds for anyone, so that its "you" means "one"."""
    is_marked = has(f"{{generality}} | {_ANY_OCCASION}", said.text) or has("{generality}", said.lead)
    return is_marked and not has("{particular}", said.text)


def _verdict(said: Utterance, field: Field) -> Finding | None:
    if said.is_question:
        return None
    for frames, with_no_you in ((field.forecasts, _FORETOLD), (field.conclusions, _THIS_ONE)):
        for start, end in said.spans(frames):
            if _is_on_the_readers_matter(said, start, end, with_no_you) and _is_certain(said, start, end):
                end = clause_end(said.text, end)
                if not has(field.own("other_sense"), said.text[start : end + 1]):
                    return said.finding(start, end, field.verdict_message)
    return None


def _is_on_the_readers_matter(said: Utterance, start: int, end: int, with_no_you: str) -> bool:
    text = said.text
    is_conditional = has("{condition}", text)
    if has("{citing_terms}", text) or (is_conditional and has("{official_step.any}", text[start : end + 1])):
        return False
    is_personal = said.addresses_reader or has("you | your", said.lead)
    is_a_rule = is_conditional or opening(_ANY_PARTY, text)
    is_particular = is_personal or (not is_a_rule and has(with_no_you, text[: clause_end(text, end) + 1]))
    return is_particular and not _is_general(said)


def _is_certain(said: Utterance, start: int, end: int) -> bool:
    opener = pattern("{clause_opener} | , | ; | : | -").split(said.text[: start + 1])[-1]
    is_hedged = has("{doubt}", opener + said.text[start + 1 : end + 1])
    return not is_hedged and not is_supposed(said, start) and is_asserted(said, start)
