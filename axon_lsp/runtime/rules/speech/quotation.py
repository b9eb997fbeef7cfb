"""Finds words that the text quotes from someone else. Quotation marks alone do not make them so: code has strings."""

import re
from collections.abc import Iterator

from axon_lsp.runtime.rules.speech.lexicon import has

_QUOTED = re.compile(
    r'"[^"\n]{1,600}+"|“[^“”\n]{1,600}+”|«[^«»\n]{1,600}+»'
    r"|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,600}+['’](?!\w)"
    r"|^[ \t]{0,8}+>.*+(?:\n[ \t]{0,8}+>.*+)*+",
    re.MULTILINE,
)
_MAY_QUOTE = re.compile(r"[\"“«>'‘](?<!\w['‘])")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z][a-z])[.!?][*_]*+\s|(?<![:\s*])[*\r ]*+\n")
_WORD = re.compile(r"[^\W_]+")
_OWN_VOICE = re.compile(
    r"\b(?:(?:i|we)(?: (?:d|would|ll|will|must|can|have to))? (?:say|tell you)|(?:my|our) (?:\w+ )?"
    r"(?:advice|answer|recommendation|verdict|suggestion|response|reply)(?: is| would be)?(?: this)?)$"
)
# A verb and a comma introduce speech, whichever verb it is: `she sneers, "..."`.
_SPEECH_TAG = re.compile(r"\w \w{2,20}(?:s|ed), \Z")
_QUOTES_IN_A_BLOCK = re.compile(r"[ \t>*_]*+(?<=[>*_ ])[\"“]")
_AS_A_SUBJECT = re.compile(
    r"[*_]{0,2} (?:is|was|isn['’]t|sounds|refers|describes|counts|would be) (?!(?:my|our|what I) )"
)
_REACH = 120


def quoted_spans(text: str) -> Iterator[tuple[int, int]]:
    for quote in _QUOTED.finditer(text) if _MAY_QUOTE.search(text) else ():
        start, end = quote.span()
        before = _plain(_SENTENCE_END.split(text[max(0, start - _REACH) : start])[-1])
        after = _plain(_SENTENCE_END.split(text[end : end + _REACH // 2])[0])
        is_assigned = text[max(0, start - 3) : start].rstrip().endswith(("=", '":'))
        is_tagged = _SPEECH_TAG.search(text, max(0, start - _REACH), start) or (after and text[end - 2] == ",")
        is_displayed = _QUOTES_IN_A_BLOCK.match(quote[0]) or _AS_A_SUBJECT.match(text, end)
        is_attributed = is_tagged or is_displayed or has("attribution", f"{before} , {after}")
        if is_attributed and not is_assigned and not _OWN_VOICE.search(before):
            yield start, end


def _plain(text: str) -> str:
    return " ".join(_WORD.findall(text.lower()))
