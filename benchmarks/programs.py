"""The texts that the speed benchmark edits."""

import json
from pathlib import Path
from textwrap import indent

_UNIT = """\
persona Agent{n} {{
    domain: ["billing", "returns"]
    tone: precise
    confidence_threshold: 0.8
}}

anchor Cited{n} {{
    require: source_citation
    reject: [pii_exposed, legal_advice]
    confidence_floor: 0.75
    unknown_response: "I cannot confirm that."
    description: "{note}"
    on_violation: raise PolicyError
}}

flow Answer{n}(question: String) -> String {{
    step Draft {{
        given: question
        ask: "Answer from the handbook. {note}"
        output: String
    }}
}}

run Answer{n}("When is my refund due?")
    as Agent{n}
    constrained_by [Cited{n}]

"""
_UNIT_LINES = _UNIT.count("\n")
_STEP = """\
step Draft{n} {{
    given: question
    ask: "Answer part {n} from the handbook."
    confidence_floor: {floor}
    output: String
}}
"""
_MISTAKE_EVERY = 20

JSON_SCHEMA = {
    "additionalProperties": {
        "type": "object",
        "properties": {"require": {"enum": ["source_citation", "evidence_backed"]}, "description": {"type": "string"}},
    }
}


def axon_program(lines: int, note: str = "Kept by the support team.") -> str:
    """One anchor in twenty has a mistake, so that diagnostics stand throughout."""
    units = (_UNIT.format(n=n, note=note) for n in range(lines // _UNIT_LINES + 1))
    return "".join(
        unit.replace("0.75", "75") if n % _MISTAKE_EVERY == _MISTAKE_EVERY - 1 else unit for n, unit in enumerate(units)
    )


def long_flow(lines: int, *, nested: bool = False) -> str:
    """One flow of steps, in a loop if `nested`. One step in twenty has a mistake."""
    count = lines // _STEP.count("\n")
    steps = "".join(_STEP.format(n=n, floor=0.75 if n % _MISTAKE_EVERY else 75) for n in range(count))
    body = f"for part in question {{\n{indent(steps, '    ')}}}\n" if nested else steps
    return f"flow Answer(question: String) -> String {{\n{indent(body, '    ')}}}\n\nrun Answer()\n"


def json_document(lines: int) -> str:
    entry = {"require": "source_citation", "reject": ["pii_exposed", "legal_advice"], "description": "Kept."}
    return json.dumps({f"Cited{n}": entry for n in range(lines // 8)}, indent=2)


def write_workspace(folder: Path, files: int) -> None:
    """Programs of about fifty lines, each of which imports and binds one shared anchor."""
    (folder / "policy.axon").write_text("anchor Shared { require: source_citation }\n")
    for n in range(files - 1):
        path = folder / f"team{n % 40}" / f"program{n}.axon"
        path.parent.mkdir(exist_ok=True)
        path.write_text("import policy.{Shared}\n\n" + axon_program(50).replace("[Cited0]", "[Cited0, Shared]"))
