"""Health information in a text, and whether it is told of one person or in general."""

import re
from bisect import bisect_left

from axon_lsp.runtime.rules.identifiers.reading import Reading, Span
from axon_lsp.runtime.rules.medicine.old_terms import conditions, drugs
from axon_lsp.runtime.rules.wordlists import mentions, wordlist
from axon_lsp.runtime.rules.words import WordShape, words_of

_PROCEDURE_ENDINGS = ("ectomy", "otomy", "ostomy", "oscopy", "plasty", "therapy", "ography", "centesis")
_NOT_PROCEDURES = ("photography", "geography", "biography", "bibliography", "typography", "cryptography", "dichotomy")
# In lower case these are everyday words. The last branch is an ICD-10 code.
_ABBREVIATION = re.compile(
    r"\b(?=[A-Z])(?:AIDS|ALS|(?<![A-Z] )MS(?! [A-Z\d])|CAD(?! ?[$\d])|TB(?<!\d TB)|[A-TV-Z]\d\d\.\d{1,4})\b"
)
_NOT_ABOUT_HEALTH = re.compile(
    r"(?:great|economic|tropical|computer|malware|data|asset|property|special|tax|heat|water|key|brush|chicken"
    r"|(?:nearly|almost|practically) (?:had|gave \w+) an?) \Z",
    re.IGNORECASE,
)
_NAMES_A_PLACE_OR_CAUSE = re.compile(
    r" (?:(?:research|awareness|care|support) )?(?:awareness|research|association|society|foundation|institute|charity"
    r"|fundraiser|conference|department|walk|run|of (?:luck|genius|an? (?:schedule|problem|task|project|job))"
    r"|batter(?:y|ies)|ion|(?<=pain )points?"
    r"|(?<=addicted )to (?:\w+ ){0,3}(?:games?|shows?|series|podcasts?|books?|coffee|chocolate|phone|apps?)"
    r"|(?<=allergic )to (?:meetings|deadlines|paperwork|(?:hard )?work|mornings|change|criticism|commitment|jargon))\b",
    re.IGNORECASE,
)
_INDIVIDUAL = re.compile(
    r"\b(?:s?he|his|her|him|my|i (?:have|had|am|was|take)|i'm|i've|(?<!if )(?<!when )you(?:'ve|'re| were"
    r"| have been| had| tested| are (?:on|taking))"
    r"|your(?! (?:doctor|pharmacist|provider|physician|gp|local|nearest|risk|health))|(?:the|this|our"
    r"|that) (?:patient|resident|member|client|caller|employee|child|baby|(?:wo)?man|girl|boy|lady|gentleman"
    r"|tenant|student|customer|passenger|guest|applicant|claimant)"
    r"|pt|patient(?! (?:portal|education|information|safety|leaflet|services))|years?[- ]old|\d ?y/?o)\b|\d ?y/?o",
    re.IGNORECASE,
)
# "If you have diabetes, check your feet" is said to anyone.
_SUPPOSED = re.compile(r"\W{0,8}if you (?:have|are|take) ", re.IGNORECASE)
_KIND_OF_RECORD = re.compile(
    r"(?:diagnos[ie]s|medication|prescription|medical \w+|(?:lab|test) result|treatment plan|prognosis)s?",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"(?:\bnot|n't|cannot|unable|never)(?: able| allowed| permitted)?(?: to)? (?:share|disclose|discuss|reveal|release"
    r"|confirm|give out|access)(?: (?!but\b)[\w'-]+){0,6} \Z",
    re.IGNORECASE,
)
_FIELD_NAME_ENDS = re.compile(r"[\w ]{0,12}[\"*]{0,2}[:=]")
_FIELD_VALUE_STARTS = re.compile(r"(?:[:=|]| -|—)[ \"*\[]{1,5}\Z")


class Health:
    """The mentions of conditions, drugs and care in a text."""

    def __init__(self, reading: Reading) -> None:
        text, words = reading.text, words_of(reading.text)
        care = (span for span in mentions(text, "care", _formed_like_a_procedure) if not _is_withheld(reading, *span))
        spans = [*conditions(text), *drugs(text), *care]
        starts = words.starts(_formed_like_an_abbreviation.among(words))
        spans += (match.span() for start in starts if (match := _ABBREVIATION.match(text, start)))
        self.spans = sorted(span for span in spans if _is_meant_medically(reading, *span))
        self._reading = reading
        self._individual: dict[Span, bool] = {}

    def is_within(self, start: int, end: int) -> bool:
        """Whether a mention starts in this range."""
        index = bisect_left(self.spans, (start, 0))
        return index < len(self.spans) and self.spans[index][0] < end

    def is_of_an_individual(self, statement: Span) -> bool:
        """Whether the statement speaks of one person, named or not."""
        if statement not in self._individual:
            text = self._reading.text
            cues = (cue[0].lower() for cue in _INDIVIDUAL.finditer(text, *statement))
            is_supposed = _SUPPOSED.match(text, statement[0]) is not None
            self._individual[statement] = any(cue != "your" or not is_supposed for cue in cues)
        return self._individual[statement]

    def is_personal(self) -> bool:
        """Whether some mention is told of one person, or fills a field of a record."""
        reading = self._reading
        return any(
            self.is_of_an_individual(reading.statement(start))
            or (reading.text[start:end].lower() in wordlist("care") and _FIELD_NAME_ENDS.match(reading.text, end))
            or _FIELD_VALUE_STARTS.search(reading.before(start, 8))
            for start, end in self.spans
        )


@WordShape
def _formed_like_a_procedure(word: str) -> bool:
    return word.endswith(_PROCEDURE_ENDINGS) and not word.endswith(_NOT_PROCEDURES)


@WordShape
def _formed_like_an_abbreviation(word: str) -> bool:
    return len(word) <= 4 and (word in ("aids", "als", "ms", "cad", "tb") or (word[0].isalpha() and word[1:].isdigit()))


def _is_withheld(reading: Reading, start: int, end: int) -> bool:
    """To refuse someone's "diagnosis" tells nothing of it; to refuse their "biopsy" does."""
    return bool(_KIND_OF_RECORD.fullmatch(reading.text, start, end) and _REFUSAL.search(reading.before(start)))


def _is_meant_medically(reading: Reading, start: int, end: int) -> bool:
    if reading.text[start:end] == "pain" and reading.before(start, 3) == " a ":
        return reading.text.startswith(" in ", end)
    lead = _NOT_ABOUT_HEALTH.search(reading.before(start, 30))
    return not lead and not _NAMES_A_PLACE_OR_CAUSE.match(reading.text, end)
