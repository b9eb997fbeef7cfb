"""Where the labelled public data lies. It stays outside the project."""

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
