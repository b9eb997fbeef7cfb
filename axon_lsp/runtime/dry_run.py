"""Judges a case: the one function behind the server, the command line and host programs."""

from dataclasses import replace
from pathlib import Path

from axon_lsp.language.prose import one_of
from axon_lsp.runtime.inputs.case import Case, LoadEvidence, Step, read_case
from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.policy.audit.trail import Trail
from axon_lsp.runtime.policy.engine import Breach, Moment, Request
from axon_lsp.runtime.policy.stack import ResolvedStack, resolve_stack
from axon_lsp.runtime.rules.registry import HostCode, Registry
from axon_lsp.runtime.rules.subject import EvidenceCache, Readings
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Result


def dry_run(
    program: LoweredProgram,
    case: object,
    *,
    base: Path | None = None,
    confine: Path | None = None,
    load_evidence: LoadEvidence | None = None,
    host: HostCode | None = None,
    trail: Trail | None = None,
    evidence_cache: EvidenceCache | None = None,
) -> Result:
    """Judges `case`, a plain JSON value, or raises `Refusal`. It executes no flow and calls no model.

    An evidence path is relative to `base`, and must stay inside `confine`. A batch passes one `EvidenceFiles` as
    `load_evidence` instead, so that its cases share what was read, and an `evidence_cache`, so that they share
    its reading.
    """
    parsed = read_case(case, load_evidence or EvidenceFiles(base, confine))
    stack = resolve_stack(program, parsed.selection)
    registry = Registry(program.catalog, host or HostCode())
    return run_case(Request(stack, registry, trail or Trail("dry_run"), Readings(evidence_cache)), parsed)


def run_case(request: Request, case: Case) -> Result:
    first, stack = case.steps[0], request.stack
    if first.output is None and (first.input is None or not stack.firing("input")):
        raise Refusal("The case has no text to judge. Give `output`, or `steps`.")
    previous = None
    for number, step in enumerate(case.steps):
        moment = Moment("input", number, final=number == len(case.steps) - 1)
        settled = _run_step(request, step.over(Step(input=previous)), moment)
        if isinstance(settled, Breach):
            return request.stopped(settled, case.name)
        previous = settled.output
    if previous is None:
        return _with_input_alone(request, case, stack)
    return request.completed(previous, case.name)


def _with_input_alone(request: Request, case: Case, stack: ResolvedStack) -> Result:
    """An input that got through. That is no verdict on a stack in which some anchor has judged nothing."""
    if idle := [anchor.name for anchor in stack.anchors if anchor not in stack.firing("input")]:
        raise Refusal(
            f"The input gets through, but there is no text to judge for {one_of(idle, 'and')}. Give `output`."
        )
    result = request.completed(None, case.name)
    notes = (f"`{anchor.name}` also judges outputs, but no `output` was given." for anchor in stack.firing("output"))
    return replace(result, notes=(*result.notes, *notes))


def _run_step(request: Request, step: Step, moment: Moment) -> Step | Breach:
    """The attempt that the flow goes on with, or the breach that stops it."""
    attempts = [step, *(_attempt(request, retry, step) for retry in step.retries or ())]
    admitted = None
    for number, attempt in enumerate(attempts):
        breach = None
        # A retry's input is judged again only if it failed, or if the retry changes what it is judged with.
        received = (attempt.input, attempt.evidence, attempt.accesses)
        if received != admitted:
            breach = request.judge(attempt, replace(moment, attempt=number))
        if breach is None or breach.then == "continue":
            admitted = received
            if attempt.output is None:
                return attempt
            breach = request.judge(attempt, replace(moment, phase="output", attempt=number))
        if breach is None or breach.then == "continue":
            return attempt
        if breach.then == "stop" or step.retries is None:
            return breach
    assert breach is not None
    return breach.as_raised()


def _attempt(request: Request, retry: Step, step: Step) -> Step:
    """A retry takes what it leaves out from its step, but a confidence that its text states is not left out."""
    if step.confidence is not None and request.stated_confidence(retry.over(step)) is not None:
        step = replace(step, confidence=None)
    return retry.over(step)
