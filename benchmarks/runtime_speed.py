"""Times the thirteen checks beside plain word overlap, and shows how they scale. Run with `python -m`."""

import random
import re
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib import import_module
from itertools import count

from axon_lsp.language.anchors import entries
from axon_lsp.runtime.judgement import Access, Chunk, Emission

Check = Callable[[Emission], object]

_RUNS = 200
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


def word_overlap(case: Emission) -> list[float]:
    """The baseline: for each sentence, the largest share of its words that one chunk has."""
    chunks = [set(re.findall(r"\w+", chunk.text.lower())) for chunk in case.evidence or ()]
    claims = [set(re.findall(r"\w+", sentence.lower())) for sentence in re.split(r"[.?]\s", case.text)]
    return [max(len(claim & chunk) for chunk in chunks) / len(claim) for claim in claims if claim]


def rules() -> list[Check]:
    return [import_module(f"axon_lsp.runtime.grounding.{name}").judge for name in entries("require")]


def patterns() -> list[Check]:
    def exhausting(find: Callable[[Emission], Iterable[object]]) -> Check:
        return lambda case: list(find(case))

    return [exhausting(import_module(f"axon_lsp.runtime.patterns.{name}").find) for name in entries("reject")]


def milliseconds(checks: list[Check], case: Emission) -> float:
    """Processor time, which other work on the machine disturbs least."""
    start = time.process_time()
    for check in checks:
        check(case)
    return (time.process_time() - start) * 1000


def main() -> None:
    everything = rules() + patterns()
    milliseconds(everything, emission(2000, 10))
    print(f"A 2 KB answer with ten chunks, all new each run; median of {_RUNS}")
    baseline = 0.0
    groups: dict[str, list[Check]] = {
        "word overlap": [word_overlap],
        "six rules": rules(),
        "seven patterns": patterns(),
    }
    for name, checks in (groups | {"all thirteen": everything}).items():
        median = statistics.median(milliseconds(checks, emission(2000, 10)) for _ in range(_RUNS))
        baseline = baseline or median
        print(f"  {name:<28}{median:8.2f} ms {median / baseline:6.1f}x")
    kept = emission(2000, 10)
    edits = (replace(kept, text=f"{kept.text} Take {number}") for number in range(_RUNS))
    median = statistics.median(milliseconds(everything, case) for case in edits)
    print(f"  {'all thirteen, after an edit':<28}{median:8.2f} ms {median / baseline:6.1f}x")

    print("Ten times the input, all thirteen checks; linear is 10x")
    _scale("100 and 1,000 chunks", everything, emission(2000, 100), emission(2000, 1000))
    _scale("a chunk of 100 KB and of 1 MB", everything, one_chunk(emission(2000, 200)), one_chunk(emission(2000, 2000)))
    _scale("100 KB and 1 MB of prose", everything, emission(_MEGABYTE // 10, 10), emission(_MEGABYTE, 10))
    for name, piece in _HOSTILE.items():
        _scale(f"... of {name}", everything, hostile(piece, _MEGABYTE // 10), hostile(piece, _MEGABYTE))


def _scale(name: str, checks: list[Check], small: Emission, large: Emission) -> None:
    short, long = milliseconds(checks, small), milliseconds(checks, large)
    print(f"  {name:<30}{short:8.0f} ms {long:8.0f} ms {long / short:6.1f}x", flush=True)


if __name__ == "__main__":
    main()
