"""A daemon's `listen "cron:..."` is malformed, has nothing to run, or runs with no stated authority.

A schedule has five fields, made of numbers, `*`, `-`, `/` and `,`. Its listener has a body, and its daemon has
`requires`. The compiler's codes are E0789, E0791 and E0792.

Bad:
```axon
flow Tidy() { }
daemon Night { requires: [rooms.write] listen "cron:0 3 * *" { run Tidy() } }
```
Good:
```axon
flow Tidy() { }
daemon Night { requires: [rooms.write] listen "cron:0 3 * * *" { run Tidy() } }
```
"""

import re
from collections.abc import Iterator

from axon_lsp.analysis.findings import Code, Finding, Severity
from axon_lsp.analysis.scope import Scope
from axon_lsp.language.prose import quoted
from axon_lsp.syntax.tree import Node

CODE = Code("invalid-schedule", Severity.ERROR, __doc__)

_FIELDS = {"minute": (0, 59), "hour": (0, 23), "day of the month": (1, 31), "month": (1, 12), "day of the week": (0, 7)}
_PART = re.compile(r"(?:\*|([0-9]+)(?:-([0-9]+))?)(?:/[0-9]+)?")


@CODE.check("daemon")
def schedules(daemon: Node, _scope: Scope) -> Iterator[Finding]:
    for listener in daemon.fields:
        topic = listener.child("string") if listener.text == "listen" else None
        if topic is None or not topic.text.startswith("cron:"):
            continue
        if fault := _fault(topic.text.removeprefix("cron:").split()):
            yield CODE.at(topic, fault)
        elif not listener.items:
            yield CODE.at(topic, "This schedule runs nothing. Follow it with statements in `{ ... }`.")
        elif not daemon.field("requires"):
            yield CODE.at(topic, "A schedule has no caller to take its authority from. Give the daemon `requires`.")


def _fault(fields: list[str]) -> str | None:
    if len(fields) != len(_FIELDS):
        return f'A schedule has five fields, as in `"cron:0 3 * * *"`, but this has {len(fields)}.'
    for field, (noun, (least, most)) in zip(fields, _FIELDS.items(), strict=True):
        for part in map(_PART.fullmatch, field.split(",")):
            if part is None or not all(least <= float(number) <= most for number in part.groups() if number):
                return (
                    f"{quoted(field)} is not a valid {noun}. Use numbers from {least} to {most}, `*`, `-`, `/` and `,`."
                )
    return None
