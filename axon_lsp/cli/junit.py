"""The JUnit XML report of `axon-lsp test`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree import ElementTree

from axon_lsp.cli.terminal import Paint
from axon_lsp.cli.verdict_text import render_checks
from axon_lsp.runtime.values.result import Check
from axon_lsp.workspace import disk
from axon_lsp.workspace.overwrite import overwrite

# XML 1.0 has no way to write these, escaped or not.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_STREAMS = (Path("/dev"), Path("/dev/fd"))
"""`/dev/stdout` may lead to a file, which must be written to and not replaced."""


@dataclass(frozen=True)
class Record:
    """What came of one case, or of a file that could not be read."""

    file: str
    name: str
    line: int
    status: Literal["passed", "failed", "could not run"]
    message: str = ""
    seconds: float = 0
    checks: tuple[Check, ...] = ()


def write_junit(path: Path, records: Sequence[Record]) -> None:
    by_file: dict[str, list[Record]] = {}
    for record in records:
        by_file.setdefault(_xml(record.file), []).append(record)
    root = ElementTree.Element("testsuites", _totals("axon-lsp", records))
    for file, members in by_file.items():
        suite = ElementTree.SubElement(root, "testsuite", _totals(file, members))
        for record in members:
            place = {"classname": file, "file": file, "line": str(record.line + 1)}
            case = ElementTree.SubElement(
                suite, "testcase", place, name=_xml(record.name), time=f"{record.seconds:.3f}"
            )
            if record.status != "passed":
                tag = "failure" if record.status == "failed" else "error"
                problem = ElementTree.SubElement(case, tag, message=_xml(" ".join(record.message.split())))
                problem.text = _xml(
                    "\n".join((record.message, *render_checks(record.checks, Paint(), only_failed=True)))
                )
    ElementTree.indent(root)
    path.parent.mkdir(parents=True, exist_ok=True)
    _write_whole(path, ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))


def _write_whole(path: Path, report: bytes) -> None:
    """On a full disk the last report stays as it was, and no part of this one is left."""
    try:
        if not path.exists():
            disk.append(path, report)
        elif path.is_file() and path.parent not in _STREAMS:
            overwrite(path.resolve(), report, disk.stamp(path))
        else:
            path.write_bytes(report)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _totals(name: str, records: Sequence[Record]) -> dict[str, str]:
    statuses = [record.status for record in records]
    return {
        "name": name,
        "tests": str(len(records)),
        "failures": str(statuses.count("failed")),
        "errors": str(statuses.count("could not run")),
        "time": f"{sum(record.seconds for record in records):.3f}",
    }


def _xml(text: str) -> str:
    return _NOT_XML.sub(lambda match: ascii(match[0])[1:-1], text)
