"""`--save-cases`: turns chosen lines of a log, or its flips, into saved cases."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from axon_lsp.cli.replay.logs import Batch
from axon_lsp.cli.terminal import counted
from axon_lsp.ide.dry_run.expectations import as_written, present_expectation
from axon_lsp.language.prose import quoted
from axon_lsp.runtime.cases.case_file import CaseFileError, append_case, parse_case_file
from axon_lsp.runtime.cases.replay.replayer import Judged, Plan, Replayer
from axon_lsp.runtime.inputs.json_lines import Line
from axon_lsp.runtime.rules.masking import masked
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.syntax.limits import MAX_DOCUMENT_SIZE
from axon_lsp.syntax.tokens import BYTE_ORDER_MARK
from axon_lsp.workspace import disk
from axon_lsp.workspace.source_file import cases_of

FLIPS = "flips"
MOST_SAVED = 200
_CHOICE = re.compile(r"(?:(?P<log>.+):)?(?P<first>\d{1,12})(?:-(?P<last>\d{1,12}))?")


class Saver:
    def __init__(self, program: Path, option: str, logs: Sequence[str], plan: Plan) -> None:
        self._path, self._logs, self._plan = cases_of(program), logs, plan
        self._takes_flips = option == FLIPS
        if self._takes_flips and plan.earlier is None:
            raise Refusal("--save-cases needs lines, such as 12,40-42. For the flips, add --against REV.")
        self._wanted = (
            set() if self._takes_flips else {each for part in option.split(",") for each in self._lines(part)}
        )
        if len(self._wanted) > MOST_SAVED:
            raise Refusal(f"--save-cases takes at most {MOST_SAVED} lines at a time.")
        self._kept: dict[tuple[int, int], tuple[Line, Path]] = {}
        self._passed_over = 0
        self._text()

    def _lines(self, part: str) -> Iterator[tuple[int, int]]:
        choice = _CHOICE.fullmatch(part.strip())
        if choice is None or int(choice["first"]) > int(choice["last"] or choice["first"]):
            raise Refusal(f"--save-cases takes `flips`, or lines such as 12,40-42, but got {quoted(part)}.")
        log = choice["log"] or (self._logs[0] if len(self._logs) == 1 else None)
        if log not in self._logs:
            raise Refusal(f"--save-cases: say which log the line is in, as in {self._logs[0]}:{choice['first']}.")
        numbers = range(int(choice["first"]), int(choice["last"] or choice["first"]) + 1)
        return ((self._logs.index(log), number) for number in numbers[: MOST_SAVED + 1])

    def _text(self) -> str:
        try:
            text = disk.read_text(self._path).removeprefix(BYTE_ORDER_MARK) if self._path.exists() else ""
            parse_case_file(text)
        except (disk.Unreadable, CaseFileError) as error:
            raise Refusal(f"Cases cannot be saved, because of a fault in {self._path}. {error}") from None
        return text

    def offer(self, batch: Batch, line: Line, judged: Judged | str) -> None:
        if isinstance(judged, Judged) and (
            judged.flip if self._takes_flips else (batch.log, line.number) in self._wanted
        ):
            if len(self._kept) < MOST_SAVED:
                self._kept[batch.log, line.number] = line, batch.folder
            else:
                self._passed_over += 1

    def save(self, replayer: Replayer) -> list[str]:
        """All or none. It returns what to tell the user."""
        if lacking := sorted(self._wanted - self._kept.keys()):
            log, number = lacking[0]
            raise Refusal(f"No case was saved: line {number} of {self._logs[log]} is blank, bad or past the end.")
        text = self._text()
        known = [_content(saved.case) for saved in parse_case_file(text)]
        new, private = [], []
        for (log, number), (line, folder) in self._kept.items():
            case = self._case(replayer, line, folder, f"line {number} of {Path(self._logs[log]).name}")
            if _content(case) not in known:
                known.append(_content(case))
                new.append(case)
                private += [str(number)] * any(masked(each) != each for each in _strings(_content(case)))
        addition = append_case(text, *new)[len(text) :].encode()
        if len(text.encode()) + len(addition) > MAX_DOCUMENT_SIZE:
            raise Refusal(f"No case was saved: {self._path} would pass its limit of {MAX_DOCUMENT_SIZE // 10**6} MB.")
        if new:
            disk.append(self._path, addition)
        return list(self._said(len(new), private))

    def _case(self, replayer: Replayer, line: Line, folder: Path, name: str) -> dict[str, Any]:
        value = line.value()
        trial = replayer.trials(replayer.read(value, folder))[0]
        case = {**self._plan.fields.case(value, folder), **self._plan.selection, "name": name}
        # A path was relative to the log, and what lies there may change.
        if isinstance(case.get("evidence"), str):
            case["evidence"] = [asdict(chunk) for chunk in trial.case.steps[0].evidence or ()]
        return case | {"expect": as_written(present_expectation(trial.result, trial.stack))}

    def _said(self, saved: int, private: list[str]) -> Iterator[str]:
        advice = " Each expects the verdict that it gets now: change `expect` where that is wrong." * bool(saved)
        yield f"Saved {counted(saved, 'case')} in {self._path}.{advice}"
        if saved < len(self._kept):
            yield f"{len(self._kept) - saved:,} more it had already."
        if self._passed_over:
            yield f"{counted(self._passed_over, 'further flip')} left out: at most {MOST_SAVED} are saved at a time."
        if private:
            yield f"Personal data was saved as it is, from line {', '.join(private)}. Replace it before you commit."


def _content(value: Any) -> Any:
    """What tells two cases apart, as a case file gives it back."""
    if isinstance(value, dict):
        return {
            key: _content(item) for key, item in value.items() if item is not None and key not in ("name", "expect")
        }
    return list(map(_content, value)) if isinstance(value, list | tuple) else value


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
