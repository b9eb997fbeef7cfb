"""Gathers the codes. Adding a module with a `CODE` to `checks/` or `laws/` is all it takes to add one."""

import importlib
import pkgutil
from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from axon_lsp.analysis import checks, laws
from axon_lsp.analysis.findings import Check, Code
from axon_lsp.analysis.outer_codes import OUTER_CODES


@cache
def _codes_by_package() -> dict[str, list[Code]]:
    found: dict[str, list[Code]] = {}
    for package in (checks, laws):
        names = sorted(module.name for module in pkgutil.iter_modules(package.__path__))
        modules = [importlib.import_module(f"{package.__name__}.{name}") for name in names]
        found[package.__name__] = list({m.CODE.name: m.CODE for m in modules if hasattr(m, "CODE")}.values())
    return found


@cache
def codes() -> Mapping[str, Code]:
    everything = [*(code for group in _codes_by_package().values() for code in group), *OUTER_CODES]
    return {code.name: code for code in sorted(everything, key=lambda code: code.name)}


@cache
def checks_by_subject(*, with_laws: bool) -> Mapping[str, list[Check]]:
    """Laws are left out for a segment with a syntax error, where any part may be missing."""
    by_subject: dict[str, list[Check]] = defaultdict(list)
    for package in (checks, laws) if with_laws else (checks,):
        for code in _codes_by_package()[package.__name__]:
            for subjects, check in code.checks:
                for subject in subjects:
                    by_subject[subject].append(check)
    return dict(by_subject)
