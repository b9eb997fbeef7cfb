"""Cuts a sentence into tokens: words, numbers, marks, and tags of a model's own."""

import re

from axon_lsp.runtime.text.characters import without_accents
from axon_lsp.runtime.text.edits import Span

_TOKEN = re.compile(
    # A space, and the commonest tokens, come first only for speed.
    r" ?([A-Za-z][a-z]*+(?=[ ,]|\.?\Z)|[,|]|[0-9]++(?= [a-z|])"
    r"|[A-Za-z][a-z]{3,}+(?=[A-Z][a-z])|(?:[A-Za-z]\.){1,5}[A-Za-z](?![\w-])\.?"
    r"|(?:(?<=\d)|(?<=\d ))x(?=\d)"
    r"|[^\W\d_](?:[^\W_]|[\u0300-\u036f]|['&](?=[^\W\d_])|(?<=\d)\.(?=\d))*"
    r"|(?:(?<![^\s(:=])-)?(?:(?<!\d[ -])[1-9]\d{0,2}(?: \d{3}){1,4}(?!\d|[ -]\d)(?:[.,]\d++)?"
    r"|(?:\d++|(?<![\w.)])\.\d++)(?>(?:[.,:/]\d++)*)(?:(?:st|nd|rd|th)\b)?)"
    r"|</?[A-Za-z][\w:-]*+>|(?<!\w)-++|-++(?!\w)|(?<=\d)-(?=\d)|\.\.\."
    r"|[,;:|()$€£¥₹%<>≤≥=/+×°…—✓✔✅✗✘❌])"
)
_NAME_WORD = re.compile(r"[Qq][1-4](?!\d)|[A-Z]?[^\W\dA-Z_]++|[A-Z]+(?![a-z])|\d++")
_LONGEST_NAME = 200
_CLITIC = re.compile(r"(?i)(?<=\w)(?:n't|'(?:s|re|ve|ll|d|m))$|(?<=^can)not$|(?<=[sdoentla])nt$")
_SPELT_OUT = {"n't": "not", "nt": "not", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would", "'m": "am"}
_CLITICS = frozenset((*_SPELT_OUT, "'s"))
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}
_SHORTENED_IS = frozenset(("it", "that", "there", "here", "he", "she", "what", "who", "now"))
_RUN_TOGETHER = frozenset(
    ["cannot", "cant", "wont"]
    + [f"{verb}nt" for verb in "do does did is are was were has have should would could".split()]
)


def tokenise(text: str, start: int, end: int) -> tuple[list[str], list[str]]:
    """The tokens as written, and as words: in lower case, without accents or inner dots, contractions spelt out."""
    written: list[str] = _TOKEN.findall(text, start, end)
    joined = "\n".join(written)
    words = _lowered(joined) if written else []
    if "'" not in joined and _RUN_TOGETHER.isdisjoint(words):
        # A copy has no spare room, which is a third of a short list.
        return written[:], words[:]
    for at in [at for at, word in enumerate(words) if "'" in word or word in _RUN_TOGETHER][::-1]:
        written[at : at + 1] = _parted(written[at])
    words = _lowered("\n".join(written))
    for position in [at for at, word in enumerate(words) if word in _CLITICS and at]:
        word, before = words[position], words[position - 1]
        words[position] = _SPELT_OUT.get(word) or (
            "is" if before in _SHORTENED_IS else "us" if before == "let" else word
        )
        if words[position] == "not":
            words[position - 1] = _BEFORE_NOT.get(before, before)
    return written, words


def _parted(token: str) -> tuple[str, ...]:
    """As "do" and "n't"."""
    clitic = _CLITIC.search(token) if "'" in token or token.lower() in _RUN_TOGETHER else None
    if clitic and (clitic[0].lower() != "nt" or "'" not in token):
        return token[: clitic.start()], clitic[0]
    return (token,)


def _lowered(joined: str) -> list[str]:
    words = without_accents(joined.lower()).replace(" ", ",").split("\n")
    if "." in joined:
        return [word.replace(".", "") if word[1:2] == "." and word[:3:2].isalpha() else word for word in words]
    return words


def token_spans(text: str, start: int, end: int, count: int) -> list[Span]:
    """`count` is how many tokens `tokenise` gave, which shows whether it parted any."""
    spans = [token.span(1) for token in _TOKEN.finditer(text, start, end)]
    if len(spans) == count:
        return spans
    cuts = ((first, first + len(_parted(text[first:last])[0]), last) for first, last in spans)
    return [span for first, cut, last in cuts for span in ((first, cut), (cut, last)) if span[0] < span[1]]


def name_words(name: str | None) -> list[str]:
    """The words of a JSON key, a tag or a chunk's id, in lower case: "refund" and "days" for `refundDays`."""
    return [word.lower() for word in _NAME_WORD.findall((name or "")[:_LONGEST_NAME])]
