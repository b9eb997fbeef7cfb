"""Where the labelled public data lies. It stays outside the project."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

SHARED = Path(os.environ.get("AXON_SHARED_DATA", Path(__file__).resolve().parents[2] / "shared"))
CORPUS = SHARED / "corpus"
RUNTIME_DATA = SHARED / "runtime-data"


def read_rows(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as rows:
        return [json.loads(row) for row in rows]


def is_held_out(source: str) -> bool:
    """A third of the questions and snippets, with all their rows, are never tuned on."""
    return hashlib.sha256(source.encode()).digest()[0] % 3 == 0
