"""Dry runs on a file's unsaved text, for the panel and the commands."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from axon_lsp.ide.dry_run.expectations import as_written, expectations, present_expectation
from axon_lsp.ide.dry_run.wording import moments_of, verdict_of
from axon_lsp.language.anchors import entries
from axon_lsp.runtime.cases.running import summary
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.inputs.case import SELECTION_KEYS
from axon_lsp.runtime.lowering import lower
from axon_lsp.runtime.policy.stack import needs, resolve_stack
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Result
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

Case = Mapping[str, Any]

_STARTER = {
    "input": "What is the question?",
    "output": "Put the model's answer here.",
    "confidence": 1.0,
    "accesses": [],
}


@dataclass(frozen=True)
class Trial:
    """A program as it stood at one moment. Its methods may run on another thread, and raise `Refusal`."""

    program: LoweredProgram
    base: Path | None
    confine: Path | None

    @classmethod
    def of(cls, workspace: Workspace, file: SourceFile) -> "Trial":
        folder = workspace.folder_of(file)
        return cls(lower(workspace, file), file.path.parent if file.path else folder, folder)

    def run(self, case: object) -> Result:
        return dry_run(self.program, case, base=self.base, confine=self.confine)

    def preview(self, case: Case) -> dict[str, Any]:
        """The stack and the fields that it needs, then the refusal, or the result with the words to show it in."""
        shown: dict[str, Any] = {"stack": [], "needs": []}
        try:
            stack = resolve_stack(self.program, case)
            shown = {"stack": stack.names, "needs": needs(self.program, case)}
            result = self.run(case)
        except Refusal as refusal:
            return shown | {"refusal": str(refusal)}
        texts = list(dict.fromkeys(check.text for check in result.checks))
        checks = [
            check.to_json() | {"text": texts.index(check.text), "moment": moment}
            for check, moment in zip(result.checks, moments_of(result.checks), strict=True)
        ]
        offered = expectations(result, stack, has_retries=case.get("retries") is not None)
        return shown | {
            "result": result.to_json() | {"checks": checks},
            "texts": texts,
            "verdict": verdict_of(result)._asdict(),
            "expectations": [{"label": summary(each), "expect": as_written(each)} for each in offered],
        }

    def with_expectation(self, case: Case) -> Case:
        """A case with no `expect` is saved as expecting what it gets now."""
        if case.get("expect") is not None:
            return case
        return {**case, "expect": as_written(present_expectation(self.run(case), resolve_stack(self.program, case)))}

    def starter(self, name: str, selection: Case) -> Case:
        """A case with just the fields that the stack reads, filled from the example of its first rule."""
        stack, needed = resolve_stack(self.program, selection), needs(self.program, selection)
        rule = entries("require").get(stack.anchors[0].require)
        example = {**_STARTER, **(rule.passes if rule else {}), "confidence": 1.0}
        example.setdefault("evidence", [{"id": "source", "text": example["output"]}])
        example.setdefault("samples", [example["output"]])
        chosen = {key: selection[key] for key in SELECTION_KEYS if key in selection}
        return self.with_expectation({"name": name, **chosen, **{k: example[k] for k in needed if k in example}})
