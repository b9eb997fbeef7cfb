"""One line of a log as the case that a replay makes of it, unmasked, for an editor's dry run."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from axon_lsp.cli.replay.logs import batches
from axon_lsp.ide.dry_run.replay_order import ReplayOrder
from axon_lsp.language.prose import either
from axon_lsp.runtime.cases.replay.examples import Json
from axon_lsp.runtime.cases.replay.replayer import Plan, Replayer
from axon_lsp.runtime.host.module import load_host
from axon_lsp.runtime.inputs.case import Step, read_case
from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.inputs.json_lines import Line
from axon_lsp.runtime.values.refusal import Refusal


def line_case(order: ReplayOrder, plan: Plan) -> Json:
    """With a `note` on whatever a dry run's form cannot hold. Of several steps it gets the last that was judged."""
    folder, line = order.log.parent, _line(order)
    try:
        written = plan.fields.case(line.value(), folder)
        case = read_case({**written, **plan.selection}, EvidenceFiles(folder, plan.confine))
    except Refusal as refusal:
        raise Refusal(f"Line {line.number} of {order.log.name}: {refusal}") from None
    step, notes = case.steps[0], []
    if (count := len(case.steps)) > 1:
        checks = Replayer(plan, load_host(order.trial.hosting.file)).trials(case)[0].result.checks
        last = checks[-1].step if checks else count - 1
        step = case.steps[last].over(Step(input=case.steps[last - 1].output if last else None))
        notes.append(f"Line {line.number} has {count} steps. This is step {last + 1}, the last that was judged, alone.")
    if lost := list(_beyond_a_form(step)):
        notes.append(
            f"The dry run has no place for {either(lost, 'and')}, so its verdict may differ from the replay's."
        )
    fields = _fields(step)
    if isinstance(written.get("evidence"), str) and "steps" not in written:
        fields["evidence"] = _from(order.trial.base, folder / written["evidence"])
    return {"case": fields} | ({"note": " ".join(notes)} if notes else {})


def _beyond_a_form(step: Step) -> Iterator[str]:
    """In a form, a field that is left empty is one that is not given."""
    chunks, retries = step.evidence or (), step.retries or ()
    texts = (step.input, step.output, *(step.samples or ()), *(each.text.strip() for each in chunks))
    if "" in texts or any(retry.output == "" for retry in retries):
        yield "an empty text"
    if () in (step.samples, step.retries):
        yield "an empty list of samples or retries"
    if any(replace(retry, output=None, confidence=None) != Step() for retry in retries):
        yield "a retry's own input, evidence, samples or accesses"


def _line(order: ReplayOrder) -> Line:
    assert order.line is not None
    lines = (line for batch in batches([str(order.log)]) for line in batch.lines)
    line = next((line for line in lines if line.number >= order.line), None)
    if line is None or line.number != order.line:
        raise Refusal(f"Line {order.line} of {order.log.name} is {'blank' if line else 'past its end'}.")
    return line


def _fields(step: Step) -> Json:
    fields = asdict(replace(step, retries=None))
    fields["retries"] = step.retries and [_fields(retry) for retry in step.retries]
    return {key: value for key, value in fields.items() if value is not None}


def _from(base: Path | None, path: Path) -> str:
    # On Windows no path leads from one drive to another.
    with suppress(ValueError):
        return Path(os.path.relpath(path, base)).as_posix() if base else str(path)
    return str(path)
