"""Cuts a sentence into tokens, with one spelling for what can be written in several ways."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise

from axon_lsp.runtime.rules.support.vocabulary import MONTHS, REWRITES, without_negative_prefix

_TOKEN = re.compile(
    # A space and a plain word come first only for speed.
    r" ?([a-z]++(?= )|[^\W\d_]++(?:\d[^\W_]*+(?:\.\d++)*+)?"
    r"|(?:(?<![\w.,%)-])-)?(?:\d{1,3}(?:,\d{3})++(?!\d)|\d++|(?<![\w.)])(?=\.\d))(?:\.\d++)*+(?::\d\d|(?:st|nd|rd|th)\b)?"
    r"|[,;:()|—$€£¥₹%<>≤≥]|[.!?](?= [A-Z]))"
)
_ACCENTS = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]")
_PUNCTUATION = str.maketrans(
    {"’": "'", "‘": "'", "−": "-", "–": "-", "‐": "-", "⁄": "/"} | dict.fromkeys("✗✘✕✖❌❎🚫", " no ")
)


def _iso_date(date: re.Match[str]) -> str:
    return f"{MONTHS[int(date[2]) - 1].title()} {int(date[3])} {date[1]}"


def _clock(time: re.Match[str]) -> str:
    hour = int(time[1])
    half = "pm" if hour > 12 else "am" if time[1][0] == "0" else ""
    return f"{hour % 12 or 12}:{time[2]} {half}"


# Each respelling is tried only on a text that has its first string.
_RESPELLING_SOURCES: tuple[tuple[str, str, str | Callable[[re.Match[str]], str]], ...] = (
    ("](", r"\]\([^()\s]{0,500}+\)", ""),
    ("<", r"</?(?:br|b|i|p|em|strong|li|ul|sup|sub) ?/?>", " "),
    ("'", r"(?i)\b(?:ca|wo|sha) ?n't\b| ?n't\b", " not"),
    ("'", r"(?i)(?<=\w) ?'(?:s|re|ve|ll|d|m)\b", ""),
    (".", r"\b(?:[A-Za-z]\.){1,5}[A-Za-z]\b\.?|(?<=\d)[apAP]\.[mM]\b", lambda dotted: dotted[0].replace(".", "")),
    (".", r"\b([A-Z][a-z]{0,2}|Prof|Sept)\.(?= [A-Z])", r"\1"),
    ("US", r"\bUS\b(?=.?.?[a-z.]|$)", "USA"),
    (".", r"(?i)\bno\. ?(?=\d)", ""),
    ("-", r"\b(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)\b", _iso_date),
    ("-", r"\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun)([a-z]{0,6})\.? ?- ?(?=Mon|Tue|Wed|Thu|Fri|Sat|Sun)", r"\1\2 to "),
    ("-", r"(?<!\d) -++ |--", " — "),
    ("-", r"(?<=\d) ?- ?(?=[\d$€£])", " to "),
    ("-free", r"\b(\w{1,30})-free\b", r"no \1 ,"),
    (":", r"\b([01]\d|2[0-3]):([0-5]\d)\b(?! ?[apAP][mM])", _clock),
    ("more than", r"(?i)\b(?:not|never|cannot) (\w++ (?:\w++ )??)more than(?= [\d$€£])", r"\1 at most"),
    ("second", r"\b(?:per second\b|(?:a|each|every) second(?= ?(?:[,;.)]|$)))", "per sec"),
    (": false", r": false\b", ": no"),
    (" s", r" s\b(?<=\d s)", " sec"),
    ("+", r"(?<=\d)\+(?!\d)", " plus "),
    ("°", r"° ?[Cc]\b", " celsius"),
    ("°", r"° ?[Ff]\b", " fahrenheit"),
    ("/", r"(?<=[a-zA-Z\d])/(?=(?:kg|day|d[lL]|m[lL]|h|hr|hour|week|mo|month|year|yr|min|user)\b)", " per "),
)
_RESPELLINGS = [(hint, re.compile(pattern), replacement) for hint, pattern, replacement in _RESPELLING_SOURCES]
_OPENING_NO = re.compile(r"\W*+no[*_ ]*+[,!—]", re.IGNORECASE)
_PHRASE_STARTS = frozenset(phrase[:2] if len(phrase) > 1 else phrase[0] for phrase in REWRITES)
_LONGEST_PHRASE = max(map(len, REWRITES))


def tokens(sentence: str) -> list[str]:
    if not sentence.isascii():
        spaced = re.sub(r"(?<=\d)(?=[¼-¾])", " ", sentence)
        sentence = _ACCENTS.sub("", unicodedata.normalize("NFKD", spaced)).translate(_PUNCTUATION)
    answer = _OPENING_NO.match(sentence)
    sentence = sentence[answer.end() if answer else 0 :].removesuffix(".")
    for hint, pattern, replacement in _RESPELLINGS:
        if hint in sentence:
            sentence = pattern.sub(replacement, sentence)
    return _rewritten(_TOKEN.findall(sentence))


def _rewritten(written: list[str]) -> list[str]:
    spaced = " ".join(["", *written]).lower()
    lowered = spaced.split()
    is_plain = " un" not in spaced and " non" not in spaced and _PHRASE_STARTS.isdisjoint(lowered)
    if is_plain and _PHRASE_STARTS.isdisjoint(pairwise(lowered)):
        return written
    result: list[str] = []
    done = 0
    for position, pair in enumerate(pairwise([*lowered, ""])):
        if position < done:
            continue
        if pair in _PHRASE_STARTS or pair[0] in _PHRASE_STARTS:
            for end in range(min(position + _LONGEST_PHRASE, len(lowered)), position, -1):
                if (reading := REWRITES.get(tuple(lowered[position:end]))) is not None:
                    result += written[done:position] + reading
                    done = end
                    break
        elif pair[0].startswith(("un", "non")) and (root := without_negative_prefix(pair[0])):
            result += [*written[done:position], "non", root]
            done = position + 1
    return result + written[done:]
