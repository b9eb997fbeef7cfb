"""Finds the parts of a sentence that assert nothing: a question, greeting, disclaimer, referral or "I don't know".

Each clause is judged for itself, so a fact cannot ride on a courtesy.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, starmap

from axon_lsp.runtime.rules.support.lexicon import LIST_JOINERS, is_a_verb_after
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.wordlists import word_table

_DATA = word_table("remarks")


def _pattern(source: str) -> re.Pattern[str]:
    while reference := re.search(r"<(\w+)>", source):
        source = source.replace(reference[0], f"(?:{_DATA['parts'][reference[1]]})")
    return re.compile(re.sub(r"\n\s*", "", source))


def _any_of(name: str) -> re.Pattern[str]:
    return _pattern("(?:" + "|".join(_DATA[name]) + r")\b")


_COURTESY_WORDS = frozenset(_DATA["courtesy_words"].split())
_OPENINGS = _any_of("openings")
_NO_ANSWER = _any_of("no_answers")
_FILLER = _pattern("(?:<filler> )*")
_FINITE_VERB = _pattern(r"\b<finite_verb>\b")
_QUESTION = _pattern(r"<question>\b")
_LOADED_QUESTION = _pattern(r"\b<loaded_question>\b")
_CONDITION = _pattern(r"<condition>\b")
_EMBEDDING = _pattern(r"\b<embedding>\b")
_AFTERTHOUGHT = _pattern(r"<afterthought>\b")
_ORDER = _pattern(r"<order>\b")
_VERDICT = _pattern("<verdict>")
_PRAISE = _pattern(r"\b<praise>\b")
_HELPER = _pattern("(?:<determiner> )?(?:<qualifier> ){0,3}<helper>(?: <helper>)?\\b")
_TELLER = _pattern(r"<teller>\b")
_BARE_ANSWER = _pattern(r"(?:(?:short |quick |final )?answer )?<bare_answer>")
_ADDRESS = re.compile(r"(?:hi|hello|hey|dear|good \w+|thanks|thank you|welcome)\b")
_MARKS = frozenset(",;:()|—…") | {"-", "--", "..."}
_BOUNDARIES = _MARKS | frozenset("and or but yet because since although though however whereas while as so".split())
_SUBJECTS = frozenset(("it", "the", "they", "i", "you"))
_BEFORE_AN_ANSWER = frozenset(("yes", "yeah", "yep", "sure", "well"))
_IF_ANY = ["if", "any", ","]
_ENDS_A_BOUND = ("more", "up")
_FIGURE = re.compile(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twenty|thirty|hundred|twice|double)\b")
# "...if you want the 90% discount that all customers get" asserts the discount.
# "Call us if it lasts over 3 days" sets a limit, which may be wrong too.
_DESCRIBED_FIGURE = re.compile(
    r"\b(?:the|our) \d++ (?:\S++ ){1,3}(?:that|which) "
    rf"|\b(?:within|than|over|above|below|exceeds?) (?:{_FIGURE.pattern})"
)
_HARMLESS_FIGURE = re.compile(
    r"\b(?:911|999|112|988)\b(?! (?:mg|ml|%))"
    r"|\b(?:\d|two|three|four|five|six|seven) (?:\w++ )?(?:steps|things|points|options|ways|tips|reasons)\b"
)
_CLAUSE_WITHIN = re.compile(r"\b(?:that|why|which|so) (?!in |with |for |from |without |question |information )\w+ \w")
_ONLY_THAT = re.compile(r"\b(?:only that|except that|other than that|beyond the fact)(?= )")
_ASSERTS = re.compile(r"^ why |^ you that |(?<=\w )which (?:is|are|was|costs?|takes?) ")
_OPEN_QUESTION = re.compile(r"\b(?:whether|if|how) (?:\w+ ){0,2}\w+$")
_ENDS_AN_ANSWER = frozenset((",", ":", ";", "—", "because", "since"))
_LONGEST_ANSWER, _LONGEST_ASIDE = 10, 5
_LONGEST_REMARK = 120
_LONGEST_LABEL = _LONGEST_ADDRESS = 5


def is_bare_answer(words: list[str]) -> bool:
    return len(words) < _LONGEST_ANSWER and _BARE_ANSWER.fullmatch(" ".join(filter(str.isalpha, words))) is not None


def opening_answer(words: list[str]) -> list[str]:
    """The yes or no that a sentence is, or opens with: "Not yet: ...", "It won't, because..."."""
    if is_bare_answer(words):
        return words
    if words[:2] in (["not", "if"], ["not", "unless"]):
        return words[:1]
    end = next((at for at, word in enumerate(words[:_LONGEST_ANSWER]) if word in _ENDS_AN_ANSWER), None)
    if end is None:
        return []
    # "It has since grown" and "it is not, however, free" go on.
    has_an_aside = end > 1 and words[end : end + 1] == [","] and "," in words[end + 1 : end + _LONGEST_ASIDE]
    goes_on = has_an_aside or words[end - 1 : end + 1] in (["has", "since"], ["have", "since"])
    return words[:end] if not goes_on and is_bare_answer(words[:end]) else []


def has_finite_verb(words: list[str]) -> bool:
    return _FINITE_VERB.search(" ".join(words)) is not None


def has_a_verb(words: list[str]) -> bool:
    """A listed one, or any word that agrees with the noun before it."""
    return has_finite_verb(words) or any(starmap(is_a_verb_after, pairwise(words)))


def is_label(words: list[str], longest: int = _LONGEST_LABEL) -> bool:
    """Whether `words` could only be a caption, such as "Common side effects"."""
    words = [word for word in words if word not in _MARKS]
    return len(words) <= longest and not has_finite_verb(words) and not _has_figure(" ".join(words))


def remark_tokens(sentence: Sentence) -> set[int]:
    """The positions of the tokens that assert nothing; all of them if the sentence is no claim."""
    words = sentence.words
    is_question = sentence.ending == "?"
    if len(words) > _LONGEST_REMARK or (is_question and _LOADED_QUESTION.search(" ".join(words))):
        return set()
    clauses = list(_clauses(words))
    if is_question and len(clauses) == 1:
        return set(range(len(words)))
    found: set[int] = set()
    conditions: set[int] = set()
    frame = ""
    has_frame = has_claim = False
    for joiner, start, end in clauses:
        if start == end:
            continue
        clause = _bare_clause(words[start:end])
        tokens = range(max(0, start - 1), end)
        silence = _NO_ANSWER.match(clause)
        may_ask = is_question and not (frame == "question" and clause.startswith(("which", "who")))
        if opened := _frame(clause, silence, may_ask):
            frame, has_frame = opened, True
            # "...on whether cats and dogs have fleas" runs on over its "and".
            frame = "unknown" if opened == "no answer" and _OPEN_QUESTION.search(clause) else frame
        elif (_CONDITION.match(clause) or (is_question and clause.startswith("to "))) and not _has_figure(clause):
            frame = "condition"
            conditions.update(tokens)
            continue
        elif has_claim and not frame and joiner in LIST_JOINERS and clause in _ENDS_A_BOUND:
            continue
        elif _COURTESY_WORDS.issuperset(clause.split()) and not _VERDICT.search(clause):
            frame = frame if joiner in LIST_JOINERS else ""
        elif _is_addressee(sentence, start, end, after_a_remark=bool(found)):
            pass
        elif not (frame and (joiner in LIST_JOINERS or joiner in "()") and _extends(clause, joiner, frame)):
            frame, has_claim = "", True
            found.update(_framing(start, end, clause, silence))
            continue
        (conditions if frame == "condition" else found).update(tokens)
    return found | conditions if has_frame and not has_claim else found


def what_is_unknown(words: list[str]) -> set[int]:
    """The tokens that follow each "the documents do not say", to the end of its clause."""
    found: set[int] = set()
    for _, start, end in _clauses(words):
        clause = _bare_clause(words[start:end])
        if silence := _NO_ANSWER.match(clause):
            found.update(range(end - clause.count(" ", silence.end()), end))
    return found


def _bare_clause(words: list[str]) -> str:
    clause = " ".join([word for word in words if word[0] != "<"])
    return clause[_end(_FILLER, clause + " ") :]


def _clauses(words: list[str]) -> Iterator[tuple[str, int, int]]:
    """Each with the joiner before it."""
    joiner, start = "", 0
    for at in [at for at, word in enumerate(words) if word in _BOUNDARIES]:
        if _IF_ANY in (words[at + 1 : at + 4], words[max(0, at - 2) : at + 1]):
            continue
        if words[at] not in ("as", "so") or not _SUBJECTS.isdisjoint(words[at + 1 : at + 2]):
            yield joiner, start, at
            joiner, start = words[at], at + 1
    yield joiner, start, len(words)


def _framing(start: int, end: int, clause: str, silence: re.Match[str] | None) -> range:
    """The words that only say who tells the claim, as "the passage notes" does."""
    teller = _TELLER.match(clause)
    if not teller and silence and " you that " not in clause:
        # Of "I found nothing beyond the fact that it is free", only the fact is left to judge.
        teller = _ONLY_THAT.search(clause) or silence
    return range(start, end - clause.count(" ", teller.end())) if teller else range(0)


def _frame(clause: str, silence: re.Match[str] | None, may_ask: bool) -> str:
    if may_ask and _QUESTION.match(clause):
        return "question"
    if silence and _is_what_is_unknown(clause[silence.end() :]):
        return "no answer"
    return "remark" if (opening := _OPENINGS.match(clause)) and _is_topic(clause[opening.end() :]) else ""


def _is_addressee(sentence: Sentence, start: int, end: int, after_a_remark: bool) -> bool:
    """As in "Hi Maria" and "Thanks for waiting, Sam"."""
    if end - start > _LONGEST_ADDRESS or sentence.written[end - 1].islower():
        return False
    greeting = _ADDRESS.match(" ".join(sentence.words[start : start + 2]))
    names = sentence.written[start + (len(greeting[0].split()) if greeting else 0) : end]
    is_placed = greeting or (
        after_a_remark and sentence.words[start - 1] == "," and _BEFORE_AN_ANSWER.isdisjoint(sentence.words[:start])
    )
    return bool(is_placed) and len(names) <= 3 and all(map(str.istitle, names))


def _end(pattern: re.Pattern[str], text: str) -> int:
    match = pattern.match(text)
    return match.end() if match else 0


def _has_figure(words: str) -> bool:
    return _FIGURE.search(_HARMLESS_FIGURE.sub("", words)) is not None


def _is_topic(rest: str) -> bool:
    """Whether what follows an opening only says what the remark is about."""
    embedding = _EMBEDDING.search(rest)
    topic = rest[: embedding.start()] if embedding else rest
    return not (
        (embedding and _DESCRIBED_FIGURE.search(rest, embedding.end()))
        or _FINITE_VERB.search(topic)
        or _PRAISE.search(topic)
        or _has_figure(topic)
        or _CLAUSE_WITHIN.search(topic)
    )


def _is_what_is_unknown(rest: str) -> bool:
    """It may hold any name or figure of the question, but "...know why aspirin cures it" asserts the cure."""
    return not (_ONLY_THAT.search(rest) or _ASSERTS.search(rest))


def _extends(clause: str, joiner: str, frame: str) -> bool:
    """Whether a clause is one more item or aside of the remark before it: "..., pharmacist or nurse"."""
    if (frame in ("question", "no answer") and joiner == "or") or (
        frame == "unknown" and joiner in ("and", "or") and not _has_figure(clause)
    ):
        return True
    if frame != "question" and clause.startswith(("who ", "which ")) and not _AFTERTHOUGHT.match(clause):
        return False
    if start := _end(_HELPER, clause) or _end(_AFTERTHOUGHT, clause):
        rest = clause[start:].strip()
        return _is_topic(rest) and (not rest or not _HELPER.match(clause) or bool(_AFTERTHOUGHT.match(rest)))
    length = len(clause.split())
    if frame == "no answer" and clause.startswith(("how ", "whether ", "what ", "when ", "if ")):
        return True
    # Two words can be an order or a statement: "stop insulin", "prices doubled".
    is_noun_phrase = length == 1 or (length <= 3 and (joiner == "or" or frame in ("question", "no answer")))
    return is_noun_phrase and _is_topic(clause) and not _ORDER.match(clause)
