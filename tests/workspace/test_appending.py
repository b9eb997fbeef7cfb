import subprocess
import sys

import pytest

ON_A_FULL_DISK = """
import resource, sys
from pathlib import Path
from axon_lsp.workspace.disk import append

resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
try:
    append(Path(sys.argv[1]), b"x" * 50)
except OSError as error:
    print(error.strerror)
"""


@pytest.mark.parametrize("before", [b"[[case]]\n", None])
def test_what_does_not_fit_leaves_no_fragment(tmp_path, before):
    path = tmp_path / "a.cases.toml"
    if before:
        path.write_bytes(before)
    said = subprocess.check_output([sys.executable, "-B", "-c", ON_A_FULL_DISK, path], text=True)
    assert (said, path.read_bytes() if path.exists() else None) == ("File too large\n", before)
