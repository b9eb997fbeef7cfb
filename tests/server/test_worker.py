import asyncio
import threading
from contextlib import suppress
from functools import partial

from axon_lsp.ide.dry_run.bench import Bench
from axon_lsp.ide.dry_run.hosting import NO_HOSTING
from axon_lsp.ide.dry_run.saved_cases import CaseJudge
from axon_lsp.ide.dry_run.trial import Trial
from axon_lsp.runtime.cases import SavedCase
from axon_lsp.runtime.rules import subject
from axon_lsp.runtime.rules.registry import failing_closed
from axon_lsp.runtime.values.refusal import Refusal
from axon_lsp.server.worker import Worker
from tests.marked import open_text

CHUNKS = [{"id": f"page{n}", "text": f"Refunds for order {n} take {n % 9 + 1} days."} for n in range(300)]


async def test_an_interruption_is_not_taken_for_a_rules_failure():
    worker, begun, reached = Worker(), threading.Event(), []

    def rule():
        begun.set()
        while True:
            sum(range(100))

    def job():
        with suppress(Refusal):
            failing_closed("endless", rule)
        reached.append("the next case")

    running = asyncio.ensure_future(worker.run(job))
    await asyncio.to_thread(begun.wait)
    running.cancel()
    assert await worker.run(lambda: reached) == []


async def test_evidence_is_read_once_however_the_answer_is_edited_and_its_jobs_cancelled(monkeypatch, tmp_path):
    read = []
    monkeypatch.setattr(subject, "Document", lambda *args, made=subject.Document: read.append(args[0]) or made(*args))
    trial, bench, worker = Trial.of(*open_text("anchor A { require: evidence_backed }")), Bench(), Worker()

    def judged(days):
        case = {"anchors": ["A"], "output": f"Refunds for order 3 take {days} days.", "evidence": CHUNKS}
        return worker.run(partial(trial.run, case, bench))

    assert (await judged(4)).outcome == "accepted"
    for moment in range(200):
        running = asyncio.ensure_future(judged(moment))
        await asyncio.sleep(moment / 40_000)
        running.cancel()
    assert [(await judged(days)).outcome for days in (4, 50)] == ["accepted", "raised"]
    saved = SavedCase("", 0, {"anchors": ["A"], "output": "Hello.", "evidence": CHUNKS, "expect": "accepted"})
    assert not CaseJudge(tmp_path, trial.program, None, NO_HOSTING).verdict(saved, bench).was_refused
    assert read.count(CHUNKS[7]["text"]) == 1
