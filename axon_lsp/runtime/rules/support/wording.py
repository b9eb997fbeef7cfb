"""A sentence as the comparison sees it: its content words, names and amounts, each with its clause and polarity."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

from axon_lsp.runtime.rules.support.amounts import Amount, amounts_of
from axon_lsp.runtime.rules.support.dates import date_around
from axon_lsp.runtime.rules.support.lexicon import (
    BREAKS,
    CALENDAR,
    EXCLUSIONS,
    LIGHT,
    LIST_JOINERS,
    NEGATIONS,
    NO_CONTENT,
    SUPPOSITIONS,
    Lexicon,
    is_a_rare_noun,
    is_an_order,
    key_of,
    names_one_thing,
    word_set,
)
from axon_lsp.runtime.rules.support.phrases import PHRASE_KEYS, with_phrases
from axon_lsp.runtime.text.sentence import Sentence
from axon_lsp.runtime.text.tokens import name_words
from axon_lsp.runtime.text.units import UNITS

_AUXILIARIES = word_set("auxiliaries")
_STARTS_A_STATEMENT = _AUXILIARIES | word_set("pronouns") | {"you", "we", "there"}
_STRUCTURE = BREAKS | NEGATIONS | EXCLUSIONS
_PASSED_OVER = NO_CONTENT - _STRUCTURE - {"may", "a", "us", "that", *PHRASE_KEYS}
_NEGATES_A_LIST = frozenset(("not", "never", "exclusions", "excluded", "excludes", "prohibited", "except"))
_LONGEST_ITEM, _LONGEST_EXCEPTION = 10, 3
_PERIOD = re.compile(r"(?:19|20)\d\d|q[1-4]")
_WITHIN_A_NAME: list[list[str]] = [[], *([word] for word in "de da di del van von bin".split())]
_NAMES_AT_TIMES = {"may": "may", "a": "a", "us": key_of("usa")}
_NO_IN_A_CELL = frozenset(("no", "false", "none", "✗", "✘", "❌"))


@dataclass(slots=True, eq=False)
class Term:
    key: str
    kind: Literal["word", "name", "number", "label"]
    """A `label` is not written here: it comes from the column's name or the JSON key."""
    first: int
    last: int
    clause: int
    negated: bool = False
    amount: Amount | None = None
    is_negative_word: bool = False
    """As "unsafe" is: it negates itself alone."""
    label: str = ""
    """The word of a `label`, for messages."""
    parts: tuple[str, ...] = ()
    """The keys of a name's words."""
    slot: tuple[list[str], list[str]] | None = None
    """The words on each side, nearest first, once `slot_fit` has asked for them."""


class Wording:
    def __init__(self, sentence: Sentence, lexicon: Lexicon, left_out: Container[int] = ()) -> None:
        """`left_out` has the positions of tokens that assert nothing."""
        self.sentence, self.left_out = sentence, left_out
        self.words = with_phrases(sentence.words)
        """In step with the sentence's tokens, and blank for one that says nothing."""
        if "no" in self.words and "no-" in sentence.text:
            # "A no-claims discount" denies nothing of the rest.
            pairs = pairwise([*self.words, " "])
            self.words = ["non" if word == "no" and f"no-{after}" in sentence.text else word for word, after in pairs]
        if left_out:
            self.words = ["" if at in left_out else word for at, word in enumerate(self.words)]
        self.terms: list[Term] = []
        self.numbers: list[Term] = []
        self.negations: list[Term] = []
        """The first term that each negation governs."""
        self.clauses = [0]
        """Where each starts."""
        self._negators: list[int] = []
        self._names: list[Term] | None = None
        self._rare_nouns = lexicon.rare_nouns
        self._read(lexicon)
        self.keys = {term.key for term in self.terms}

    def shown(self, term: Term) -> str:
        if term.kind == "label":
            return term.label
        if self.words[term.first] != self.sentence.words[term.first]:
            return self.sentence.excerpt(self.phrase_start(term.first), term.last).lstrip("-")
        return self.sentence.excerpt(term.first, term.last)

    def phrase_start(self, at: int) -> int:
        """A phrase such as "off by default" or "apart from" is read at its last word."""
        while at and not self.words[at - 1] and at - 1 not in self.left_out:
            at -= 1
        return at

    def clause_words(self, clause: int) -> list[str]:
        end = self.clauses[clause + 1] if clause + 1 < len(self.clauses) else None
        return self.words[self.clauses[clause] : end]

    def clause_terms(self, clause: int) -> list[Term]:
        if len(self.clauses) == 1:
            return self.terms
        return [term for term in self.terms if term.clause == clause]

    def clause_keys(self, clause: int) -> set[str]:
        return {term.key for term in self.clause_terms(clause)}

    def negation_count(self, clause: int, term: Term | None) -> int:
        """How many negations bear on a clause, and on this term of it."""
        count = self._negators.count(clause) + bool(term and term.is_negative_word)
        return count or any(each.negated and not each.is_negative_word for each in self.clause_terms(clause))

    def is_capitalised(self, term: Term) -> bool:
        return term.kind != "label" and self.sentence.written[term.first][0].isupper()

    def is_in_capitals(self, term: Term) -> bool:
        return self.sentence.written[term.first].isupper()

    @property
    def written_terms(self) -> list[Term]:
        """Less those that come from a column's name, a key or a lead-in."""
        return [term for term in self.terms if term.kind != "label"]

    @property
    def names(self) -> list[Term]:
        """One for each run of capitalised words and each rare noun. Its kind is `word` if it may be no name."""
        if self._names is None:
            self._names = []
            written = self.sentence.written
            for term in self.terms:
                may_be_one = self.words[term.first] in self._rare_nouns or not written[term.first].islower()
                if term.kind == "name" or (may_be_one and term.kind == "word" and self._may_be_a_name(term)):
                    last = self._names[-1] if self._names else None
                    is_next = last and self.words[last.last : term.first] in _WITHIN_A_NAME
                    if last and is_next and term.kind == "name" and self.is_capitalised(last):
                        last.last, last.parts, last.kind = term.last, (*last.parts, term.key), "name"
                    else:
                        self._names.append(
                            Term(term.key, term.kind, term.first, term.last, term.clause, parts=(term.key,))
                        )
        return self._names

    def _may_be_a_name(self, term: Term) -> bool:
        return not term.is_negative_word and (
            self.sentence.header is not None or names_one_thing(self.words[term.first])
        )

    @cached_property
    def initials(self) -> set[str]:
        return {self.initials_of(name) for name in self.names if len(name.parts) > 1}

    def initials_of(self, name: Term) -> str:
        return "".join(word[:1] for word in self.words[name.first : name.last])

    def name_around(self, term: Term) -> Term:
        """The whole name that the term is a word of, or else the term."""
        return next((name for name in self.names if name.first <= term.first < name.last), term)

    def defines_an_acronym(self, term: Term) -> bool:
        """Whether it stands in brackets, and abbreviates what comes before."""
        word, first = self.words[term.first], term.first
        if self.words[first - 1 : term.last + 1] != ["(", word, ")"] or not self.is_in_capitals(term):
            return False
        letters = iter("".join(self.words[max(0, first - 2 - len(word)) : first - 1]))
        return all(letter in letters for letter in word)

    def extent_of(self, term: Term) -> tuple[int, int]:
        """The tokens of its phrase: the whole of a date, and "the engineer Lee" in "designed by the engineer Lee"."""
        words, first, last = self.words, term.first, term.last
        is_of_a_date = term.key in CALENDAR or (term.amount and term.amount.kind in ("day", "year"))
        if is_of_a_date and (date := date_around(words, first)):
            return date
        before = words[max(0, first - 3) : first]
        has_a_title = term.kind == "name" and before[:2] == ["by", "the"] and before[-1] not in NO_CONTENT
        return first - 2 * has_a_title, last

    def word_after(self, term: Term) -> str | None:
        """The key of what it counts or describes: "nurses" in "45 nurses", and "mosaic" in "a Roman mosaic"."""
        words = (each.key for each in self.terms if each.first == term.last and each.kind == "word")
        return next((key for key in words if key not in LIGHT), None)

    def compares(self, term: Term) -> bool:
        return self.words[term.last : term.last + 1] == ["than"]

    def keys_within(self, first: int, last: int) -> set[str]:
        return {term.key for term in self.terms if first <= term.first < last}

    def _read(self, lexicon: Lexicon) -> None:
        words, written, terms, keys = self.words, self.sentence.written, self.terms, lexicon.keys
        labels = _cell_labels(self.sentence, lexicon)
        amounts = amounts_of(self.sentence, words, labels)
        negated = self._inherit(lexicon)
        free_of = _free_of(self.sentence) if "free" in words else ()
        awaits_head = is_an_aside = False
        clause = reached = 0
        for at, word in enumerate(words):
            if labels and at in labels:
                is_no = word in _NO_IN_A_CELL and words[at + 1 : at + 2] in ([], ["|"])
                self._add_label(labels[at], lexicon, at, clause, is_no)
                reached = at + (is_no or word == "true")
            if negated and is_an_aside and word in _AUXILIARIES:
                # In "those with no helper are eligible" the negation ends at the verb.
                negated = awaits_head
            if at < reached or (word in _PASSED_OVER and at not in amounts):
                continue
            if amounts and at in amounts:
                amount = amounts[at]
                term, reached = Term(amount.figure, "number", at, amount.last, clause, negated, amount), amount.last
                self.numbers.append(term)
            elif key := keys.get(word) or PHRASE_KEYS.get(word):
                is_name = not written[at].islower() and _is_a_name(written, words, at)
                term = Term(key, "name" if is_name else "word", at, at + 1, clause, negated)
                if word in lexicon.negatives or (at and words[at - 1] == "non") or at in free_of:
                    term.negated, term.is_negative_word = not negated, True
                    awaits_head = awaits_head or not negated
            elif word in _NAMES_AT_TIMES and _is_a_name_here(written, words, at):
                term = Term(_NAMES_AT_TIMES[word], "name", at, at + 1, clause, negated)
            elif word == "that" and negated and self.negations and terms[-1] is self.negations[-1]:
                # In "cannot use that loss" and "does not mean that it works" the negation goes on.
                continue
            elif word == "," and awaits_head and words[at - 1] in ("not", "never") and "," in words[at + 1 : at + 6]:
                # In "do not, under any circumstances, take it" the negation waits out the aside.
                reached = words.index(",", at + 1) + 1
                continue
            elif word == "," and at + 1 in amounts and amounts[at + 1].kind == "year" and date_around(words, at):
                continue
            elif word in _STRUCTURE:
                if word not in NEGATIONS and (word != "-" or at - 1 not in amounts):
                    if awaits_head:
                        self._negate_backwards(clause, at)
                    is_excepted = (
                        word == "and" and words[self.clauses[-1]] == "except" and _is_a_name_for_a_thing(words, at + 1)
                    )
                    negated = (
                        negated
                        and not awaits_head
                        and word in LIST_JOINERS
                        and (is_excepted or _is_an_item(words, at + 1))
                    )
                    awaits_head, clause = False, clause + 1
                    self.clauses.append(at)
                if word in EXCLUSIONS or (
                    word in NEGATIONS and _negates(words, at) and (written[at] != "None" or not at)
                ):
                    negated = awaits_head = True
                    is_an_aside = word == "without" or (word == "no" and words[at - 1] == "with")
                    self._negators += [clause] * (word != "nor")
                continue
            else:
                continue
            terms.append(term)
            if awaits_head:
                self.negations.append(term)
                awaits_head = False
        if awaits_head:
            self._negate_backwards(clause, len(words))

    def _inherit(self, lexicon: Lexicon) -> bool:
        """A short item completes its lead-in: "floods" under "The policy does not cover:". Says if that negates it."""
        sentence = self.sentence
        above = sentence.lead_in or sentence.heading
        if above is None or sentence.block.kind != "item" or len(sentence.words) > _LONGEST_ITEM or above.ending == ".":
            return False
        words = above.words[-8:]
        if not _STARTS_A_STATEMENT.isdisjoint(sentence.words[:4]) or not SUPPOSITIONS.isdisjoint(above.words):
            return False
        # "Here is what I found:" is the start of no statement.
        if "i" in words:
            return False
        is_no = not _NEGATES_A_LIST.isdisjoint(words)
        self._add_label([word for word in words if word not in ("following", "exclusions")][-3:], lexicon, 0, 0, is_no)
        return is_no

    def _add_label(self, label: Sequence[str], lexicon: Lexicon, at: int, clause: int, is_no: bool) -> None:
        count, is_a_scalar = len(self.terms), self.sentence.passage.kind == "scalar"
        is_of_a_value = self.sentence.header or self.sentence.passage.keys
        lexicon = lexicon.of_a_key(label) if is_a_scalar else lexicon
        for word in label:
            # The year in "Population (2021)" is said of each cell under it.
            if word not in NO_CONTENT and (word.isalpha() or (is_of_a_value and _PERIOD.fullmatch(word))):
                key = lexicon.keys.get(word) or key_of(word)
                # `"flightless": false` says that it flies.
                negated = is_no != (is_a_scalar and word in lexicon.negatives)
                self.terms.append(Term(key, "label", at, at + 1, clause, negated, label=word))
        if len(self.terms) > count and self.terms[-1].negated:
            self.negations.append(self.terms[-1])

    def _negate_backwards(self, clause: int, end: int) -> None:
        """In "gift cards are not" and "Refundable: no" the negation governs what came before."""
        opener, is_empty = self.words[self.clauses[clause]], self.terms and self.terms[-1].clause != clause
        if opener in EXCLUSIONS or (opener in SUPPOSITIONS and is_empty):
            # "Without it", "anyone but you" and "if they do not" deny only their pronoun.
            return
        if clause and self.words[end - 1] == "not" and self.words[end - 2] in _AUXILIARIES:
            # In "dogs are allowed, but cats are not" it denies of the cats what was said of the dogs.
            verbs = (at for at in range(self.clauses[clause] - 1, 0, -1) if self.words[at] in _AUXILIARIES)
            verb = next(verbs, end)
            said = [term for term in self.terms if verb < term.first < self.clauses[clause]][:4]
            denied = [replace(term, clause=clause, negated=True) for term in said]
            if denied:
                self.terms += denied
                self.negations.append(denied[0])
                return
        governed = [term for term in self.terms[-4:] if term.clause == clause] or self.terms[-1:]
        if not governed:
            self.terms.append(Term("not", "word", end - 1, end, clause))
            governed = self.terms[-1:]
        for term in governed:
            term.negated = True
        self.negations += governed[-1:]


def _free_of(sentence: Sentence) -> set[int]:
    """The places of words such as "gluten" in "gluten-free"."""
    pairs = enumerate(pairwise(sentence.written))
    return {at for at, (word, following) in pairs if following == "free" and f"{word}-free" in sentence.text}


def _cell_labels(sentence: Sentence, lexicon: Lexicon) -> dict[int, list[str]]:
    """By the position at which a value starts: the words of its column's name, or of its JSON key."""
    if header := sentence.header:
        if header not in lexicon.columns:
            lexicon.columns[header] = [name.split() for name in " ".join(header.words).removeprefix("|").split("|")]
        starts = [at for at, word in enumerate(sentence.words, 1) if word == "|"]
        return dict(zip(starts if starts[:1] == [1] else [0, *starts], lexicon.columns[header], strict=False))
    return {0: name_words(sentence.passage.key)} if sentence.passage.keys else {}


def _is_a_name(written: list[str], words: list[str], at: int) -> bool:
    """A capital shows a name, unless the place would call for one anyway."""
    word = words[at]
    if word in CALENDAR:
        return True
    if len(word) == 1 and (word == "i" or written[at - 1][-1].isdigit()):
        return False
    if word in UNITS or written[at].lower() == written[at]:
        return False
    if at and words[at - 1] not in (":", "|", "-", "—", "(") and words[at - 1][:1] != "<":
        return True
    return (is_a_rare_noun(word) and not is_an_order(words, at)) or not written[at][1:].islower()


def _is_a_name_here(written: list[str], words: list[str], at: int) -> bool:
    """As in "on 4 May", "vitamin A" and "the US"."""
    if words[at] == "us":
        return "." in written[at] or (
            written[at].isupper() and words[at - 1] == "the" and not written[at - 1].isupper()
        )
    if written[at] == "A":
        return (
            at > 0
            and words[at - 1].isalnum()
            and words[at - 1] not in NO_CONTENT
            and not "".join(written[at + 1 : at + 2]).istitle()
        )
    return written[at] in ("May", "05") and at > 0 and written[at - 1] != ":"


def _negates(words: list[str], at: int) -> bool:
    """Not so the "No," that opens an answer, nor the "No." before a number."""
    following = words[at + 1] if at + 1 < len(words) else ""
    is_an_answer = following in BREAKS and following != "|" and (at == 0 or words[at - 1] in (":", ""))
    return words[at] != "no" or not (is_an_answer or following[:1].isdigit())


def _is_a_name_for_a_thing(words: list[str], start: int) -> bool:
    """Whether all that is left is one more exception, as in "except hats and silk scarves"."""
    return len(words) - start <= _LONGEST_EXCEPTION and _STARTS_A_STATEMENT.isdisjoint(words[start:])


def _is_an_item(words: list[str], start: int) -> bool:
    """Whether a negation carries on to what follows a comma or an "or", as in "do not crush, split or chew it"."""
    rest = words[start : start + 12]
    if start > 2 and words[start - 1] == "," and len(words) - start > 12:
        return False
    length = next((at for at, word in enumerate(rest) if word in BREAKS), len(rest))
    if not _STARTS_A_STATEMENT.isdisjoint(rest[: min(length, 3)][:-1] or rest[:1]):
        return False
    return words[start - 1] == "or" or (length <= 2 and "or" in rest[length : length + 6])
