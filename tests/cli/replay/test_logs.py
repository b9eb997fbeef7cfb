import gzip
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

FACT = "Refunds take 5 days."
BACKED = ("--anchor", "Backed")


@pytest.mark.parametrize(
    ("line", "options"),
    [
        (
            {"output": FACT, "evidence": ["Hello there.", FACT], "run": "r-17", "retries": 0, "steps": 3, "expect": 1},
            [],
        ),
        ({"output": FACT, "evidence": FACT, "confidence": "0.9"}, []),
        ({"output": FACT, "evidence": "faq.md"}, []),
        ({"output": FACT, "evidence": [{"text": FACT, "score": 0.8, "sources": []}]}, []),
        ({"output": FACT}, ["--evidence", "faq.md"]),
        ({"response": {"text": FACT}, "docs": [FACT]}, ["--map", "output=response.text", "--map", "evidence=docs"]),
        ({"choices": [{"content": FACT}], "evidence": [FACT]}, ["--map", "output=choices[0].content"]),
        ({"gen_ai.completion": FACT, "evidence": [FACT]}, ["--map", "output=gen_ai.completion"]),
        ({"output": FACT, "evidence": [{"page_content": FACT}]}, ["--map", "evidence.text=page_content"]),
    ],
)
def test_a_line_is_read_as_teams_keep_it(replay, line, options):
    Path("faq.md").write_text(FACT)
    replay.write(line)
    assert replay.report(*options, stack=BACKED)["outcomes"]["accepted"] == 1


def test_a_bad_line_is_counted_and_named_and_the_rest_go_on(replay):
    replay.write({"output": "Hi"}, "", '{"output": ', "[1]", {"output": 7}, {"input": "Hi"}, {"output": "Hi"})
    report = replay.report()
    assert (report["cases"], [bad["line"] for bad in report["bad_lines"]["first"]]) == (2, [3, 4, 5, 6])
    status, out, _ = replay.run()
    assert (status, "4 bad lines left out" in out, "line 3: Not valid JSON" in out) == (0, True, True)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "There are no lines in log.jsonl."),
        (b'{"answer": "Hi"}', "The line has `answer`. Say where the answer is with --map output=KEY."),
        ('{"output": "Hi"}'.encode("utf-16"), "not UTF-8"),
        (b'[\n  {"a": 1},\n  {"a": 2}\n]', "one object a line"),
    ],
)
def test_a_log_with_nothing_usable_is_an_error(replay, content, said):
    Path("log.jsonl").write_bytes(content)
    status, out, err = replay.run()
    assert (status, out, said in err) == (2, "", True)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--map", "ouput=a"], "Did you mean `output`?"),
        (["--map", "output"], "FIELD=KEY"),
        (["--sweep", "floor"], "--sweep takes confidence_floor"),
        (["--sweep", "Sur.confidence_floor"], "Did you mean `Sure`?"),
        (["--save-cases"], "add --against REV"),
        (["--against", "HEAD"], "not in a git repository"),
    ],
)
def test_a_mistake_in_an_option_is_said(replay, options, said):
    replay.write({"output": "Hi"})
    status, _, err = replay.run(*options)
    assert (status, said in err) == (2, True)


def test_several_logs_gzipped_or_piped(replay, monkeypatch):
    replay.write({"output": "Hi"}, {"output": "Hi", "confidence": 0})
    packed = gzip.compress(b"\xef\xbb\xbf" + Path("log.jsonl").read_bytes().replace(b"\n", b"\r\n"))
    Path("old.gz").write_bytes(packed)
    Path("cut.gz").write_bytes(packed[:-6])
    with Path("old.gz").open() as piped:
        monkeypatch.setattr(sys, "stdin", piped)
        report = replay.report(logs=("log.jsonl", "old.gz", "-", "cut.gz"))
    assert [(each["log"], each["line"]) for each in report["rules"][0]["lines"]] == [
        (log, 2) for log in ("log.jsonl", "old.gz", "standard input", "cut.gz")
    ]
    [bad] = report["bad_lines"]["first"]
    assert (bad["log"], bad["line"], "cut short" in bad["reason"]) == ("cut.gz", 3, True)


@pytest.mark.skipif(os.name == "nt", reason="It signals a process group.")
def test_ctrl_c_ends_it_and_its_workers_quietly(replay):
    words = [sys.executable, "-m", "axon_lsp", "replay", "p.axon", "-", "--run", "Ask", "--jobs", "2"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, **pipes, start_new_session=True) as process:
        # More than a pipe holds, so that the workers have started by the time that it is written.
        process.stdin.write((json.dumps({"output": "Hi", "pad": "x" * 2000}) + "\n").encode() * 1000)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, out, b"Traceback" in err) == (130, b"", False)


def test_a_mapped_key_that_no_line_has_is_said_and_evidence_with_no_spaces_is_text(replay):
    replay.write({"output": "Hi", "evidence": "退款需要五天。"}, {"output": "Hi", "evidence": "gone/faq.md"})
    report = replay.report("--map", "confidence=scor")
    assert (report["cases"], report["notes"][-1]) == (1, "--map: no line has `scor`.")
