"""Times the thirteen checks beside plain word overlap, and shows how they scale. Run with `python -m`."""

import random
import re
import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from importlib import import_module
from itertools import count
from multiprocessing import get_context

from axon_lsp.language.anchors import entries
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.rules.subject import EvidenceCache, Readings, Subject
from axon_lsp.runtime.rules.support import judge
from axon_lsp.runtime.values.constraint import AnchorConstraint, LoweredProgram
from axon_lsp.runtime.values.judgement import Access, Chunk, Emission
from benchmarks.table import Row, print_table

Check = Callable[[Subject], object]

_RUNS = 200
_IN_TURN = 10
_AIM = 15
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
_TABLES = {
    "two columns": ("| Id | City |\n|---|---|\n", "| {n} | Oslo |\n"),
    "two columns and no header": ("", "| {n} | Oslo |\n"),
    "six columns": (
        "| Id | City | Nurses | Fee | Status | Note |\n|---|---|---|---|---|---|\n",
        "| {n} | Oslo | {m} | ${m}.50 | open | moved to its present building |\n",
    ),
}
# About 6 s where word overlap takes 0.5 ms.
_TABLE_AIM_IN_OVERLAPS, _TABLE_AIM_MB = 12_000, 148
_PROGRAM = LoweredProgram({"A": AnchorConstraint("A", "evidence_backed", tuple(entries("reject")))})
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


def table(header: str, row: str) -> Emission:
    """An answer of 1 MB."""
    numbers = range(10_001, 10_001 + _MEGABYTE // len(row.format(n=10_001, m=50)))
    return Emission(header + "".join(row.format(n=n, m=n % 97) for n in numbers), emission(0, 10).evidence)


def supported_table(size: int) -> Emission:
    """Every row is in the evidence, so that no run of failures ends the comparing early."""
    header, row = _TABLES["two columns"]
    text = header + "".join(row.format(n=n) for n in range(10_001, 10_001 + size // len(row.format(n=10_001))))
    return Emission(text, (Chunk("table", "table", text),))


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


def whole_dry_run(subject: Subject) -> object:
    """One anchor, with all that is done around its checks: reading the case, masking, the digest and an audit row."""
    evidence = [vars(chunk) for chunk in subject.emission.evidence or ()]
    return dry_run(_PROGRAM, {"output": subject.emission.text, "evidence": evidence, "anchors": ["A"]})


def milliseconds(checks: list[Check], case: Emission, cache: EvidenceCache | None = None) -> float:
    """Processor time, which other work on the machine disturbs least."""
    start = time.process_time()
    subject = Subject(case, readings=Readings(cache))
    for check in checks:
        check(subject)
    return (time.process_time() - start) * 1000


def rows() -> Iterator[Row]:
    everything = rules() + patterns()
    milliseconds([*everything, whole_dry_run], emission(2000, 10))
    yield from _one_answer(everything)
    for name, shape in _TABLES.items():
        # A new process, so that the peak is this table's. A spawned one would inherit its parent's.
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            yield from pool.submit(_one_table, name, *shape).result()
    yield _scale("100 and 1,000 chunks", everything, emission(2000, 100), emission(2000, 1000))
    yield _scale("A chunk of 100 KB and of 1 MB", everything, *(one_chunk(emission(2000, n)) for n in (200, 2000)))
    yield _scale("100 KB and 1 MB of prose", everything, emission(_MEGABYTE // 10, 10), emission(_MEGABYTE, 10))
    tables = (supported_table(size) for size in (_MEGABYTE // 10, _MEGABYTE))
    yield _scale("100 KB and 1 MB of a table that is also the evidence", everything, *tables)
    for name, piece in _HOSTILE.items():
        yield _scale(f"25 and 250 KB of {name}", everything, hostile(piece, 25_000), hostile(piece, 250_000))


def _one_answer(everything: list[Check]) -> Iterator[Row]:
    def row(
        measure: str,
        checks: list[Check],
        aim: int | None = None,
        cases: list[Emission] | None = None,
        cache: EvidenceCache | None = None,
    ) -> Row:
        cases = cases or [emission(2000, 10) for _ in range(_RUNS)]
        ours, overlap = [], []
        # The two take turns, so that a busy spell slows both alike.
        for start in range(0, _RUNS, _IN_TURN):
            overlap += [milliseconds([word_overlap], case) for case in cases[start : start + _IN_TURN]]
            ours += [milliseconds(checks, case, cache) for case in cases[start : start + _IN_TURN]]
        spent, baseline = statistics.median(ours), statistics.median(overlap)
        missed = ", **missed**" if aim and spent > aim * baseline else ""
        ratio = f"{spent / baseline:.0f} × ({spent:.2f} / {baseline:.2f} ms){missed}"
        return measure, f"{aim} × word overlap" if aim else "none", ratio

    yield row("Thirteen checks, a new 2 KB answer with ten new chunks", everything, _AIM)
    vetoes, judge.VETOES = judge.VETOES, {}
    without_vetoes = row("The same with every veto off", everything)
    judge.VETOES = vetoes
    yield without_vetoes
    yield row("The six rules alone", rules())
    yield row("The seven anti-patterns alone", patterns())
    yield row("A whole dry run of `evidence_backed` and the seven anti-patterns", [whole_dry_run])
    kept = emission(2000, 10)
    edits = [replace(kept, text=f"{kept.text} Take {number}") for number in range(_RUNS)]
    yield row("Thirteen checks after an edit, with an `EvidenceCache`", everything, None, edits, EvidenceCache())


def _one_table(name: str, header: str, row: str) -> list[Row]:
    def overlaps() -> list[float]:
        return [milliseconds([word_overlap], emission(2000, 10)) for _ in range(_RUNS)]

    everything = rules() + patterns()
    milliseconds(everything, emission(2000, 10))
    before, spent, after = overlaps(), milliseconds(everything, table(header, row)), overlaps()
    baseline = statistics.median(before + after)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    is_slow, is_large = spent > _TABLE_AIM_IN_OVERLAPS * baseline, peak > _TABLE_AIM_MB
    return [
        (
            f"A 1 MB table with {name}, thirteen checks",
            f"{_TABLE_AIM_IN_OVERLAPS:,} × word overlap on 2 KB",
            f"{spent / baseline:,.0f} × ({spent:,.0f} / {baseline:.2f} ms){', **missed**' * is_slow}",
        ),
        ("Its process's peak memory", f"{_TABLE_AIM_MB} MB", f"{peak:.0f} MB{', **missed**' * is_large}"),
    ]


def _scale(name: str, checks: list[Check], small: Emission, large: Emission) -> Row:
    short, long = milliseconds(checks, small), milliseconds(checks, large)
    return f"{name}, thirteen checks", "linear: about 10 ×", f"{long / short:.1f} × ({long:,.0f} / {short:,.0f} ms)"


if __name__ == "__main__":
    print_table(rows())
