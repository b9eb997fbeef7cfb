"""A replay's one pass over the logs."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from axon_lsp.cli.every_core import cores
from axon_lsp.cli.replay.logs import Batch, batches
from axon_lsp.cli.replay.saving import Saver
from axon_lsp.cli.replay.workers import judged_batches
from axon_lsp.runtime.cases.replay.examples import Json
from axon_lsp.runtime.cases.replay.replayer import Plan, Replayer
from axon_lsp.runtime.cases.replay.tally import Tally
from axon_lsp.runtime.host.module import load_host
from axon_lsp.runtime.values.refusal import Refusal


class Replay:
    def __init__(self, plan: Plan, host_file: Path | None, logs: Sequence[str], names: Sequence[str]) -> None:
        """`names` are what the report calls the `logs`."""
        self._plan, self._host_file, self._logs = plan, host_file, logs
        host = load_host(host_file)
        host.check_names(*(program.catalog for program in (plan.program, plan.earlier) if program))
        self.replayer, self.tally = Replayer(plan, host), Tally(plan, names)

    def run(self, jobs: int | None, on_batch: Callable[[Batch], object], saver: Saver | None = None) -> None:
        tally, unread = self.tally, batches(self._logs)
        work = judged_batches(self.replayer, self._plan, self._host_file, unread, lambda: tally.sated, jobs or cores())
        with closing(work):
            for batch, verdicts in work:
                for line, judged in zip(batch.lines, verdicts, strict=True):
                    tally.add(batch.log, line.number, judged)
                    if saver:
                        saver.offer(batch, line, judged)
                if batch.damage:
                    tally.add(batch.log, *batch.damage)
                on_batch(batch)

    def report(self, program: str, against: str | None) -> Json:
        host = self._host_file and self._host_file.name
        about = {"program": program, "against": against, "host": host}
        report = {key: value for key, value in about.items() if value is not None} | self.tally.report()
        if not report["cases"]:
            raise _nothing_usable(report)
        return report


def _nothing_usable(report: Json) -> Refusal:
    logs, bad = ", ".join(report["logs"]), report["bad_lines"]["first"]
    if not bad:
        return Refusal(f"There are no lines in {logs}.")
    return Refusal(f"No line of {logs} could be judged. Line {bad[0]['line']}: {bad[0]['reason']}")
