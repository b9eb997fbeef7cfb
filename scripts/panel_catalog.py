"""What the VS Code dry-run panel shows of the catalogs: each rule's meaning, and the legal bases that it suggests."""

import json
from pathlib import Path

from axon_lsp.language.anchors import entries
from axon_lsp.language.data import catalog

_FILE = Path(__file__).parent.parent / "vscode-extension" / "src" / "webview" / "catalog.json"


def outputs() -> dict[Path, str]:
    content = {
        "comment": "Written by `make generate`. Edit grammar/, not this file.",
        "meanings": {name: entry.meaning for field in ("require", "reject") for name, entry in entries(field).items()},
        "legalBases": catalog("legal_basis"),
    }
    return {_FILE: json.dumps(content, indent=2) + "\n"}
