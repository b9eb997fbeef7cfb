"""A case: plain JSON, TOML or Python values, checked and read into typed ones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, get_args

from axon_lsp.language.prose import Vocabulary, quoted
from axon_lsp.runtime.inputs import fields
from axon_lsp.runtime.inputs.evidence import read_chunk, within_limit
from axon_lsp.runtime.values.judgement import Access, Chunk
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Outcome

SELECTION_KEYS = ("anchors", "run", "persona", "run_index")
CANDIDATE_KEYS = ("input", "output", "confidence", "evidence", "samples", "accesses")
STEP_KEYS = (*CANDIDATE_KEYS, "retries")
CASE_KEYS = ("name", *SELECTION_KEYS, *STEP_KEYS, "steps", "expect")
EXPECT_KEYS = ("outcome", "target", "anchor", "rule")
OUTCOMES: tuple[str, ...] = get_args(Outcome)
_FIELDS = Vocabulary(CASE_KEYS)

LoadEvidence = Callable[[str, str], tuple[Chunk, ...]]
"""Takes a path and the name of the field that holds it."""


@dataclass(frozen=True)
class Selection:
    """Which stack a case runs."""

    anchors: tuple[str, ...] | None = None
    run: str | None = None
    persona: str | None = None
    run_index: int | None = None


@dataclass(frozen=True)
class Step:
    """One attempt at a step. `None` means not given."""

    input: str | None = None
    output: str | None = None
    confidence: float | None = None
    evidence: tuple[Chunk, ...] | None = None
    samples: tuple[str, ...] | None = None
    accesses: tuple[Access, ...] | None = None
    retries: tuple["Step", ...] | None = None

    def over(self, defaults: "Step") -> "Step":
        """This step, with what it leaves out taken from `defaults`."""
        return Step(**vars(defaults) | {key: value for key, value in vars(self).items() if value is not None})


@dataclass(frozen=True)
class Case:
    name: str | None
    selection: Selection
    steps: tuple[Step, ...]
    """With the case's fields filled in, but for the input of later steps, which depends on the retries."""
    expect: Mapping[str, str] | None


def read_case(value: object, load_evidence: LoadEvidence) -> Case:
    given = fields.table(value, "", CASE_KEYS)
    selection = read_selection(given)
    shared = _step_from(given, "", load_evidence)
    steps = (shared,) if "steps" not in given else _steps(given["steps"], shared, load_evidence)
    name = fields.optional(given, "", "name", fields.string)
    return Case(name, selection, steps, fields.optional(given, "", "expect", read_expectation))


def log_keys(line: object) -> list[str]:
    """The keys that a log keeps beside a case, such as an id or a time. A misspelling of a field is none of them."""
    # In a line with no output, any of them may hold the text that was meant to be judged.
    if not isinstance(line, Mapping) or (line.get("output") is None and line.get("steps") is None):
        return []
    return [key for key in line if key not in CASE_KEYS and not _FIELDS.closest(key)]


def read_selection(value: Mapping[str, object]) -> Selection:
    """The fields that choose a stack; the case's other fields are not looked at."""
    given = {key: value[key] for key in SELECTION_KEYS if value.get(key) is not None}
    if "anchors" in given and "run" in given:
        raise Refusal("The case has both `anchors` and `run`. Keep one.")
    if "anchors" not in given and "run" not in given:
        raise Refusal("The case needs `anchors` (a list of anchor names) or `run` (a flow's name).")
    if "anchors" in given and "run_index" in given:
        raise Refusal("`run_index` chooses among the runs of a flow, so it goes with `run`, not with `anchors`.")
    return Selection(
        fields.items(given["anchors"], "anchors", fields.string, "anchor names") if "anchors" in given else None,
        fields.optional(given, "", "run", fields.string),
        fields.optional(given, "", "persona", fields.string),
        fields.optional(given, "", "run_index", fields.index),
    )


def read_step(value: object, field: str, load_evidence: LoadEvidence, keys: tuple[str, ...] = CANDIDATE_KEYS) -> Step:
    return _step_from(fields.table(value, field, keys), field, load_evidence)


def read_candidate(value: object, field: str, load_evidence: LoadEvidence) -> Step:
    """A text, or an object with `output` and what else is known about it."""
    if isinstance(value, str):
        return Step(output=fields.string(value, field))
    if not isinstance(value, Mapping):
        raise fields.wrong_type(field, "a string, or an object with `output`", value)
    return _with_output(read_step(value, field, load_evidence), field)


def read_expectation(value: object, field: str) -> dict[str, str]:
    if isinstance(value, str):
        return {"outcome": _outcome(value, field)}
    if not isinstance(value, Mapping):
        raise fields.wrong_type(field, "an outcome, or an object with `outcome`", value)
    given = fields.table(value, field, EXPECT_KEYS)
    if not given:
        raise Refusal(f"`{field}` is empty, so it would pass whatever happens. Give its `outcome`.")
    return {
        key: (_outcome if key == "outcome" else fields.string)(given[key], f"{field}.{key}")
        for key in EXPECT_KEYS
        if key in given
    }


def _outcome(value: object, field: str) -> str:
    word = fields.string(value, field)
    if word not in OUTCOMES:
        raise Refusal(f"`{field}` is {quoted(word)}, which is not an outcome. {fields.advice(word, OUTCOMES)}")
    return word


def _steps(value: object, shared: Step, load_evidence: LoadEvidence) -> tuple[Step, ...]:
    if shared.output is not None:
        raise Refusal("The case has both `output` and `steps`. Keep one; the last step's output is the return value.")

    def read(item: object, field: str) -> Step:
        return _with_output(read_step(item, field, load_evidence, STEP_KEYS), field)

    steps = fields.items(value, "steps", read, "objects with `output`")
    if not steps:
        raise Refusal("`steps` is empty. Give at least one step, or use `output`.")
    later = replace(shared, input=None)
    return (steps[0].over(shared), *(step.over(later) for step in steps[1:]))


def _with_output(step: Step, field: str) -> Step:
    if step.output is None:
        raise Refusal(f"`{field}.output` is missing.")
    return step


def _step_from(given: Mapping[str, object], parent: str, load_evidence: LoadEvidence) -> Step:
    def evidence(value: object, field: str) -> tuple[Chunk, ...]:
        if isinstance(value, str):
            return load_evidence(fields.string(value, field), field)
        return within_limit(fields.items(value, field, read_chunk, "chunks, or a path"))

    def retry(value: object, field: str) -> Step:
        return read_candidate(value, field, load_evidence)

    readers: dict[str, Callable[[object, str], Any]] = {
        "input": fields.string,
        "output": fields.string,
        "confidence": fields.fraction,
        "evidence": evidence,
        "samples": lambda value, field: fields.items(value, field, fields.string, "strings"),
        "accesses": lambda value, field: fields.items(value, field, _access, "objects with `resource`"),
        "retries": lambda value, field: fields.items(value, field, retry, "candidates"),
    }
    return Step(**{key: read(given[key], fields.child(parent, key)) for key, read in readers.items() if key in given})


def _access(value: object, field: str) -> Access:
    given = fields.table(vars(value) if isinstance(value, Access) else value, field, ("resource", "legal_basis"))
    resource = fields.required(given, field, "resource", fields.string)
    return Access(resource, fields.optional(given, field, "legal_basis", fields.string))
