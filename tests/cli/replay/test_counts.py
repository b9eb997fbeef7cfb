import json
from collections import Counter
from pathlib import Path

import pytest

from axon_lsp.runtime import load

LEAK = "Her SSN is 536-90-4399."
EXAMPLES = Path(__file__).parents[3] / "examples"


def violated(report):
    return {f"{rule['anchor']}.{rule['rule']}": rule["violated"] for rule in report["rules"] if rule["violated"]}


def test_the_outcomes_are_the_dry_runs(replay):
    program, log = EXAMPLES / "help_center.axon", EXAMPLES / "logs/help_center.jsonl"
    stack, keys = load(program).stack("Answer"), ("input", "output", "evidence", "confidence", "accesses")
    lines = map(json.loads, log.read_text().splitlines())
    outcomes = Counter(stack.judge(**{key: line[key] for key in keys}).outcome for line in lines)
    report = replay.report(file=str(program), logs=[str(log)], stack=("--run", "Answer"))
    assert (Counter(report["outcomes"]), report["cases"], len(outcomes)) == (outcomes, 24, 2)


def test_rules_behind_the_first_failure_are_counted_once_a_line(replay):
    replay.write(
        {"output": f"{LEAK} {LEAK}", "confidence": 0.1},
        {"input": LEAK, "output": LEAK, "confidence": 0.1},
        {"steps": [{"output": "Hi", "confidence": 0.1}, {"output": LEAK}]},
        {"output": "Hi"},
    )
    report = replay.report()
    assert violated(report) == {"Sure.confidence_floor": 3, "Clean.pii_exposed": 3}
    assert +Counter(report["outcomes"]) == {"handled": 2, "raised": 1, "accepted": 1}
    [pii] = (rule for rule in report["rules"] if rule["rule"] == "pii_exposed")
    assert ([each["line"] for each in pii["lines"]], pii["behind_another"]) == ([1, 2, 3], 2)
    assert [each["count"] for each in pii["findings"]] == [3]


def test_groups_and_labels(replay):
    marks = [(True, "Hi"), ("good", LEAK), (0, "Hi"), (False, LEAK), (None, LEAK), (3, "Hi")]
    replay.write(
        *({"output": text, "review": {"ok": mark}, "model": "ab"[n % 2]} for n, (mark, text) in enumerate(marks))
    )
    report = replay.report("--by", "model", "--label", "review.ok")
    assert {name: (each["cases"], each["outcomes"]["raised"]) for name, each in report["groups"].items()} == {
        "a": (3, 1),
        "b": (3, 2),
    }
    counts = {"good": 2, "bad": 2, "unlabelled": 2, "good_blocked": 1, "bad_accepted": 1}
    assert report["labels"] == {"key": "review.ok", **counts}
    assert "No line has true or false at `okay`" in replay.run("--label", "okay")[1]


def test_a_time_can_be_grouped_by_its_day(replay):
    replay.write(*({"output": "Hi", "at": at} for at in ("2026-03-02T23:59:00Z", 1772500000, 1772500000000, "soon")))
    groups = replay.report("--by", "at:day")["groups"]
    assert {name: each["cases"] for name, each in groups.items()} == {"(none)": 1, "2026-03-02": 1, "2026-03-03": 2}


@pytest.mark.parametrize("first", ["Sure", "Soft"])
def test_each_floor_of_a_sweep_gives_what_a_program_with_that_floor_gives(replay, first):
    stated = {"output": "Hi\nConfidence: 0.35", "confidence": None, "ok": False}
    replay.write(
        *({"output": "Hi", "confidence": value, "ok": value > 0.5} for value in (0, 0.15, 0.3, 0.7, 1)),
        {"output": LEAK, "ok": True},
        {"output": "Hi", "confidence": None},
        stated,
    )
    stack = ("--anchor", "Clean", first)
    sweep, policy = (
        replay.report("--sweep", "confidence_floor", "--label", "ok", stack=stack)["sweep"],
        Path("p.axon").read_text(),
    )
    assert [point["value"] for point in sweep] == [round(0.05 * step, 2) for step in range(21)]
    for point in sweep:
        Path("p.axon").write_text(policy.replace("0.5", str(point["value"])))
        report = replay.report("--label", "ok", stack=stack)
        wrong = {key: report["labels"][key] for key in ("good_blocked", "bad_accepted")}
        assert point == {"value": point["value"], "blocked": 8 - report["outcomes"]["accepted"], **wrong}


def test_a_sweep_can_try_a_floor_in_an_anchor_that_has_none(replay):
    replay.write({"output": "Hi", "confidence": 0.6})
    stack = ("--anchor", "Clean")
    assert "Clean.confidence_floor" in replay.run("--sweep", "confidence_floor", stack=stack)[2]
    sweep = replay.report("--sweep", "Clean.confidence_floor", stack=stack)["sweep"]
    assert [point["blocked"] for point in sweep] == [0] * 13 + [1] * 8


def test_a_hosts_rule_is_used_and_sees_each_floor(replay):
    Path("host.py").write_text(
        "from axon_lsp.runtime import Judgement\n"
        "def rule(emission):\n"
        "    print('judging')\n"
        "    return Judgement('passed' if emission.floor < 0.2 else 'violated')\n"
        "rules = {'confidence_floor': rule}\n"
    )
    replay.write({"output": "Hi"})
    report = replay.report("--host", "host.py", "--sweep", "confidence_floor")
    assert [point["blocked"] for point in report["sweep"]] == [0] * 4 + [1] * 17


def test_every_core_gives_the_report_of_one_and_holds_few_examples(replay):
    replay.write(*({"output": LEAK if n % 7 else f"Hi {n}", "n": n % 3} if n % 50 else "oops" for n in range(600)))
    Path("host.py").write_text("handlers = {'escalate': print}")
    alone, shared = (replay.report("--by", "n", "--jobs", jobs) for jobs in "12")
    assert alone == shared
    assert alone | {"host": "host.py"} == replay.report("--by", "n", "--jobs", "2", "--host", "host.py")
    assert (alone["cases"], len(alone["examples"])) == (588, 80)
