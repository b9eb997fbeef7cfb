import json
import sys
from pathlib import Path

import pytest

from axon_lsp.cli.main import main

POLICY = """
anchor Sure { require: confidence_floor confidence_floor: 0.5 on_violation: escalate }
anchor Soft { require: confidence_floor confidence_floor: 0.5 on_violation: warn }
anchor Backed { require: evidence_backed }
anchor Clean { require: legal_basis_present reject: [pii_exposed] enforce: always }
flow Ask(q: String) { }
run Ask("q") constrained_by [Sure, Clean]
"""


class Replay:
    def __init__(self, capsys):
        self._capsys = capsys

    def write(self, *lines, name="log.jsonl"):
        whole = (
            each if isinstance(each, str) else json.dumps({"accesses": [], "confidence": 0.9, **each}) for each in lines
        )
        Path(name).write_text("".join(f"{line}\n" for line in whole), encoding="utf-8")

    def run(self, *options, logs=("log.jsonl",), stack=("--run", "Ask"), file="p.axon"):
        return (main(["replay", file, *logs, *stack, *options]), *self._capsys.readouterr())

    def report(self, *options, **others):
        status, out, err = self.run(*options, "--format", "json", **others)
        assert status < 2, err
        return json.loads(out)


@pytest.fixture
def replay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("p.axon").write_text(POLICY)
    return Replay(capsys)
