"""Dry runs on a file's unsaved text, for the panel and the commands."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from axon_lsp.ide.dry_run.bench import Bench
from axon_lsp.ide.dry_run.expectations import as_written, expectations, present_expectation
from axon_lsp.ide.dry_run.hosting import NO_HOSTING, Hosting
from axon_lsp.ide.dry_run.wording import moments_of, verdict_of
from axon_lsp.language.anchors import entries
from axon_lsp.runtime.cases.running import summary
from axon_lsp.runtime.dry_run import dry_run
from axon_lsp.runtime.inputs.case import SELECTION_KEYS, STEP_KEYS
from axon_lsp.runtime.lowering import lower
from axon_lsp.runtime.policy.stack import needs, reads_the_question, resolve_stack
from axon_lsp.runtime.values.constraint import LoweredProgram
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.runtime.values.result import Result
from axon_lsp.workspace.source_file import SourceFile
from axon_lsp.workspace.workspace import Workspace

Case = Mapping[str, Any]

_OPEN_TO_A_HOST = ("input", "confidence", "evidence", "samples", "accesses")
_STARTER = {
    "input": "What is the question?",
    "output": "Put the model's answer here.",
    "confidence": 1.0,
    "accesses": [],
}


@dataclass(frozen=True)
class Trial:
    """A program as it stood at one moment. Its methods may run on another thread or process, and raise `Refusal`."""

    program: LoweredProgram
    base: Path | None
    confine: Path | None
    hosting: Hosting

    @classmethod
    def of(cls, workspace: Workspace, file: SourceFile, hosting: Hosting = NO_HOSTING) -> "Trial":
        folder = workspace.folder_of(file)
        return cls(lower(workspace, file), file.path.parent if file.path else folder, folder, hosting)

    def run(self, case: object, bench: Bench) -> Result:
        try:
            bench.host.check_names(self.program.catalog)
            return dry_run(
                self.program,
                case,
                base=self.base,
                confine=self.confine,
                host=bench.host,
                evidence_cache=bench.evidence_cache,
            )
        except Refusal as refusal:
            raise Refusal(self.hosting.reworded(str(refusal))) from None

    def as_json(self, case: object, bench: Bench) -> dict[str, Any]:
        return self.run(case, bench).to_json()

    def outline(self, case: Case, also: Collection[object] = ()) -> dict[str, Any]:
        """The stack, and the fields to ask for: those that it reads, any that a host's code may, and `also`."""
        stack = resolve_stack(self.program, case)
        wanted = [*needs(self.program, case), *also, *(_OPEN_TO_A_HOST if self.hosting.file else ())]
        wanted += ["input"] * reads_the_question(stack)
        return {"stack": stack.names, "needs": [key for key in STEP_KEYS if key in wanted]}

    def preview(self, case: Case, bench: Bench) -> dict[str, Any]:
        """The result, with the words to show it in."""
        stack, result = resolve_stack(self.program, case), self.run(case, bench)
        texts = list(dict.fromkeys(check.text for check in result.checks))
        checks = [
            check.to_json() | {"text": texts.index(check.text), "moment": moment}
            for check, moment in zip(result.checks, moments_of(result.checks), strict=True)
        ]
        offered = expectations(result, stack, has_retries=case.get("retries") is not None)
        return {
            "result": result.to_json() | {"checks": checks},
            "texts": texts,
            "verdict": verdict_of(result)._asdict(),
            "expectations": [{"label": summary(each), "expect": as_written(each)} for each in offered],
        }

    def with_expectation(self, case: Case, bench: Bench) -> Case:
        """A case with no `expect` is saved as expecting what it gets now."""
        if case.get("expect") is not None:
            return case
        expectation = present_expectation(self.run(case, bench), resolve_stack(self.program, case))
        return {**case, "expect": as_written(expectation)}

    def starter(self, name: str, selection: Case, bench: Bench) -> Case:
        """A case with just the fields that the stack reads, filled from the example of its first rule."""
        stack, needed = resolve_stack(self.program, selection), needs(self.program, selection)
        rule = entries("require").get(stack.anchors[0].require)
        example = {**_STARTER, **(rule.passes if rule else {}), "confidence": 1.0}
        example.setdefault("evidence", [{"id": "source", "text": example["output"]}])
        example.setdefault("samples", [example["output"]])
        chosen = {key: selection[key] for key in SELECTION_KEYS if key in selection}
        fields = {key: example[key] for key in needed if key in example}
        return self.with_expectation({"name": name, **chosen, **fields}, bench)
