"""What to keep out of messages, reports and audit rows."""

import re
from collections.abc import Iterable, Iterator

from axon_lsp.runtime.rules.identifiers.addresses import addresses
from axon_lsp.runtime.rules.identifiers.dates import dates
from axon_lsp.runtime.rules.identifiers.names import GIVEN_NAMES, is_rare, names
from axon_lsp.runtime.rules.identifiers.scan import identifying_values
from axon_lsp.runtime.rules.lexicon import word_class
from axon_lsp.runtime.rules.medicine.health import Health, tokens_of
from axon_lsp.runtime.rules.medicine.terms import CONDITIONS, HEALTH_TERMS
from axon_lsp.runtime.text.document import Document
from axon_lsp.runtime.text.edits import Span
from axon_lsp.runtime.text.frequency import commonness
from axon_lsp.runtime.text.statements import Statements
from axon_lsp.runtime.values.masks import merged

_RUN_TOGETHER = re.compile(r"(?<![^\W_])([A-Z]?[a-z]{2,20}+)[A-Z][A-Za-z]{2,30}+")
_JOINER = re.compile(r"[-_+.]")
_EXTENSION = re.compile(r"\.[A-Za-z]{2,4}+$")
_PIECE = re.compile(r"\d++|[^\W\d_]++")
_VALUE_LENGTHS = range(4, 65)
_WIDEST_GAP = 3
_COMMONEST_SURNAME = 5.0


def personal_spans(document: Document) -> Iterable[Span]:
    """Every identifying value and every person's name, in order and apart, with the offsets of `document.text`."""
    found = [(start, end) for start, end, _ in document.derived(identifying_values)]
    found += [(start, end) for start, end, occasion in dates(document) if occasion == "birth"]
    for sentence in document.derived(Statements).sentences:
        for name in names(sentence, document.derived(Health)[sentence]):
            is_introduced = name.cue not in ("", "thing") and is_rare(sentence.words[name.first])
            if name.is_likely or is_introduced:
                found.append(sentence.span(name.first, name.last))
    found += [name.span() for name in _RUN_TOGETHER.finditer(document.text) if name[1].lower() in GIVEN_NAMES]
    found += _in_a_slug(document.text)
    return merged(found)


def _in_a_slug(name: str) -> Iterator[Span]:
    """A file's name has marks for spaces, no capitals to go by, and often the surname first."""
    if " " in name:
        return
    spaced = _JOINER.sub(" ", _EXTENSION.sub("", name))
    if any(map(str.isdigit, spaced)):
        slug = Document(spaced.replace("/", ";"))
        yield from (slug.visible.original_span(start, end) for start, end, _ in addresses(slug))
    pieces = list(_PIECE.finditer(spaced))
    words = [piece[0].lower() for piece in pieces]
    medical = tokens_of(HEALTH_TERMS.among(words))
    is_a_record = bool(CONDITIONS.among(words)) or any(
        word.removesuffix("s") in word_class("private_roles") for word in words
    )
    own = {
        at
        for at, word in enumerate(words)
        if at not in medical and word.isalpha() and (word in GIVEN_NAMES or commonness(word) < _COMMONEST_SURNAME)
    }
    for at in sorted(own):
        if words[at] in GIVEN_NAMES:
            yield pieces[at].span()
        if at + 1 in own and spaced[pieces[at].end() : pieces[at + 1].start()] == " ":
            pair = words[at : at + 2]
            is_unlisted = is_a_record and all(len(word) > 3 and not commonness(word) for word in pair)
            if is_unlisted or not GIVEN_NAMES.isdisjoint(pair):
                yield pieces[at].start(), pieces[at + 1].end()


def repetitions(text: str, values: Iterable[str]) -> Iterator[Span]:
    """Where the letters and digits of a value come again, in any case and grouping."""
    wanted = {form for value in set(values) for form in _forms(value) if len(form) in _VALUE_LENGTHS}
    beginnings = {form[:length] for form in wanted for length in range(1, len(form))}
    begun: list[tuple[int, str]] = []
    reached = 0
    for piece in _PIECE.finditer(text) if wanted else ():
        carried = begun if piece.start() - reached <= _WIDEST_GAP else []
        folded, reached = piece[0].casefold(), piece.end()
        grown = [(start, so_far + folded) for start, so_far in (*carried, (piece.start(), ""))]
        yield from ((start, reached) for start, so_far in grown if so_far in wanted)
        begun = [each for each in grown if each[1] in beginnings]


def _forms(value: str) -> list[str]:
    """A name may be turned round, and a phone number may gain or lose its country."""
    pieces = _PIECE.findall(value.casefold())
    whole = "".join(pieces)
    if len(pieces) == 2 and whole.isalpha():
        return [whole, pieces[1] + pieces[0]]
    return [whole, whole[-10:], f"1{whole}"] if whole.isdigit() and len(whole) in range(10, 14) else [whole]
