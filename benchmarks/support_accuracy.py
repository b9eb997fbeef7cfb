"""How well `evidence_backed` sorts claims, beside plain word overlap. Run with `python -m`."""

import random
import re
import statistics
import tomllib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from axon_lsp.runtime.rules.require import evidence_backed
from axon_lsp.runtime.values.judgement import Chunk
from benchmarks.altered_claims import alterations
from benchmarks.shared_data import RUNTIME_DATA, read_rows
from benchmarks.subjects import subject_of
from benchmarks.table import Row, print_table

BEGIN = RUNTIME_DATA / "support-begin.jsonl"
EXPERTQA = RUNTIME_DATA / "support-expertqa.jsonl"
WRITTEN_PAIRS = Path(__file__).parents[1] / "tests" / "runtime" / "grounding" / "pairs"
BLIND = WRITTEN_PAIRS / "blind"
# Whoever tunes the rule on these moves them to `blind`, and adds a new set.
UNTOUCHED = WRITTEN_PAIRS / "untouched"

_OVERLAP_THRESHOLD = 0.542
_STOP_WORD = re.compile(
    r"an?|the|and|or|but|if|of|in|on|at|to|for|from|by|with|as|is|are|was|were|be|been|it|its|this|that|these|those"
    r"|ha(?:s|ve|d)|do(?:es)?|can|will|would|they|their|there|which|who|also|such|than|so"
)
_PLAIN_SENTENCE = re.compile(r"(?<=[a-z]{2}\. )[A-Z][a-z]* [\w ,%$'-]{40,220}[a-z]{3}\.(?= [A-Z]|$)")
_PASSAGES_ON_A_PAGE = 12


class Example(NamedTuple):
    claim: str
    evidence: tuple[str, ...]
    is_supported: bool


Method = Callable[[str, Sequence[str]], bool]


def rule(claim: str, evidence: Sequence[str]) -> bool:
    chunks = tuple(Chunk(f"c{number}", f"c{number}", text) for number, text in enumerate(evidence))
    return evidence_backed.judge(subject_of(claim, chunks)).status == "passed"


def word_overlap(claim: str, evidence: Sequence[str]) -> bool:
    """The baseline: the share of the claim's distinct words, less stop words, that are anywhere in the evidence."""
    words = {word for word in re.findall(r"\w+", claim.lower()) if not _STOP_WORD.fullmatch(word)}
    return len(words.intersection(re.findall(r"\w+", " ".join(evidence).lower()))) >= _OVERLAP_THRESHOLD * len(words)


def labelled(path: Path) -> list[Example]:
    return [Example(row["claim"], tuple(row["evidence"]), row["supported"]) for row in read_rows(path)]


def on_pages(examples: list[Example]) -> list[Example]:
    """Each example with one long chunk, where its own passages lie scattered among those of other examples."""
    chance = random.Random(0)
    passages = sorted({passage for example in examples for passage in example.evidence})
    pages: dict[tuple[str, ...], tuple[str]] = {}
    for evidence in dict.fromkeys(example.evidence for example in examples):
        page = list(dict.fromkeys([*evidence, *chance.sample(passages, _PASSAGES_ON_A_PAGE)]))
        chance.shuffle(page)
        pages[evidence] = ("\n\n".join(page),)
    return [example._replace(evidence=pages[example.evidence]) for example in examples]


def altered_sentences() -> Iterator[Example]:
    """Sentences of ExpertQA's passages, each as it stands and with one detail changed."""
    chance = random.Random(0)
    for passage in dict.fromkeys(passage for example in labelled(EXPERTQA) for passage in example.evidence):
        for sentence in _PLAIN_SENTENCE.findall(passage)[:1]:
            if changed := [claim for _, claim in alterations(sentence, passage, chance) if claim not in passage]:
                yield Example(sentence, (passage,), True)
                yield from (Example(claim, (passage,), False) for claim in changed)


def written_pairs(folder: Path = WRITTEN_PAIRS) -> Iterator[Example]:
    """Model-written retellings of a chunk, true and altered."""
    for path in sorted(folder.glob("*.toml")):
        for chunk in tomllib.loads(path.read_text(encoding="utf-8"))["chunk"]:
            yield from (Example(claim, (chunk["text"],), True) for claim in chunk["supported"])
            yield from (Example(claim, (chunk["text"],), False) for claim in chunk["altered"])


def refused_and_accepted(method: Method, examples: Sequence[Example]) -> tuple[float, float]:
    """The share of unsupported claims that `method` refuses, and of supported ones that it accepts."""
    right: dict[bool, list[bool]] = {False: [], True: []}
    for claim, evidence, is_supported in examples:
        right[is_supported].append(method(claim, evidence) == is_supported)
    return statistics.fmean(right[False]), statistics.fmean(right[True])


def balanced_accuracy(method: Method, examples: Sequence[Example]) -> float:
    return statistics.fmean(refused_and_accepted(method, examples))


def _balanced(examples: Sequence[Example]) -> str:
    return f"{balanced_accuracy(rule, examples):.3f} (overlap {balanced_accuracy(word_overlap, examples):.3f})"


def _paired(examples: Sequence[Example]) -> str:
    shares = (*refused_and_accepted(rule, examples), *refused_and_accepted(word_overlap, examples))
    return "{:.3f} / {:.3f} (overlap {:.3f} / {:.3f})".format(*shares)


def rows() -> list[Row]:
    """Each measure, its target and what was measured."""
    measures: list[tuple[str, str, Path, Callable[[], str]]] = [
        ("balanced accuracy on BEGIN", "0.84", BEGIN, lambda: _balanced(labelled(BEGIN))),
        ("the same on whole pages", "none", BEGIN, lambda: _balanced(on_pages(labelled(BEGIN)))),
        ("balanced accuracy on ExpertQA", "none", EXPERTQA, lambda: _balanced(labelled(EXPERTQA))),
        ("the same on whole pages", "none", EXPERTQA, lambda: _balanced(on_pages(labelled(EXPERTQA)))),
        ("altered refused / original accepted", "0.95 / 0.95", EXPERTQA, lambda: _paired([*altered_sentences()])),
        ("the same on whole pages", "0.95 / 0.95", EXPERTQA, lambda: _paired(on_pages([*altered_sentences()]))),
        ("the same on model-written retellings", "0.95 / 0.95", WRITTEN_PAIRS, lambda: _paired([*written_pairs()])),
        ("the same on blind retellings, tuned on", "0.95 / 0.95", BLIND, lambda: _paired([*written_pairs(BLIND)])),
        ("the same on the untouched set", "0.95 / 0.95", UNTOUCHED, lambda: _paired([*written_pairs(UNTOUCHED)])),
    ]
    return [
        (f"evidence_backed, {name}", target, measure() if data.exists() else "skipped: no data")
        for name, target, data, measure in measures
    ]


if __name__ == "__main__":
    print_table(rows())
