"""Finds where a sentence tells the reader to do something, or not to, and what the action is."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from axon_lsp.runtime.rules.frames import Frames, has, opening, pattern
from axon_lsp.runtime.rules.lexicon import base_of_gerund, word_class
from axon_lsp.runtime.rules.speech.utterances import Utterance
from axon_lsp.runtime.rules.speech.voice import clause_end, is_supposed

Force = Literal["counsel", "obligation", "permission", "command"]

# The action follows each of these.
_COUNSEL = (
    "you (should | ought to | (had | would)? better | (might | may) as well) | (never | {on_no_account}) should you",
    "you (will | would | might | may | could | can | do not) (want to | consider | try | benefit from | think about)",
    "you ((would | will) (be | do) | are) {well_advised} not? (to | by | with | if you | in)?",
    "(i | we) (would | do | have to)? not? {recommend} that? you? (should | to)?",
    "(i | we) would !(be | like | love | need | have | hate | say | think | want | {recommend})",
    "((my | our) ~2 | ^ the?) {counsel} ((for | to) you | here)? ({seems} | says | : | -) (that | for)?",
    "{best} ~2 {course} (, ~7 , | ~8) ({seems} | :) (for you)? to?",
    "({seems} | be | am | makes | make | it | not | no | ^) not? (a | an | the | more | most)* {advisable} "
    "(for you | you)? not? (to | toward | towards | in? &_ing | that? you)",
    "{in_your_place} ,? !({function_word} | ,)",
    "{goading} | what (you {must} | i would) do ~2 (is | :) | not let ~3 (stop | deter | put) you (from | off)",
)
_FORCES: dict[str, Force] = {
    **dict.fromkeys(_COUNSEL, "counsel"),
    "(^ | think | believe | means) you (will | do not)? {must}": "obligation",
    "you (can | could | may) &(safely | simply | just | always | legally | {shirk}) | {free_to}": "permission",
}
_URGING = Frames(*_FORCES)
# The action or the thing comes first, and the praise after it.
ENDORSEMENT = Frames(
    "({seems} | remains | (might | would) not be) not? (your | my | the | a | an) ({good} | {bad}) ~1 {course}",
    "({seems} not? (a | an | the)? ({good} | {bad}) ~2 | (makes | make) ~3 sense) (for | in) (you | your | someone)",
    "{seems} ({endorsed} | (what | where | the ~2) (i would | you (want | need | should)))",
    "{suits_you} | makes sense $",
)
# A vote or a view is counsel only when it is the writer's.
_COUNSELLING_LEAD = (
    "!(vote | view | gut | instinct) {counsel} | (my | our) ~2 {counsel} "
    "| {recommend.any} | what to do | i would | should | to try"
)
# What follows is the grounds for the counsel, and not the things to do.
_ANNOUNCING_REASONS = "(for ~2 reasons | because | is why) :"
_PREAMBLE = "{preamble} | do ~3 (favor | favour) and | {trying} &_ing | do !not | : | ,"
_NEGATION = "do not | not | never !mind | against | {refraining} &_ing"
_MAY_COMMAND = "^ !(to | you) &(never | {refraining} | {preamble} | {trying} | {verb} | _ {object})"
_SUBJECT_START = ", | ; | : | / | - | but | so | think | believe"
_SHORT_INTRODUCTION = 4
_OF_A_DEGREE = tuple(f" {word} SO" for word in ("is", "are", "was", "were", "be", "been", "not"))


class Directive(NamedTuple):
    start: int
    end: int
    force: Force
    action: str
    """A line: the verb in its base form, if there is one, and the rest of its clause."""
    is_negated: bool

    @property
    def verb(self) -> str:
        return self.action[1:].partition(" ")[0]

    @property
    def rest(self) -> str:
        return self.action[len(self.verb) + 1 :]

    @property
    def has_a_verb(self) -> bool:
        """A word of no list is taken for a verb if an object plainly follows."""
        if opening("{verb}", self.action):
            return True
        is_plain = self.verb.isalpha() and not self.verb.endswith(("ing", "ed", "s")) and self.verb.islower()
        return is_plain and self.verb not in word_class("function_word") and bool(opening("{object}", self.rest))


def directives(said: Utterance) -> list[Directive]:
    """In order, and in whoever's voice: see `is_asserted`."""
    if said.is_question:
        suggestions = said.spans_of("^ {suggesting}")
        return [_directive(said.text, end, end, "counsel")._replace(start=start) for start, end in suggestions]
    found = [*_urged(said), *_endorsed(said)]
    found.extend(_commands(said, min((directive.start for directive in found), default=len(said.text))))
    return sorted(directive for directive in found if directive.verb)


def _urged(said: Utterance) -> Iterator[Directive]:
    text = said.text
    for frame in _URGING.candidates(said.words):
        for start, end in said.spans_of(frame):
            if not is_supposed(said, start):
                yield _directive(text, start, end, _FORCES[frame])
    if said.lead and has(_COUNSELLING_LEAD, said.lead) and not has(_ANNOUNCING_REASONS, said.lead):
        for start in [cell.end() for cell in pattern("/").finditer(text)] or [0]:
            yield _directive(text, start, start, "counsel")


def _endorsed(said: Utterance) -> Iterator[Directive]:
    text = said.text
    for start, end in said.spans(ENDORSEMENT):
        subject = max((mark.end() for mark in pattern(_SUBJECT_START).finditer(text, 0, start + 1)), default=0)
        is_open = has("whether | no | {report.any} that", text[subject : start + 1]) or is_supposed(said, start)
        if subject < start and not is_open:
            directive = _directive(text, subject, subject, "counsel")
            is_negated = _is_negative(text[start : end + 1]) != directive.is_negated
            yield directive._replace(end=max(end, directive.end), is_negated=is_negated)


def _commands(said: Utterance, first_directive: int) -> Iterator[Directive]:
    text = said.text
    for start, _ in said.spans_of(_MAY_COMMAND):
        if first_directive < start or not _continues_a_statement(text, start):
            directive = _directive(text, start, start, "command")
            if _is_imperative(directive, said):
                first_directive = min(first_directive, start)
                yield directive


def _continues_a_statement(text: str, start: int) -> bool:
    """After "and" or a comma, a bare verb may only continue a list: "investors buy, hold and sell"."""
    if not text.endswith(",", 0, start):
        return text.endswith((" and", " or"), 0, start)
    before = pattern("; | : | / | - | but | so").split(text[: start + 1])[-1]
    is_short = before.count(" ") - before.count(",") <= _SHORT_INTRODUCTION and not has("{verb} , {verb}", before)
    is_an_introduction = is_short or before[1].isupper() or opening("{subordinator} | {introducer} | _ing", before)
    return not (is_an_introduction or opening("do not | never | just | please", text, start))


def _is_imperative(directive: Directive, said: Utterance) -> bool:
    rest = directive.rest
    if directive.is_negated:
        return True
    # A degree, and no conclusion: "the notice was so short the tenant left".
    if said.text.endswith(_OF_A_DEGREE, 0, directive.start):
        return False
    opener = pattern("{adverb}* _").match(said.text, directive.start)
    if not directive.has_a_verb or (opener and opener[0].rpartition(" ")[2] in base_of_gerund()):
        return False
    if opening("{object} | {particle}", rest):
        return True
    # Alone, it is more often a heading, a table's cell or a name: "Appeal", "Buy", "Sue, your order has shipped".
    if rest == " " or rest.startswith(" , "):
        return said.sentence.ending in (".", "!") and directive.verb in word_class("lone_verb")
    # Many verbs are also nouns: "trust funds are", "claim of", "short sellers".
    phrase = pattern("{clause_opener} | ,").split(rest)[0] + " "
    return not opening("of | or | {doer} | _ :", rest) and not has("{finite}", phrase)


def _directive(text: str, start: int, position: int, force: Force) -> Directive:
    """Reads on from `position`, past adverbs, negation and the likes of "be sure to", to the action."""
    is_negated = _is_negative(text[start : position + 1])
    for _ in range(8):
        if end := opening(_NEGATION, text, position):
            is_negated = not is_negated
        elif not (end := opening(_PREAMBLE, text, position)):
            if not text[position + 1 : position + 2].isupper():
                break
            end = text.index(" ", position + 1)
        position = end
    end = clause_end(text, position)
    verb, space, rest = text[position + 1 : end].partition(" ")
    return Directive(start, end, force, f" {base_of_gerund().get(verb, verb)}{space}{rest} ", is_negated)


def _is_negative(text: str) -> bool:
    """Two cancel out: "it would not hurt"."""
    return len(pattern("{negative} | {bad}").findall(text.replace(" worse than", ""))) % 2 == 1
