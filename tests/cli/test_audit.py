import json
from pathlib import Path

import pytest

from axon_lsp.cli.main import main

ROWS = (Path(__file__).parents[1] / "runtime/fixtures/format1.audit.jsonl").read_text().splitlines()
HEAD = json.loads(ROWS[-1])["hash"]


@pytest.mark.parametrize(
    ("text", "options", "status", "said"),
    [
        ("\n".join(ROWS), [], 0, f"log: intact: 3 rows (SHA-256, with no key)\nhead: {HEAD}\n"),
        ("\ufeff" + "\r\n\r\n".join(ROWS), ["--head", HEAD.upper()], 0, HEAD),
        ("\n".join(ROWS[::2]), [], 1, "log:2: broken: Row 2 was removed"),
        ("\n".join(ROWS[:2]), ["--head", HEAD], 1, "the tail was cut after row 2"),
        ("\n".join(ROWS), ["--head", "abc"], 2, "64 hexadecimal digits"),
        ("", [], 2, "no rows"),
        (None, [], 2, "log: No such file"),
    ],
    ids=["intact", "resaved", "removed", "cut", "bad head", "empty", "missing"],
)
def test_verify(tmp_path, monkeypatch, capsys, text, options, status, said):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("AXON_AUDIT_KEY", raising=False)
    if text is not None:
        Path("log").write_bytes(text.encode())
    assert main(["audit", "verify", "log", *options]) == status
    assert said in "".join(capsys.readouterr())
