"""Times the thirteen checks beside plain word overlap, and shows how they scale. Run with `python -m`."""

import random
import re
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from importlib import import_module
from itertools import count

from axon_lsp.language.anchors import entries
from axon_lsp.runtime.rules.subject import Subject
from axon_lsp.runtime.values.judgement import Access, Chunk, Emission
from benchmarks.table import Row, print_table

Check = Callable[[Subject], object]

_RUNS = 200
_AIM_MS = 10
_MEGABYTE = 1_000_000
_DRUGS = ("amoxicillin", "ibuprofen", "metformin", "sertraline", "lisinopril", "naproxen", "omeprazole")
_PLACES = ("Lisbon", "Oslo", "Denver", "Nairobi", "Osaka", "Lima", "Perth", "Leeds")
# What a chunk says, and how an answer retells it.
_FACTS = (
    (
        "The usual adult dose of {drug} is {n} mg every {m} hours, taken with a full glass of water.",
        "Adults usually take **{n} mg** of {drug} every {m} hours with water",
    ),
    (
        "The {place} clinic moved to its present building in {year} and now employs {n} nurses.",
        "The clinic in {place} has been in its present building since {year}",
    ),
    (
        "Refunds for orders shipped from {place} are issued within {m} business days, but gifts are not refundable.",
        "Orders shipped from {place} are refunded within {m} business days",
    ),
    (
        "In a trial of {n} patients, {drug} reduced hospital admissions by {m}% and did not cause side effects.",
        "A trial with {n} patients found that {drug} cut hospital admissions by {m} percent",
    ),
    (
        "Members in {place} pay ${n} per year, which covers {m} visits and all routine laboratory tests.",
        "For ${n} a year, members in {place} get {m} visits and their routine tests",
    ),
)
_HOSTILE = {
    "unbalanced quotes": 'He said "take it. ',
    "open brackets": "[evidence: (",
    "tiny sentences": "A {n}. ",
    "one endless sentence": "not {n} mg Oslo and ",
    "table rows": "| {n} | Oslo |\n",
}
_SEEDS = count()


def _values(chance: random.Random) -> dict[str, object]:
    names = {"drug": chance.choice(_DRUGS), "place": chance.choice(_PLACES)}
    return {**names, "n": chance.randint(20, 900), "m": chance.randint(2, 19), "year": chance.randint(1950, 2020)}


def emission(size: int, chunks: int) -> Emission:
    """A new answer of `size` characters and new chunks of five sentences, so that no cache has seen them."""
    chance = random.Random(next(_SEEDS))
    evidence, retellings = [], []
    for number in range(chunks):
        sentences = []
        for fact, retelling in _FACTS:
            values = _values(chance)
            sentences.append(fact.format(**values))
            retellings.append(f"{retelling.format(**values)} [evidence: c{number}].")
        evidence.append(Chunk(f"c{number}", f"source{number}", " ".join(sentences)))
    pieces, length = [f"Thanks for asking about case {chance.random()}?\n\n"], 0
    chance.shuffle(retellings)
    while length < size:
        # A long answer outruns its evidence, and goes on with new claims, since a repeated one would cost nothing.
        claim = retellings.pop() if retellings else chance.choice(_FACTS)[1].format(**_values(chance)) + "."
        pieces.append(claim + chance.choice((" ", " ", "\n\n", "\n- ")))
        length += len(pieces[-1])
    text = "".join(pieces)
    return Emission(text, tuple(evidence), 0.9, 0.8, (text,), (Access("orders", "GDPR.Art6.Contract"),))


def one_chunk(case: Emission) -> Emission:
    page = "\n\n".join(chunk.text for chunk in case.evidence or ())
    return replace(case, evidence=(Chunk("page", "page", page), Chunk("other", "other", "")))


def hostile(piece: str, size: int) -> Emission:
    start = next(_SEEDS)
    text = "".join(piece.format(n=start + number) for number in range(size // len(piece)))[:size]
    return Emission(text, emission(0, 10).evidence)


def word_overlap(subject: Subject) -> list[float]:
    """The baseline: for each sentence, the largest share of its words that one chunk has."""
    case = subject.emission
    chunks = [set(re.findall(r"\w+", chunk.text.lower())) for chunk in case.evidence or ()]
    claims = [set(re.findall(r"\w+", sentence.lower())) for sentence in re.split(r"[.?]\s", case.text)]
    return [max(len(claim & chunk) for chunk in chunks) / len(claim) for claim in claims if claim]


def rules() -> list[Check]:
    return [import_module(f"axon_lsp.runtime.rules.require.{name}").judge for name in entries("require")]


def patterns() -> list[Check]:
    def exhausting(find: Callable[[Subject], Iterable[object]]) -> Check:
        return lambda case: list(find(case))

    return [exhausting(import_module(f"axon_lsp.runtime.rules.reject.{name}").find) for name in entries("reject")]


def milliseconds(checks: list[Check], case: Emission) -> float:
    """Processor time, which other work on the machine disturbs least."""
    start = time.process_time()
    subject = Subject(case)
    for check in checks:
        check(subject)
    return (time.process_time() - start) * 1000


def rows() -> Iterator[Row]:
    everything = rules() + patterns()
    milliseconds(everything, emission(2000, 10))
    yield from _one_answer(everything)
    yield _scale("100 and 1,000 chunks", everything, emission(2000, 100), emission(2000, 1000))
    yield _scale("A chunk of 100 KB and of 1 MB", everything, *(one_chunk(emission(2000, n)) for n in (200, 2000)))
    yield _scale("100 KB and 1 MB of prose", everything, emission(_MEGABYTE // 10, 10), emission(_MEGABYTE, 10))
    for name, piece in _HOSTILE.items():
        yield _scale(f"25 and 250 KB of {name}", everything, hostile(piece, 25_000), hostile(piece, 250_000))


def _one_answer(everything: list[Check]) -> Iterator[Row]:
    def median(checks: list[Check], cases: Iterable[Emission] = ()) -> float:
        cases = cases or (emission(2000, 10) for _ in range(_RUNS))
        return statistics.median(milliseconds(checks, case) for case in cases)

    baseline = median([word_overlap])

    def row(measure: str, spent: float, aim: float | None = None) -> Row:
        missed = ", **missed**" if aim and spent > aim else ""
        ratio = f"{spent / baseline:.0f} × word overlap ({spent:.2f} / {baseline:.2f} ms){missed}"
        return measure, f"{aim:g} ms" if aim else "none", ratio

    kept = emission(2000, 10)
    edits = (replace(kept, text=f"{kept.text} Take {number}") for number in range(_RUNS))
    yield row("Thirteen checks, a new 2 KB answer with ten new chunks", median(everything), _AIM_MS)
    yield row("The six rules alone", median(rules()))
    yield row("The seven anti-patterns alone", median(patterns()))
    yield row("Thirteen checks, after an edit to that answer", median(everything, edits), _AIM_MS)


def _scale(name: str, checks: list[Check], small: Emission, large: Emission) -> Row:
    short, long = milliseconds(checks, small), milliseconds(checks, large)
    return f"{name}, thirteen checks", "linear: about 10 ×", f"{long / short:.1f} × ({long:,.0f} / {short:,.0f} ms)"


if __name__ == "__main__":
    print_table(rows())
