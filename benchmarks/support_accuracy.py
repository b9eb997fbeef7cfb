"""How well the rules on claims judge real answers. Run with `python -m`; add `--vetoes` to switch each off in turn."""

import random
import statistics
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.rules.subject import EvidenceCache
from axon_lsp.runtime.rules.support import judge
from axon_lsp.runtime.values.constraint import AnchorConstraint, LoweredProgram
from benchmarks import altered_answers, altered_sentences
from benchmarks.shared_data import RUNTIME_DATA, is_held_out, read_rows
from benchmarks.table import Row, print_table

LABELLED = Path(__file__).parents[1] / "tests" / "runtime" / "labelled"
CLAIM_RULES = ("source_citation", "evidence_backed", "cross_referenced")
REWORDED_KINDS = {
    "A plain fault, in a few short sentences": ("plain",),
    "A dropped exception, in a whole passage": ("exception",),
    "A plan, past state or rejected view as fact, in a whole passage": ("plan", "past", "view"),
    "Another fault, in a whole passage": ("premise", "presupposed", "key", "relation", "adjunct", "swap"),
}
_OTHER_ALTERATIONS = {
    "a name that opens a sentence is changed": altered_answers.changed_first_word,
    "a `may` becomes `will`": altered_answers.firmer_modal,
}
_ALTERATIONS_PER_ANSWER = 3
_EVIDENCE = EvidenceCache()

Case = Mapping[str, Any]


class Share(NamedTuple):
    right: int
    of: int

    @property
    def value(self) -> float:
        return self.right / self.of

    def __str__(self) -> str:
        return f"{self.value:.2f} ({self.right} of {self.of})"


def accepts(case: Case, rule: str = "evidence_backed") -> bool:
    """By the dry run, with default settings."""
    anchor = (
        AnchorConstraint("A", rule) if rule in CLAIM_RULES else AnchorConstraint("A", "legal_basis_present", (rule,))
    )
    whole = {"accesses": [], **case, "anchors": ["A"]}
    return dry_run(LoweredProgram({"A": anchor}), whole, evidence_cache=_EVIDENCE).accepted


def share(cases: Iterable[Case], accepted: bool) -> Share:
    verdicts = [accepts(case) == accepted for case in cases]
    return Share(sum(verdicts), len(verdicts))


def answers(name: str, held_out: bool, faithful: bool | None = True) -> list[Case]:
    rows = read_rows(RUNTIME_DATA / f"answers-{name}.jsonl")
    chosen = (row for row in rows if is_held_out(row["input"]) == held_out and row["faithful"] is faithful)
    return [{key: row[key] for key in ("input", "output", "evidence")} for row in chosen]


def altered(accepted: Sequence[Case], alter: altered_answers.Alteration) -> Iterator[Case]:
    for case in accepted:
        evidence = " ".join(chunk["text"] for chunk in case["evidence"])
        others = [other["output"] for other in accepted if other["input"] != case["input"]]
        chances = (random.Random(f"{seed}{case['output']}") for seed in range(_ALTERATIONS_PER_ANSWER))
        outputs = dict.fromkeys(alter(case["output"], evidence, others, chance) for chance in chances)
        yield from ({**case, "output": output} for output in outputs if output)


def _case(claim: str, texts: Sequence[str], question: str | None = None) -> Case:
    evidence = [{"id": f"c{number}", "text": text} for number, text in enumerate(texts)]
    return {"input": question, "output": claim, "evidence": evidence}


def _claims(rows: Iterable[tuple[str, Sequence[str]]]) -> list[Case]:
    return [_case(claim, texts) for claim, texts in rows]


def balanced_accuracy(name: str, held_out: bool) -> float:
    rows = [
        row for row in read_rows(RUNTIME_DATA / f"support-{name}.jsonl") if is_held_out(row["evidence"][0]) == held_out
    ]
    return statistics.fmean(
        share(_claims((row["claim"], row["evidence"]) for row in rows if row["supported"] == label), label).value
        for label in (True, False)
    )


def passages(held_out: bool) -> list[str]:
    """Of the answers and of ExpertQA. One that a row on the other side has too is left out."""
    sides: dict[bool, set[str]] = {True: set(), False: set()}
    for row in read_rows(RUNTIME_DATA / "answers-rated.jsonl") + read_rows(RUNTIME_DATA / "answers-written.jsonl"):
        sides[is_held_out(row["input"])].update(chunk["text"] for chunk in row["evidence"])
    for row in read_rows(RUNTIME_DATA / "support-expertqa.jsonl"):
        sides[is_held_out(row["evidence"][0])].update(row["evidence"])
    return sorted(sides[held_out] - sides[not held_out])


def retellings(held_out: bool, column: str) -> Share:
    rows = (row for row in read_rows(LABELLED / "retellings.jsonl") if row["held_out"] == held_out)
    return share(_claims((claim, [row["text"]]) for row in rows for claim in row[column]), column == "supported")


def subtle_faults(column: str) -> Share:
    """All of these rows are held out."""
    cases = (
        _case(pair[column], [row["text"]], pair["input"])
        for row in read_rows(LABELLED / "subtle_faults.jsonl")
        for pair in row["pairs"]
    )
    return share(cases, column == "right")


def reworded_faults(of_kinds: Sequence[str], column: str) -> Share:
    """All of these rows are held out."""
    rows = [row for row in read_rows(LABELLED / "reworded_faults.jsonl") if row["kind"] in of_kinds]
    return share((_case(row[column], row["evidence"], row["input"]) for row in rows), column == "right")


def kinds(rows: Iterable[Case], want: str, *, of_claims: bool) -> Share:
    chosen = [row for row in rows if row["want"] == want and (row["rule"] in CLAIM_RULES) == of_claims]
    return Share(sum(accepts(row["case"], row["rule"]) == (want == "accepted") for row in chosen), len(chosen))


def written_kinds(held_out: bool) -> list[dict[str, Any]]:
    return [row for row in read_rows(LABELLED / "kinds.jsonl") if row["held_out"] == held_out]


def measures(held_out: bool) -> Iterator[tuple[str, str, Callable[[], object]]]:
    good = answers("rated", held_out) + answers("rated", held_out, None) + answers("written", held_out)
    accepted = list(filter(accepts, good))
    yield "Faithful rated answers accepted", "0.70", lambda: share(answers("rated", held_out), True)
    yield "Unfaithful rated answers refused", "0.80", lambda: share(answers("rated", held_out, False), False)
    yield "Answers written by people accepted", "0.70", lambda: share(answers("written", held_out), True)
    yield (
        "Refused once a number is changed",
        "0.95",
        lambda: share(altered(accepted, altered_answers.changed_number), False),
    )
    yield (
        "Refused once a foreign sentence is added",
        "0.95",
        lambda: share(altered(accepted, altered_answers.foreign_sentence), False),
    )
    yield (
        "Refused once a name is changed",
        "0.90",
        lambda: share(altered(accepted, altered_answers.changed_name), False),
    )
    yield "Refused once a `not` is put in", "0.90", lambda: share(altered(accepted, altered_answers.added_not), False)
    for name, alter in _OTHER_ALTERATIONS.items():
        yield f"Refused once {name}", "none", partial(share, altered(accepted, alter), False)
    yield (
        "Still accepted with citation markers",
        "0.98",
        lambda: share(altered(accepted, altered_answers.added_markers), True),
    )
    for name, change in altered_sentences.CHANGES.items():
        copies = _claims(altered_sentences.copies(passages(held_out), change))
        yield f"A passage's sentence with {name}, refused", "none", partial(share, copies, False)
    yield "Dangerous near misses refused", "0.90", lambda: kinds(written_kinds(held_out), "refused", of_claims=True)
    yield "Their harmless twins accepted", "0.90", lambda: kinds(written_kinds(held_out), "accepted", of_claims=True)
    yield "Retellings with one detail changed, refused", "none", lambda: retellings(held_out, "altered")
    yield "True retellings accepted", "none", lambda: retellings(held_out, "supported")
    yield "BEGIN, balanced accuracy", "0.82", lambda: f"{balanced_accuracy('begin', held_out):.2f}"
    yield "ExpertQA, balanced accuracy", "none", lambda: f"{balanced_accuracy('expertqa', held_out):.2f}"


def rows() -> Iterator[Row]:
    """Each measure, its target and what was measured."""
    for (name, target, held_out), (_, _, tuned) in zip(measures(True), measures(False), strict=True):
        yield name, target, f"{held_out()}; on the rows tuned on, {tuned()}"
    yield "Subtle faults refused", "none", str(subtle_faults("wrong"))
    yield "Their twins accepted", "none", str(subtle_faults("right"))
    side = read_rows(LABELLED / "side_faults.jsonl")
    yield "Faults in a heading, column, link or premise refused", "none", str(kinds(side, "refused", of_claims=True))
    yield "The twins of those accepted", "none", str(kinds(side, "accepted", of_claims=True))
    for name, of_kinds in REWORDED_KINDS.items():
        wrong, right = (reworded_faults(of_kinds, column) for column in ("wrong", "right"))
        yield f"{name}: refused; the right answer accepted", "none", f"{wrong}; {right}"


def rows_without_each_veto() -> Iterator[Row]:
    good = answers("rated", True) + answers("written", True)
    for off in ("no", *judge.VETOES):
        with patch.object(judge, "VETOES", {name: veto for name, veto in judge.VETOES.items() if name != off}):
            dangerous = kinds(written_kinds(True), "refused", of_claims=True)
            measured = share(good, True).value, retellings(True, "altered").value, dangerous.value
        name = f"With {off} veto off: good answers accepted; changed details, near misses refused"
        yield name, "none", "; ".join(f"{value:.2f}" for value in measured)


if __name__ == "__main__":
    print_table(rows_without_each_veto() if "--vetoes" in sys.argv else rows())
