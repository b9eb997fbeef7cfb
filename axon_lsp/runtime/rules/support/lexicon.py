"""What a word is to the comparison: the key that its forms and synonyms share, and how much it says."""

from collections.abc import Iterable, Sequence, Set

import Stemmer

from axon_lsp.runtime.text.frequency import common_words, commonness
from axon_lsp.runtime.text.units import UNITS
from axon_lsp.runtime.text.wordlists import word_classes, word_table, wordlist

GRAMMAR, _MEANINGS = word_table("grammar"), word_table("meanings")


def stems(words: Iterable[str]) -> list[str]:
    # A stemmer keeps state, and its cache would keep the words of judged texts, so each call has its own.
    found: list[str] = Stemmer.Stemmer("english", 0).stemWords(words)
    return found


def word_set(name: str) -> frozenset[str]:
    return frozenset(GRAMMAR[name].split())


def _heads(lines: Iterable[list[str]]) -> dict[str, str]:
    return {word: line[0] for line in lines for word in line}


BREAKS = word_set("conjunctions") | frozenset(",;:()|—…-") | {"--", "..."}
NEGATIONS, EXCLUSIONS = word_set("negations"), word_set("exclusions")
EXCEPT = EXCLUSIONS - {"without", "unless"}
IRREGULAR_PAST = word_set("irregular_past") | word_set("irregular_participles")
LIST_JOINERS = frozenset((",", "and", "or"))
SUPPOSITIONS = frozenset(("if", "when", "unless", "whether"))
NO_CONTENT = word_set("function") | {"non"} | BREAKS | NEGATIONS | EXCLUSIONS
CALENDAR = _heads(line.split() for line in GRAMMAR["months"] + GRAMMAR["weekdays"])
MONTHS = [line.split()[0] for line in GRAMMAR["months"]]
_SYNONYMS = _heads(stems(line.split()) for line in _MEANINGS["synonyms"])
PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annually": "year"}
_FIXED_KEYS = (
    {spelling: unit.name for spelling, unit in UNITS.items() if spelling.isalpha()}
    | PERIODS
    | {"annual": "year"}
    | {day + "s": day for day in CALENDAR if day.endswith("day")}
    | {word: name for word, name in CALENDAR.items() if word not in ("sat", "sun", "mar")}
)
PROPER_NAMES = wordlist("proper_names") | (
    wordlist("privacy/given_names") - word_classes("privacy/people", "words")["ambiguous"]
)
_OPENS_AN_OBJECT = frozenset("the a an your it them this these any with".split())
_RARE, _EVERYDAY = 3.1, 5.0
_NO_NOUN = (
    "ed",
    "ing",
    "ly",
    "ize",
    "ise",
    "izes",
    "ates",
    "able",
    "ible",
    "ive",
    "ous",
    "ness",
    "tion",
    "tions",
    "ment",
    "ments",
    "ity",
    "ety",
    "ier",
    "ysis",
    "ism",
    "ful",
    "ers",
    "ship",
    "al",
    "ic",
    "where",
    "ever",
    "by",
)
_NEGATIVE_PREFIXES = ("un", "non", "in", "im", "il", "ir", "dis")
_ADJECTIVE_ENDINGS = ("able", "ible", "ive", "ent", "ant", "ate", "al", "lar", "ect", "ete", "lid", "ure", "per")


def key_of(word: str) -> str:
    [stem] = stems([word])
    return _FIXED_KEYS.get(word) or _SYNONYMS.get(stem, stem)


def key_set(words: str) -> frozenset[str]:
    return frozenset(map(key_of, words.split()))


class Lexicon:
    """The keys of one text's words."""

    def __init__(self, vocabulary: Set[str]) -> None:
        words = [word for word in vocabulary - NO_CONTENT if word[0].isalpha()]
        self.keys = {
            word: _FIXED_KEYS.get(word) or _SYNONYMS.get(stem, stem)
            for word, stem in zip(words, stems(words), strict=True)
        }
        self.keys |= {word: word.lstrip("0") or "0" for word in vocabulary if word.isdecimal()}
        frequencies = common_words()
        self.rare_nouns = set(filter(is_a_rare_noun, [word for word in words if frequencies.get(word, 0) < _RARE]))
        self.columns: dict[object, list[list[str]]] = {}
        """By a table's header, the words of each column's name, which every row needs."""
        self._of_keys: dict[tuple[str, ...], Lexicon] = {}
        self.negatives: set[str] = set()
        """Words such as "unsafe", which have the key of what they negate."""
        for word in words:
            if (word.startswith(_NEGATIVE_PREFIXES) or word in GRAMMAR["negative_words"]) and (root := _negated(word)):
                self.keys[word] = key_of(root)
                self.negatives.add(word)

    def of_a_key(self, words: Sequence[str]) -> "Lexicon":
        """The words of a JSON key are not among the text's, and every record repeats them."""
        if (key := tuple(words)) not in self._of_keys:
            self._of_keys[key] = Lexicon(set(key))
        return self._of_keys[key]


def _negated(word: str) -> str | None:
    if root := GRAMMAR["negative_words"].get(word):
        return str(root)
    prefix = next(prefix for prefix in _NEGATIVE_PREFIXES if word.startswith(prefix))
    root = word.removeprefix(prefix)
    if len(root) < 4 or word.startswith(("under", "uni", "inter")) or word in _MEANINGS["not_negatives"].split():
        return None
    is_negative = (
        prefix in ("un", "non")
        or root.removesuffix("ly").endswith(_ADJECTIVE_ENDINGS)
        or root.startswith(("agree", "like", "allow", "approv"))
    )
    return root if is_negative and (commonness(root) or root.endswith("able")) else None


def is_a_rare_noun(word: str) -> bool:
    """Such a word names one thing, as a name does. A rare verb or adjective is only a choice of style."""
    if len(word) < 5 or commonness(word) >= _RARE or word.endswith(_NO_NOUN) or not word.isalpha():
        return False
    return not (word[-1] == "s" and (commonness(word[:-1]) or commonness(word[:-2])))


def names_one_thing(word: str) -> bool:
    """Whether it is a name or a mass noun, such as "Sydney" or "calcium": a word that English does not inflect."""
    if is_a_rare_noun(word) or word in PROPER_NAMES:
        return True
    if len(word) < 4 or commonness(word) > _EVERYDAY or word.endswith(_NO_NOUN) or not word.isalpha():
        return False
    root = word.removesuffix("e").removesuffix("y")
    forms = (
        word + "s",
        word + "es",
        word + "ly",
        word + "est",
        root + "ies",
        root + "ed",
        root + "ing",
        word + word[-1] + "ed",
    )
    singulars = (word[:-1], word[:-2], word[:-3] + "y") if word[-1] == "s" else ()
    return max(filter(None, map(common_words().get, forms + singulars)), default=0) < max(commonness(word) - 1.5, 1)


def is_an_order(words: list[str], at: int) -> bool:
    """Whether the word that opens a sentence or an entry is a verb, however rare: "Reboot the router"."""
    return words[at - 1 : at] in ([], [":"]) and not _OPENS_AN_OBJECT.isdisjoint(words[at + 1 : at + 2])


def is_a_verb_after(before: str, word: str) -> bool:
    """Whether it reads as a verb that agrees with the noun before it: "coffee prevents", "cards expire"."""
    if (
        before in NO_CONTENT
        or word in NO_CONTENT
        or not (before + word).isalpha()
        or before.endswith("s") == word.endswith("s")
    ):
        return False
    root = word.removesuffix("s").removesuffix("e")
    return max(commonness(root + "ed"), commonness(root + "ing") - 0.3) >= max(commonness(word) - 0.2, _RARE)


def _opposites() -> dict[str, frozenset[str]]:
    groups = [key_set(line) for line in _MEANINGS["opposites"]]
    # So "deeper" excludes "shallower".
    groups += [
        frozenset(key_of(word.removesuffix("e") + "er") for word in line.split()) for line in _MEANINGS["opposites"]
    ]
    groups += [frozenset(line.split()[0] for line in GRAMMAR[name]) for name in ("months", "weekdays")]
    groups.append(frozenset(("minute", "hour", "day", "week", "month", "year", *key_set("quarterly fortnightly"))))
    groups.append(key_set("kb mb gb tb"))
    found: dict[str, frozenset[str]] = {}
    for group in groups:
        for key in group:
            found[key] = found.get(key, frozenset()) | group - {key}
    return found


OPPOSITES = _opposites()
"""By key: the keys that cannot be true in its place."""
LIGHT = key_set(_MEANINGS["light"])
LIGHT_WEIGHT = 0.3
OPINIONS, PROMISES = (frozenset(_MEANINGS[name].split()) for name in ("opinions", "promises"))
