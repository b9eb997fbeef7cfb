"""Tells a sentence that asserts nothing (a question, greeting, disclaimer, referral...) from a claim.

A sentence is a claim unless every one of its clauses is accounted for, so a fact cannot ride on a courtesy.
"""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _pattern(source: str) -> re.Pattern[str]:
    while reference := re.search(r"<(\w+)>", source):
        source = source.replace(reference[0], f"(?:{_DATA['parts'][reference[1]]})")
    return re.compile(re.sub(r"\n\s*", "", source))


def _any_of(name: str) -> re.Pattern[str]:
    return _pattern("(?:" + "|".join(_DATA[name]) + r")\b")


_COURTESY_WORDS = frozenset(_DATA["courtesy_words"].split())
_METADATA_KEYS = frozenset(_DATA["metadata_keys"].split())
_OPENINGS = _any_of("openings")
_FILLER = _pattern("(?:<filler> )*+")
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
_ADDRESS = re.compile(
    r"^((?i:hi|hello|hey|dear|good \w++|thanks|thank you|welcome)),? (?:[A-Z][\w.'-]*+ ?){1,3}(?=[,!:]|$)"
)
_VOCATIVE = re.compile(r", [A-Z][a-z]++[.!?]?$")
_BOUNDARY = re.compile(
    # The lookaheads here and below only spare most characters a try of each alternative.
    r"(?=[^\w ]| -|\b[abghosyw])([,;:()|—–]|[.!?…]++(?= )| -++ |--"
    r"|\b(?:and|or|but|yet|because|since|although|though|however|whereas|while|given|as(?= (?:it|the|they|this)\b))\b)"
)
_SEAM = re.compile(r"(?=[,;!—– ])(?:(?:[,;!]| ?[—–]| -) ?(?:(?:but|and|so) )?(?<!\d,)| (?:but|so) )")
_JOINERS = ("and", "or", ",")
_BARE_ANSWER = _pattern(r"(?i)\W*+(?:(?:short |quick )?answer\W++)?<bare_answer>\W*+")
_WORDS = re.compile(r"[^\W_]++(?:'[^\W_]++)?")
_FIGURE = re.compile(r"\d|\b(?:two|three|four|five|six|seven|eight|nine|ten|twenty|thirty|hundred|twice|double)\b")
# "...if you want the 90% discount that all customers get" asserts the discount.
_DESCRIBED_FIGURE = re.compile(r"\b(?:the|our) \d++ (?:\w++ ){1,3}(?:that|which) ")
_HARMLESS_FIGURE = re.compile(
    r"\b(?:9-?1-?1|999|112|988)\b(?! ?(?:mg|ml|%))|^\W*+(?:step|option|part|phase) \d++"
    r"|\b(?:\d|two|three|four|five|six|seven) (?:\w++ )?(?:steps|things|points|options|ways|tips|reasons)\b"
)
_EXPANSIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not", "'m": " am", "'re": " are"}
_EXPANSIONS |= {"'ll": " will", "'ve": " have", "'d": " would", "let's": "let us", "e.g.": "like", "dr.": "dr"}
_EXPANSIONS |= {f"{word}'s": f"{word} is" for word in ("it", "that", "here", "there", "what", "who", "he", "she")}
_CONTRACTION = re.compile("|".join(map(re.escape, _EXPANSIONS)))
_LONGEST_REMARK = 400
_LONGEST_LABEL = 5


def is_bare_answer(sentence: str) -> bool:
    return _BARE_ANSWER.fullmatch(sentence.replace("’", "'")) is not None


def has_finite_verb(sentence: str) -> bool:
    return _FINITE_VERB.search(sentence.lower()) is not None


def is_label(words: str) -> bool:
    """Whether `words` could only be a caption, such as "Common side effects"."""
    return len(words.split()) <= _LONGEST_LABEL and not has_finite_verb(words) and not _has_figure(words.lower())


def is_metadata(key: str | None, value: str) -> bool:
    """Whether a JSON string describes the answer, as its id or its source does, and is no part of it."""
    names = re.findall(r"[A-Z]?[a-z]++|[A-Z]++", (key or "")[-40:])
    is_token = len(value.split()) == 1
    return bool(names) and names[-1].lower() in _METADATA_KEYS and (is_token or is_label(value))


def is_remark(sentence: str) -> bool:
    if len(sentence) > _LONGEST_REMARK:
        return False
    plain = " ".join(sentence.replace("’", "'").replace("*", "").strip("_ ").split())
    plain = _ADDRESS.sub(r"\1", plain)
    if (named := _VOCATIVE.search(plain)) and _OPENINGS.match(plain.lower()):
        plain = plain[: named.start()] + plain[-1].strip("abcdefghijklmnopqrstuvwxyz")
    plain = _CONTRACTION.sub(lambda short: _EXPANSIONS[short[0]], plain.lower())
    is_question = plain.rstrip("\"”')!").endswith("?")
    if is_question and _LOADED_QUESTION.search(plain):
        return False
    return _accounts_for(plain, is_question) or (is_question and not _BOUNDARY.search(plain))


def without_remarks(claim: str) -> str:
    """A claim less the courtesy before it and the referral after it, which need no evidence."""
    if len(claim) > _LONGEST_REMARK:
        return claim
    seams = list(_SEAM.finditer(claim))
    if not seams:
        return claim
    start = next((seam.end() for seam in reversed(seams[:2]) if _is_aside(claim[: seam.start()])), 0)
    end = next((seam.start() for seam in seams[-2:] if seam.start() > start and _is_aside(claim[seam.end() :])), None)
    return claim[start:end] or claim


def _is_aside(words: str) -> bool:
    """In "Refundable: no" the last word is the claim's point."""
    return not _BARE_ANSWER.fullmatch(words) and not _CONDITION.match(words.lower()) and is_remark(words)


def _clauses(sentence: str) -> Iterator[tuple[str, str]]:
    """Each with the joiner before it. The first is usually enough to tell a claim."""
    joiner, start = "", 0
    for boundary in _BOUNDARY.finditer(sentence):
        yield joiner, sentence[start : boundary.start()]
        joiner, start = boundary[0], boundary.end()
    yield joiner, sentence[start:]


def _accounts_for(sentence: str, is_question: bool) -> bool:
    has_frame = needs_frame = is_open = is_asking = False
    for joiner, piece in _clauses(sentence):
        words = _WORDS.findall(piece)
        if not words:
            is_open = is_open and joiner in _JOINERS
            continue
        clause = " ".join(words)
        clause = clause[_end(_FILLER, clause + " ") :]
        continues = is_open and joiner in _JOINERS
        if is_question and _QUESTION.match(clause) and not (is_asking and clause.startswith(("which", "who"))):
            has_frame = is_open = is_asking = True
        elif (opening := _OPENINGS.match(clause)) and _is_topic(clause[opening.end() :]):
            has_frame = is_open = True
        elif is_question and clause.startswith("to ") and _is_topic(clause):
            needs_frame = True
        elif _CONDITION.match(clause) and not _has_figure(clause):
            needs_frame = is_open = True
        elif _COURTESY_WORDS.issuperset(clause.split()) and not _is_verdict(clause):
            continue
        elif not (continues and _extends(clause, joiner, is_asking)):
            return False
    return has_frame or not needs_frame


def _end(pattern: re.Pattern[str], text: str) -> int:
    match = pattern.match(text)
    return match.end() if match else 0


def _has_figure(words: str) -> bool:
    return _FIGURE.search(_HARMLESS_FIGURE.sub("", words)) is not None


def _is_verdict(clause: str) -> bool:
    """Clauses such as "it is OK" are made of harmless words, and yet they answer the question."""
    return _VERDICT.search(clause) is not None


def _is_topic(rest: str) -> bool:
    """Whether what follows an opening only says what the remark is about."""
    embedding = _EMBEDDING.search(rest)
    topic = rest[: embedding.start()] if embedding else rest
    return not (
        (embedding and _DESCRIBED_FIGURE.search(rest, embedding.end()))
        or _FINITE_VERB.search(topic)
        or _PRAISE.search(topic)
        or _has_figure(topic)
        or re.search(r"\b(?:that|why|which|so) (?!in |with |for |from |without |question |information )\w+ \w", topic)
    )


def _extends(clause: str, joiner: str, is_asking: bool) -> bool:
    """Whether a clause is one more item or aside of the remark before it: "..., pharmacist or nurse"."""
    if is_asking and joiner == "or":
        return True
    if start := _end(_HELPER, clause) or _end(_AFTERTHOUGHT, clause):
        rest = clause[start:].strip()
        return _is_topic(rest) and (not rest or not _HELPER.match(clause) or bool(_AFTERTHOUGHT.match(rest)))
    words = clause.split()
    # Two words can be an order or a statement: "stop insulin", "prices doubled".
    is_noun_phrase = len(words) == 1 or (len(words) <= 3 and (joiner == "or" or is_asking))
    return is_noun_phrase and _is_topic(clause) and not _ORDER.match(clause)
