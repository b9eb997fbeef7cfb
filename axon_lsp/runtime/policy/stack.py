"""Finds the policy stack that a case selects, and says what each anchor checks at which moment."""

from collections.abc import Mapping
from dataclasses import dataclass

from axon_lsp.language.anchors import built_in_checks, entries
from axon_lsp.language.floor import FLOOR_RULE, floor_in_force, inherits_floor
from axon_lsp.language.prose import quoted
from axon_lsp.runtime.inputs.case import STEP_KEYS, Selection, read_selection
from axon_lsp.runtime.inputs.fields import advice
from axon_lsp.runtime.values.constraint import AnchorConstraint, Binding, Faulty, LoweredProgram, Policy
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Phase

RETRY = Policy("handler", "retry")


@dataclass(frozen=True)
class ResolvedStack:
    anchors: tuple[AnchorConstraint, ...]
    """In firing order."""
    persona: str | None = None
    inherited_floor: float | None = None
    notes: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(anchor.name for anchor in self.anchors)

    def floor(self, anchor: AnchorConstraint) -> float | None:
        return floor_in_force(anchor.require, anchor.confidence_floor, self.inherited_floor)

    def firing(self, phase: Phase, *, final: bool = True) -> tuple[AnchorConstraint, ...]:
        """The anchors that judge this moment. The final step's output is also the return value."""
        if phase == "input":
            moments = {"on_input", "always"}
        else:
            moments = {"on_output", "always", "on_return"} if final else {"on_output", "always"}
        return tuple(anchor for anchor in self.anchors if anchor.enforce in moments)


def required_rules(anchor: AnchorConstraint) -> tuple[str, ...]:
    """`require`, and the floor, which holds whenever it is stated."""
    stated = anchor.confidence_floor is not None and anchor.require != FLOOR_RULE
    return (anchor.require, FLOOR_RULE) if stated else (anchor.require,)


def rules_of(anchor: AnchorConstraint) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*required_rules(anchor), *anchor.reject)))


def rules_facing(anchor: AnchorConstraint, phase: Phase) -> tuple[str, ...]:
    """Those of the anchor's rules that judge a text in this phase; the rest are skipped."""
    if phase == "output":
        return rules_of(anchor)
    # A host's own rule would otherwise never run under `on_input`.
    inputs = entry.inputs if (entry := entries("require").get(anchor.require)) else "on_input"
    faces = inputs == "always" or inputs == anchor.enforce == "on_input"
    return tuple(dict.fromkeys((anchor.require, *anchor.reject) if faces else anchor.reject))


def live_rules(anchor: AnchorConstraint) -> tuple[str, ...]:
    """The rules that can ever judge something."""
    return rules_facing(anchor, "input" if anchor.enforce == "on_input" else "output")


def resolve_stack(program: LoweredProgram, selection: Selection | Mapping[str, object]) -> ResolvedStack:
    """The stack that a case's `anchors` or `run` selects, or a `Refusal`. A whole case may be passed."""
    if not isinstance(selection, Selection):
        selection = read_selection(selection)
    names, persona, notes = selection.anchors, selection.persona, []
    if selection.run is not None:
        if binding := _binding(program, selection.run, selection):
            names, persona = binding.anchors, binding.persona
            notes += [f"`{name}` does not fire: only the last `constrained_by` counts." for name in binding.dropped]
            if not names:
                raise Refusal(
                    f"The `run` of `{binding.flow}` binds no anchor, so the stack is empty. "
                    "Add `constrained_by [...]` to it."
                )
        else:
            names = tuple(program.anchors)
            if not names:
                raise Refusal(f"The stack is empty: `{selection.run}` has no `run`, and the file has no anchor.")
            notes.append(f"`{selection.run}` has no `run`, so every anchor applies, in order of declaration.")
    if not names:
        raise Refusal("`anchors` is empty, so there is nothing to judge with. Name at least one anchor.")
    anchors = tuple(_anchor(program, name) for name in names)
    notes += [
        f"`{anchor.name}` falls back to `{anchor.on_violation.target}`, but there is no such flow."
        for anchor in anchors
        if anchor.on_violation.shape == "fallback" and anchor.on_violation.target not in program.flows
    ]
    floor = _persona_floor(program, persona, needed=any(inherits_floor(a.require, a.confidence_floor) for a in anchors))
    return ResolvedStack(anchors, persona, floor, tuple(notes))


def needs(program: LoweredProgram, selection: Mapping[str, object]) -> tuple[str, ...]:
    """The case fields that the selected stack uses, in the order of `STEP_KEYS`."""
    stack = resolve_stack(program, selection)
    used = {phase for phase in ("input", "output") if stack.firing(phase)}
    read: set[str | None] = set(used)
    for anchor in stack.anchors:
        read.update(map(field_read_by, live_rules(anchor)))
        if anchor.on_violation == RETRY:
            read.add("retries")
    return tuple(key for key in STEP_KEYS if key in read)


def reads_the_question(stack: ResolvedStack) -> bool:
    """Whether `input` is worth asking for, as context. The privacy patterns seldom turn on it."""
    rules = filter(None, (built_in_checks().get(rule) for anchor in stack.anchors for rule in live_rules(anchor)))
    return any(rule.english and not rule.privacy for rule in rules)


def field_read_by(rule: str) -> str | None:
    entry = built_in_checks().get(rule)
    return entry.reads if entry else None


def _anchor(program: LoweredProgram, name: str) -> AnchorConstraint:
    anchor = program.anchors.get(name)
    if isinstance(anchor, Faulty):
        raise Refusal(anchor.reason)
    if anchor is not None:
        return anchor
    if name in program.flows:
        raise Refusal(f"`{name}` is a flow, not an anchor. Select it with `run`.")
    hidden = f" {program.unreadable.reason}" if program.unreadable else ""
    raise Refusal(f"There is no anchor named {quoted(name)}. {advice(name, program.anchors)}{hidden}")


def _persona_floor(program: LoweredProgram, name: str | None, *, needed: bool) -> float | None:
    if name is None:
        return None
    persona = program.personas.get(name)
    if persona is None:
        raise Refusal(f"There is no persona named {quoted(name)}. {advice(name, program.personas)}")
    if isinstance(persona, Faulty):
        if needed:
            raise Refusal(persona.reason)
        return None
    return persona.confidence_threshold


def _binding(program: LoweredProgram, flow: str, selection: Selection) -> Binding | None:
    if program.unreadable:
        raise Refusal(program.unreadable.reason)
    if flow not in program.flows:
        if flow in program.anchors:
            raise Refusal(f"`{flow}` is an anchor, not a flow. Select it with `anchors`.")
        raise Refusal(f"There is no flow named {quoted(flow)}. {advice(flow, sorted(program.flows))}")
    runs = [binding for binding in program.runs if binding.flow == flow]
    if not runs:
        if selection.run_index is not None:
            raise Refusal(f"`run_index` is given, but `{flow}` has no `run`.")
        return None
    matching = [
        binding
        for position, binding in enumerate(runs)
        if selection.run_index in (None, position) and selection.persona in (None, binding.persona)
    ]
    if fault := next((binding.fault for binding in matching if binding.fault), None):
        raise Refusal(fault.reason)
    if len(matching) != 1:
        choices = "; ".join(
            f"{position}: " + (f"as {run.persona}" if run.persona else "no persona") + f" [{', '.join(run.anchors)}]"
            for position, run in enumerate(runs)
        )
        if matching:
            raise Refusal(f"`{flow}` has several runs. Choose one with `persona` or `run_index` ({choices}).")
        asked = [
            f"`{key}` {quoted(str(v))}" for key in ("persona", "run_index") if (v := vars(selection)[key]) is not None
        ]
        raise Refusal(f"No `run` of `{flow}` has {' and '.join(asked)}. Its runs are {choices}.")
    return matching[0]
