"""Writes `check`'s findings as SARIF 2.1.0."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from axon_lsp import __version__
from axon_lsp.analysis.findings import Code, Severity
from axon_lsp.analysis.registry import codes
from axon_lsp.cli.check_files import Report
from axon_lsp.cli.check_formats import from_working_folder

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFORMATION: "note", Severity.HINT: "note"}
_ROOT = "%SRCROOT%"


def write_sarif(reports: Iterable[Report]) -> None:
    rule_index = {name: index for index, name in enumerate(codes())}
    run = {
        "tool": {"driver": {"name": "axon-lsp", "version": __version__, "rules": list(map(_rule, codes().values()))}},
        "originalUriBaseIds": {_ROOT: {"uri": Path.cwd().as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "newlineSequences": ["\r\n", "\n", "\r"],
        "results": [_result(report, rule_index[report.code]) for report in reports],
    }
    print(json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2))


def _rule(code: Code) -> dict[str, object]:
    summary, *reasons = code.page.strip().split("\n\n")
    return {
        "id": code.name,
        "shortDescription": {"text": _literal(summary)},
        "fullDescription": {"text": _literal(" ".join(" ".join((summary, *reasons)).partition("Bad:")[0].split()))},
        "help": {"text": _literal(code.page), "markdown": _braces_doubled(code.page)},
        "defaultConfiguration": {"level": _LEVELS[code.severity]},
    }


def _result(report: Report, rule_index: int) -> dict[str, object]:
    path = from_working_folder(report.path)
    relative = {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": _ROOT}
    location = {
        "artifactLocation": {"uri": path.as_uri()} if path.is_absolute() else relative,
        "region": {
            "startLine": report.line,
            "startColumn": report.column,
            "endLine": report.end_line,
            "endColumn": report.end_column,
        },
    }
    return {
        "ruleId": report.code,
        "ruleIndex": rule_index,
        "level": _LEVELS[report.severity],
        "message": {"text": _literal(report.message)},
        "locations": [{"physicalLocation": location}],
    }


def _literal(message: str) -> str:
    """A message quotes the author, and in SARIF `[a](b)` is a link and `{0}` a placeholder."""
    if "](" in message:
        message = re.sub(r"[\[\]\\]", r"\\\g<0>", message)
    return _braces_doubled(message)


def _braces_doubled(message: str) -> str:
    """Section 3.11.5 of the standard asks this of every message string, with placeholders or without."""
    return message.replace("{", "{{").replace("}", "}}")
