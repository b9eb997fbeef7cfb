"""Saved cases: the text of a `NAME.cases.toml`, running its cases, and what they cover."""

from axon_lsp.runtime.cases.case_file import CASES_SUFFIX, CaseFileError, SavedCase, append_case, parse_case_file
from axon_lsp.runtime.cases.running import CaseOutcome, run_saved_case
from axon_lsp.runtime.policy.stack import needs, resolve_stack

__all__ = [
    "CASES_SUFFIX",
    "CaseFileError",
    "CaseOutcome",
    "SavedCase",
    "append_case",
    "needs",
    "parse_case_file",
    "resolve_stack",
    "run_saved_case",
]
