"""Extreme files, through the real command, in a process whose memory and processor time are capped."""

import json
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")

GOOD = "\nanchor Later { require: nope }\n"


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def check(tmp_path, text):
    (tmp_path / "a.axon").write_text(text)
    command = [sys.executable, "-m", "axon_lsp", "check", "a.axon", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, preexec_fn=capped, check=False)
    assert "Traceback" not in done.stderr
    return [found["message"] for found in json.loads(done.stdout)]


def test_a_file_past_ten_megabytes_is_refused(tmp_path):
    [message] = check(tmp_path, GOOD * 400_000)
    assert "10 MB" in message


@pytest.mark.parametrize(
    "opening",
    ["flow F() { let x = " + "(" * 10**6, "anchor A { reject: " + "[" * 10**6, "{" * 10**6, "}" * 10**6],
    ids=len,
)
def test_nesting_past_the_limit_is_refused_and_the_next_declaration_is_checked(tmp_path, opening):
    refusal, later = check(tmp_path, opening + GOOD)
    assert "64 levels" in refusal
    assert later.startswith("`nope`")


def test_nesting_just_below_the_limit_is_read(tmp_path):
    assert check(tmp_path, "flow F(x: Bool) { " + "if x { " * 60 + "}" * 61) == []


@pytest.mark.parametrize("content", ["a " * 4_000_000, '\\"' * 1_000_000, "{[(/*" * 500_000], ids=len)
def test_a_very_long_string_is_no_fault(tmp_path, content):
    assert check(tmp_path, f'anchor A {{ require: deterministic description: "{content}" }}') == []


@pytest.mark.parametrize("count", [200_000, 200_001])
def test_a_run_of_quotes_is_one_fault(tmp_path, count):
    assert len(check(tmp_path, '"' * count + GOOD)) == 2


def test_findings_past_a_thousand_are_counted(tmp_path):
    messages = check(tmp_path, "".join(f"anchor A{n} {{ require: nope }}\n" for n in range(1250)))
    assert len(messages) == 1001
    assert "250 more findings are not shown. The limit is 1,000 a file." in messages


def test_a_long_line_of_unpaired_apostrophes_fits_under_the_cap(tmp_path):
    assert check(tmp_path, "'if " * 200_000 + GOOD)[-1].startswith("`nope`")


@pytest.mark.parametrize(
    ("head", "line", "tail"),
    [("", ";\n", ""), ("", "} x\n", ""), ("anchor A {", "; ", "}"), ("flow F() {\n", "  step S { ask 1 }\n", "}")],
)
def test_a_megabyte_of_errors_is_read_only_up_to_the_limit(tmp_path, head, line, tail):
    messages = check(tmp_path, "run Later()\n" + head + line * (10**6 // len(line)) + tail + "\nflow Later() { }")
    assert len(messages) == 1001
    assert messages[-1].startswith("This file has over 2,000 errors, so the check stopped early.")
    assert not any("Later" in message for message in messages)


def test_errors_that_are_switched_off_do_not_stop_the_check(tmp_path):
    (tmp_path / "axon-lsp.toml").write_text('[severity]\nundefined-name = "off"\n')
    [message] = check(tmp_path, "run Missing()\n" * 2500 + GOOD)
    assert message.startswith("`nope`")
