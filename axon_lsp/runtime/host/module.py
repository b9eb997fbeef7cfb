"""Takes a host's rules from a Python file, for `--host`."""

import sys
import traceback
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

from axon_lsp.runtime.rules.registry import HostCode
from axon_lsp.runtime.values.refusal import Refusal

_MODULE = "axon_host"
_TABLES = ("rules", "patterns", "handlers")


def load_host(path: Path | None) -> HostCode:
    """Runs the file as `python` would, but not as `__main__`."""
    if path is None:
        return HostCode()
    if not path.is_file():
        raise Refusal(f"--host: there is no file {path}.")
    sys.path.insert(0, str(path.resolve().parent))
    module = ModuleType(_MODULE)
    module.__file__, sys.modules[_MODULE] = str(path), module
    names = vars(module)
    try:
        # What it prints must not end up in a report.
        with redirect_stdout(sys.stderr):
            exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), names)
    except (Exception, SystemExit) as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        place = f"{path}:{lines[-1]}" if lines else path
        raise Refusal(f"{place}: the host file failed with {type(error).__name__}: {error}") from None
    tables = [names.get(name) or {} for name in _TABLES]
    for name, table in zip(_TABLES, tables, strict=True):
        if not isinstance(table, Mapping) or not all(
            isinstance(key, str) and callable(code) for key, code in table.items()
        ):
            raise Refusal(f"{path}: `{name}` must be a dict that gives a callable for each name.")
    judge = names.get("support_judge")
    if judge is not None and not callable(judge):
        raise Refusal(f"{path}: `support_judge` must be a callable.")
    if judge is None and not any(tables):
        raise Refusal(f"{path} has no `rules`, `patterns`, `handlers` or `support_judge` to take.")
    return HostCode(dict(tables[0]), dict(tables[1]), dict(tables[2]), judge)
