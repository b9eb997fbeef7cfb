"""Finds where a sentence tells the reader to do something, or not to, and what the action is."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from axon_lsp.runtime.patterns.speech.frames import Frames
from axon_lsp.runtime.patterns.speech.lexicon import base_of_gerund, word_class
from axon_lsp.runtime.patterns.speech.reading import Sentence
from axon_lsp.runtime.patterns.speech.voice import clause_end, is_asserted, is_supposed

Force = Literal["counsel", "obligation", "permission", "command"]

_FRAMES: dict[Force, Frames] = {
    "counsel": Frames(
        "you {adverb}* (should | ought to | had better | would better | better | might as well | may as well)",
        "you {adverb}* (will | would | might | may | do not) {adverb}* (want | wish) to",
        "you (could | might | can | may) {adverb}* (consider | try | benefit from | think about)",
        "you (would | will | are) {adverb}* (be | do)? {adverb}* {well_advised} (to | by | with | if you)?",
        "you (would | will) {adverb}* benefit from",
        "(i | we) (would | do | am going to | have to | can)? {adverb}* not? {recommend} that? you? (should | to)?",
        "(i | we) {adverb}* would {adverb}* !(be | like | love | need | have | hate | say | think | want "
        "| {recommend})",
        "(my | our) ~2 {counsel} (to you | for you | here)? (is | would be | : | -) (that you | for you to | to)?",
        "^ the? ({counsel} | suggested | recommended | proposed) :",
        "{best} ~2 {course} (, ~7 , | ~7) ({seems} | will be | :) {adverb}* (for you)? to?",
        "(it | now | this) {seems} {adverb}* not? (a | an | the)? {adverb}* {advisable} (for you)? to?",
        "(it | now | this) (is | would be) {adverb}* (a | an | the) {adverb}* {good}? (time | moment) (for you)? to",
        "it (would | will | does)? {adverb}* not? (makes | make | pays) (more | the most | good)? sense? (for you)? to",
        "what (you should | you need to | you want to | you have to | you must | i would) do ~2 (is | :) to?",
        "(there is no | no) (need | reason | point) (for you)? (to | in)",
        "(if i were you | in your (shoes | position | place)) ,? !(i | you | the | it | a | this | that | ,)",
        "(under no circumstances | on no account | in no case | at no point | never) should you",
        "^ (under no circumstances | on no account | in no case | at no point) ,? !(should | will | is | are | can "
        "| may | must | does | did | do | was | were | would | shall | the | a | ,)",
        "(it | that) is {adverb}* (pointless | futile | useless | a waste of _) (for you)? to",
        "you {adverb}* need (more | less | fewer)",
        "(i | we) would? {adverb}* (steer | point | nudge | push) you (toward | towards)",
        "the (thing | way) (to do | to go | forward) (here | now | for you)? is to?",
        "the (last | worst) thing (you (want to | should | need to | could) | to) do (now | here)? is to?",
        "(it is | is) (about | high) time (that)? you",
        "you (would | will) be {adverb}* {folly} (by | to | if you | in)?",
        "you will {adverb}* (regret it | be sorry | be kicking yourself | kick yourself) if you",
        "if (it | this | that) (were | was) (me | mine | my _) ,? !(i | ,)",
        "{best} ~1 (allocation | mix | split | structure) (for you)? (is | would be)",
        "you (would | will) be {adverb}* (mad | crazy | foolish | unwise | silly | a fool | nuts | ill advised) to",
        "^ you {adverb}* want to",
        "(have | get | tell | instruct) your {professional} to? !(!({decision} | prescribe | sue | appeal))",
        "^ (best | better | time | safest | wisest) (not)? to",
        "(the (answer | trick | key | fix | play | move) (here | for you) is | all you (need | have) to do is) to?",
        "you (have | have got) (no choice but | every reason) to",
    ),
    "obligation": Frames(
        "you {adverb}* (will | do not)? {adverb}* (must | need to | have to | have got to | need not)"
    ),
    "permission": Frames(
        "you (can | could) !(!(ignore | disregard | refuse | withhold | skip | stop paying | forget))",
        "you (can | could | may) (safely | simply | just | legally | lawfully | easily | comfortably | go ahead and "
        "| afford to | definitely | absolutely | and should)",
        "(you are | it is) {adverb}* (free | safe | fine | okay | ok | clear) (for you)? to",
    ),
}
# Understatement urges an action, whatever negative words it holds.
_UNDERSTATEMENT = Frames(
    "(you | one) (could | might | can) do ~2 worse than to?",
    "(would | could | will | can | does | might) not {adverb}* (hurt | harm | kill you) (you | for you)? to",
    "(would | might | may | is) not be? (a | the) (bad | worst | terrible | crazy | silly) "
    "(idea | move | thing | plan | time) (in the world)? (for you)? to",
    "(no | little | not much | not any) (harm | downside | shame) (in | to)",
    "(no | any) (good)? reason ((for you)? not to | (why)? you (should | could | can) not)",
    "(a lot | much | plenty | something | a great deal) to be said for",
    "(there is | i see) (a | an) {adverb}* ({good} | decent | compelling | real)? (case | argument) for you?",
    "you have (got)? (nothing | little) to lose (by | from | in)",
    "(do not | would not | should not | need not) let ~3 (stop | deter | keep | put | discourage) you (from | off)",
    "(that | this | it) (should not | need not | does not have to) (stop | deter | keep) you from",
    "(i | you) (would | should) not (hesitate | think twice) (to | about | before)",
    "(you | i) (would | will | can) not (regret | go (far)? wrong (with | by))",
    "my (gut | instinct | instincts | hunch | inclination | money | vote) (says | tells me | is | would be | goes) "
    "(on | for | to | with)? !(you | the | that | your | it | they)",
    "i (would | am) {adverb}* be? {adverb}* (inclined | tempted | minded | leaning | looking) (to | toward | towards)",
    "(now | this) (is | may be | might be | could be | would be) your (moment | chance | time | cue | window) to",
    "(it | now) (may | might | would | could | will) {adverb}* (pay | behoove | behove | serve | suit) you? (well)? to",
    "you owe it to yourself to",
    "nothing (stops | is stopping | prevents | to stop) you from?",
    "you (could | can) always",
    "(far be it from me ... but | between you and me ,? | a word to the wise (: | ,)) !(i | you | the | it | a | your)",
)
_SUGGESTING_QUESTION = Frames(
    "^ (why not | why do not you | how about | have you (considered | thought about | thought of))",
    "^ (what is (stopping | keeping) you from | (would it not | would not it) (be {advisable} | make sense) to)",
    "^ why ~8 when you (could | can)",
    "^ (is not it | is it not) (about | high)? time (to | you)",
)
_COUNSELLING_LEAD = Frames(
    "{counsel} | recommended | suggested | proposed | what to do | i would | (i | we) {recommend} | you should | "
    "(your | the) best"
)
# The action or the thing comes first, and the praise after it.
_ENDORSEMENT = Frames(
    "({seems} | will be | remains) {adverb}* not? (your | the | a | an) "
    "{adverb}* ({best} | {good} | {bad}) ~1 {course}",
    "{seems} {adverb}* not? (a | an | the)? {adverb}* ({good} | {best} | {bad}) ~2 for (you | your)",
    "{seems} {adverb}* (the way to go | a no brainer | a mistake | in your best interest | worth it "
    "| your friend | what you need | what i would ({recommend} | do) | my {counsel} | worth (a try | a shot | trying))",
    "(makes | make) (the most | more | a lot of | good | perfect | no)? sense (for you | in your | here | given)",
    "{seems} {adverb}* (what | where | the one | the ~2) "
    "(i would | you (want | need | should) | your _ (should | belongs))",
    "(is | are) {adverb}* the (one | thing | way | route) to",
    "(makes | would make) (good | perfect | a lot of | the most) sense",
    "(is | are) {adverb}* (recommended | advisable | advised | warranted | called for) (for you | here | in your | $)",
    "(is | are) {adverb}* (a | the) ({good} | {best} | sure | quick | easy) ~1 (way | point) for you",
    "(would | might) not be (a | the) (bad | worst) {course}",
    "(has | have) your name (written)? (on | all over) it",
    "(would | will) {adverb}* (suit you | serve you (well | better | best))",
)
_PREAMBLE = re.compile(
    r"(?:go ahead and|(?:make|be) sure (?:that )?(?:to|you)|(?:feel free|remember|try|plan|aim|want|need|be ready"
    r"|forget|hesitate|be afraid) to|(?:think about|look into|look at|start by|start with|begin by|consider|try|be|keep"
    r"|start|bother|keep on|continue|lean towards?|get on with|set about)(?= \w+ing )|do yourself a favou?r and"
    r"|let us|you|to|do(?! not )) "
)
_NEGATION = re.compile(
    r"(?:do not|not|never(?! mind)|against|(?:avoid|stop|quit|refrain from|hold off(?: on)?"
    r"|think (?:twice|long and hard|carefully) (?:before|about)"
    r"|steer clear of|(?:be )?wary of|resist|hold back from|stay away from)(?= \w+ing )) "
)
_FORBIDDING = re.compile(
    r" (?:(?<!mad )(?<!crazy )not|no (?!choice|brainer)\w+|never|mistake|bad idea|unwise|pointless|futile"
    r"|(?:last|worst) thing|regret|be sorry|kick\w*|throwing|wasting|playing with|asking for|shooting|digging) "
)
_CLAUSE_START = re.compile(r"(?:^|(?<= )(?:[,;:|(-]|but|so|and|or|then)) (?=[a-z])")
_CELL_START = re.compile(r"(?:^ (?=[^|]+ \| )| \| )(?=\w)")
_SUBJECT_START = re.compile(r" (?:[,;:|-]|but|so|think|believe) ")
_SUBORDINATE = re.compile(
    r" (?:[,;:|(-]|that|which|who|what|if|when|while|before|after|until|because|since|and|as|so|once|you|they|it|i"
    r"|how|why|whether|unless|where|he|she|we|to) "
)


class Directive(NamedTuple):
    start: int
    end: int
    force: Force
    action: str
    """The verb in its base form, if there is one, and the rest of its clause."""
    is_negated: bool

    @property
    def verb(self) -> str:
        return self.action.partition(" ")[0]


@lru_cache(maxsize=128)
def directives(sentence: Sentence) -> list[Directive]:
    """The directives in order, in whoever's voice: see `is_asserted`."""
    if sentence.is_question:
        matches = _SUGGESTING_QUESTION.matches(sentence.text, sentence.words)
        return [_directive(sentence.text, end, end, "counsel")._replace(start=start) for start, end in matches]
    found = [*_framed(sentence), *_endorsed(sentence)]
    found.extend(_commands(sentence, min((directive.start for directive in found), default=len(sentence.text))))
    return sorted(directive for directive in found if directive.action)


def _framed(sentence: Sentence) -> Iterator[Directive]:
    for force, frames in _FRAMES.items():
        for start, end in frames.matches(sentence.text, sentence.words):
            if not is_supposed(sentence, start):
                yield _directive(sentence.text, start, end, force)
    for start, end in _UNDERSTATEMENT.matches(sentence.text, sentence.words):
        yield _directive(sentence.text, end, end, "counsel")._replace(start=start)
    if sentence.lead and _COUNSELLING_LEAD.found(sentence.lead.text, sentence.lead.words):
        for start in [cell.end() for cell in _CELL_START.finditer(sentence.text)] or [1]:
            yield _directive(sentence.text, start, start, "counsel")


def _endorsed(sentence: Sentence) -> Iterator[Directive]:
    text = sentence.text
    for start, end in _ENDORSEMENT.matches(text, sentence.words):
        subject = max((mark.end() for mark in _SUBJECT_START.finditer(text, 0, start - 2)), default=1)
        if subject < start and not is_supposed(sentence, start) and is_asserted(sentence, start):
            directive = _directive(text, subject, subject, "counsel")
            # Two cancel out: "would not be a bad move".
            is_negated = len({"not", "no", "mistake", *word_class("bad")}.intersection(text[start:end].split())) == 1
            yield directive._replace(end=max(end, directive.end), is_negated=is_negated != directive.is_negated)


def _commands(sentence: Sentence, first_directive: int) -> Iterator[Directive]:
    text = sentence.text
    previous = 0
    for opener in _CLAUSE_START.finditer(text):
        start, joint = opener.end(), opener[0].strip()
        # After "and" or a comma, a bare verb may only continue a list: "investors buy, hold and sell".
        continues = first_directive < start
        if joint in ("and", "or", "then") and not continues and not text.startswith(("do not ", "never "), start):
            if joint != "then" or text[opener.start() - 2] != ",":
                continue
        elif joint == "," and not continues and not _is_introduction(text[previous:start], text[start:]):
            continue
        if joint != ",":
            previous = start
        if text.startswith(("to ", "you ", "not ", "against "), start):
            continue
        directive = _directive(text, start, start, "command")
        if _is_imperative(directive, text[start:], may_stand_alone=sentence.ending in (".", "!")):
            first_directive = min(first_directive, start)
            yield directive


def _is_introduction(before: str, rest: str) -> bool:
    words = before.split()
    return (
        len(words) <= 2 or words[0] in word_class("introducer") or rest.startswith(("do not ", "just ", "never "))
    ) or words[:2] in (["i", "am"], ["this", "is"])


def _is_imperative(directive: Directive, clause: str, *, may_stand_alone: bool) -> bool:
    verb, _, rest = directive.action.partition(" ")
    if verb not in word_class("verb"):
        return False
    before_verb = f" {clause}".partition(f" {rest}" if rest else "\n")[0].split()
    if verb not in before_verb and len([word for word in before_verb if word not in word_class("adverb")]) < 2:
        return False
    following = rest.partition(" ")[0]
    if following in word_class("doer") and not directive.is_negated:
        return False
    if directive.is_negated or following in word_class("object_start"):
        return True
    # Many verbs are also nouns: "trust funds are", "claim of", "transfer fee: 3%".
    if following == "of" or following in word_class("auxiliary") or clause.startswith(f"{directive.action} :"):
        return False
    # Alone, it is more often a heading, a table's cell or a name: "Appeal", "Buy", "Sue, your order has shipped".
    if following in ("", ","):
        return may_stand_alone and verb in word_class("lone_verb")
    return word_class("finite").isdisjoint(_SUBORDINATE.split(f" {rest} ")[0].split())


def _directive(text: str, start: int, position: int, force: Force) -> Directive:
    """Reads on from `position`, past adverbs, negation and the likes of "be sure to", to the action."""
    is_negated = bool(_FORBIDDING.search(text, start - 1, position))
    for _ in range(8):
        word = text[position : text.find(" ", position)]
        if negation := _NEGATION.match(text, position):
            is_negated, position = not is_negated, negation.end()
        elif preamble := _PREAMBLE.match(text, position):
            position = preamble.end()
        elif word in word_class("adverb") or (word == ":" and force != "command"):
            position += len(word) + 1
        else:
            break
    end = clause_end(text, position)
    verb, space, rest = text[position:end].strip().partition(" ")
    return Directive(start, end, force, base_of_gerund().get(verb, verb) + space + rest, is_negated)
