import gzip
import json
import os
import subprocess
import venv
from functools import partial

import pytest
from pygls.exceptions import JsonRpcException

from tests.marked import write_files
from tests.server.editor import becomes, until
from tests.server.hosted import Project

SHORT = {"anchors": ["Short"]}
PRIVATE = "anchor Short { require: legal_basis_present reject: [pii_exposed] }\n"
LEAK = "<b>Write</b> to dana.reyes@mail.org.\x1b[31m"
OPTIONS = "--map output=reply.text --accesses '[]' --label good"


def log(*lines):
    return "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)


LOG = log({"reply": {"text": "Hello."}, "good": True}, "", "oops", {"reply": {"text": LEAK}, "good": True})


@pytest.fixture
def open_project(start_editor, tmp_path):
    return partial(Project.open, start_editor, tmp_path / "work")


async def replay(project, options=OPTIONS, name="log.jsonl"):
    return await project.ask("replay", selection=SHORT, log=str(project.folder / name), options=options)


async def line(project, number, options=OPTIONS, name="log.jsonl"):
    return await project.ask("logLine", selection=SHORT, log=str(project.folder / name), options=options, line=number)


def text(report):
    return "\n".join("".join(piece[0] for piece in row["pieces"]) for row in report["rows"])


async def test_a_replay_reads_the_unsaved_program_its_imports_and_its_settings(open_project):
    decoys = {f"{name}.py": "open('ran', 'w')" for name in ("argparse", "multiprocessing", "sitecustomize")}
    files = {"a.axon": "import shared.{Short}\n", "shared.axon": PRIVATE, "log.jsonl": LOG}
    project = await open_project(files | decoys, hosted=False)
    editor, folder = project.editor, project.folder
    assert "1 accepted (50%), 1 raised (50%)\n  1 of 2 good answers blocked" in text(await replay(project))
    shared = editor.open(PRIVATE.replace("] }", "] on_violation: warn }"), folder / "shared.axon")
    assert "1 handled" in text(await replay(project))
    editor.open('[allow]\npii_exposed = ["@mail.org"]\n', folder / "axon-lsp.toml")
    assert "2 accepted (100%)" in text(await replay(project))
    editor.replace(shared, "pii_exposed", "pii_exposd")
    with pytest.raises(JsonRpcException, match="pii_exposd"):
        await replay(project)
    assert not (folder / "ran").exists()


async def test_the_report_is_masked_text_and_a_line_is_its_real_case(open_project):
    project = await open_project({"a.axon": PRIVATE, "log.jsonl": LOG}, hosted=False)
    report = await replay(project)
    assert ("dana" in json.dumps(report), "\x1b" in text(report), "<b>Write" in report["page"]) == (False,) * 3
    assert [row["line"] for row in report["rows"] if "line" in row] == [4, 4, 1]
    assert "1 bad line left out" in text(report)
    (project.folder / "log.gz").write_bytes(gzip.compress(LOG.encode()))
    for name in ("log.jsonl", "log.gz"):
        assert await line(project, 4, name=name) == {"case": {"output": LEAK, "accesses": []}}
    for number, why in ((2, "is blank"), (3, "Line 3 of log.jsonl: "), (5, "past its end"), (0, "from 1")):
        with pytest.raises(JsonRpcException, match=why):
            await line(project, number)


async def test_a_line_keeps_its_evidence_and_of_several_steps_gives_the_one_that_stopped_it(open_project, tmp_path):
    lines = [{"output": "Hi.", "evidence": evidence} for evidence in ("faq.txt", ["A text."], "../../secret.txt")]
    steps = {"steps": [{"output": output} for output in ("One.", LEAK, "Three.")], "accesses": []}
    write_files(tmp_path, {"secret.txt": "Hi."})
    files = {"a.axon": PRIVATE, "logs/a.jsonl": log(*lines, steps), "logs/faq.txt": "Hi."}
    project = await open_project(files, hosted=False)
    opened = partial(line, project, options="", name="logs/a.jsonl")
    assert (await opened(1))["case"]["evidence"] == "logs/faq.txt"
    assert (await opened(2))["case"]["evidence"] == [{"id": "1", "source": "1", "text": "A text."}]
    assert "outside the open folder" in text(await replay(project, "", "logs/a.jsonl"))
    with pytest.raises(JsonRpcException, match="outside the open folder"):
        await opened(3)
    assert await opened(4) == {
        "case": {"input": "One.", "output": LEAK, "accesses": []},
        "note": "Line 4 has 3 steps. This is step 2, the last that was judged, alone.",
    }


async def test_what_cannot_be_replayed_gets_a_clear_message(open_project):
    project = await open_project({"a.axon": PRIVATE, "log.jsonl": LOG, "empty.jsonl": ""}, hosted=False)
    os.mkfifo(project.folder / "pipe")
    for options, name, message in (
        ("", "log.jsonl", "No line of log.jsonl could be judged. Line 1: There is nothing at `output`. The line has"),
        ("", "empty.jsonl", "There are no lines in empty.jsonl."),
        ("", "none.jsonl", "none.jsonl: No such file or directory."),
        ("", "pipe", "is not a regular file."),
        ("--host rules.py", "log.jsonl", "`--host` is not an option here."),
        ("--label", "log.jsonl", "In the options: argument --label: expected one argument."),
        ("--accesses '[", "log.jsonl", "In the options: a quote is not closed."),
    ):
        with pytest.raises(JsonRpcException) as refusal:
            await replay(project, options, name)
        assert message in refusal.value.message
    assert project.noted("loaded") == []


async def test_against_compares_the_unsaved_text_with_a_commit(open_project):
    project = await open_project({"a.axon": PRIVATE, "log.jsonl": LOG}, hosted=False)
    for words in ("init -q", "add a.axon", "-c user.name=a -c user.email=a@example.com commit -qm first"):
        subprocess.run(["git", *words.split()], cwd=project.folder, check=True)
    project.editor.replace(project.uri, "reject: [pii_exposed]", "")
    assert "1 verdict flips against HEAD" in text(await replay(project, f"{OPTIONS} --against HEAD"))


async def test_a_replay_takes_the_host_once_it_is_on(open_project):
    lines = [{"output": "fine"}, {"output": "Far too long a text."}] * 250
    project = await open_project({"log.jsonl": log(*lines)}, hosted=False)
    with pytest.raises(JsonRpcException, match=r"no code behind it.* run `:Host`"):
        await replay(project, "")
    project.use_host()
    assert "with the host file rules.py\n  250 accepted (50%), 250 raised" in text(await replay(project, "--jobs 2"))


async def test_a_replay_shows_progress_holds_up_no_key_and_ends_with_its_workers(open_project):
    project = await open_project({"log.jsonl": log(*[{"output": "fine"}] * 100, *[{"output": "hang"}] * 900)})
    editor, path = project.editor, str(project.folder / "log.jsonl")
    editor.client.progress_reports["token"] = []
    request = project.send("long", "replay", "token", selection=SHORT, log=path, options="--jobs 2")
    await until(lambda: len(project.alive("hung")) == 2)
    editor.replace(project.uri, "short", "shrot")
    assert await editor.marks(project.uri) == [("unknown-catalog-value", "shrot")]
    project.cancel("long")
    with pytest.raises(JsonRpcException, match="cancelled"):
        await request
    begin, report, end = editor.client.progress_reports["token"]
    assert (begin.title, report.message, report.percentage, end.kind) == ("Replaying log.jsonl", "100 lines", 10, "end")
    await becomes(project.alive, [])


async def test_turning_the_host_off_ends_its_replay(open_project):
    project = await open_project({"log.jsonl": log({"output": "hang"})})
    request = project.send("long", "replay", selection=SHORT, log=str(project.folder / "log.jsonl"))
    await until(partial(project.alive, "hung"))
    project.set_hosts()
    with pytest.raises(JsonRpcException, match="its host file was turned off"):
        await request
    await becomes(project.alive, [])


async def test_workers_that_are_spawned_as_on_macos_judge_alike_in_a_teams_python(open_project, tmp_path):
    venv.create(tmp_path / "theirs", symlinks=True)
    [packages] = tmp_path.glob("theirs/lib/*/site-packages")
    write_files(packages, {"spawn.pth": "import multiprocessing; multiprocessing.set_start_method('spawn', True)\n"})
    project = await open_project({"log.jsonl": log(*[{"output": "fine"}, {"output": "Far too long a text."}] * 250)})
    project.use_host(python=str(tmp_path / "theirs/bin/python"))
    assert "250 accepted (50%), 250 raised" in text(await replay(project, "--jobs 2"))
    assert len(project.noted("loaded")) > 1
