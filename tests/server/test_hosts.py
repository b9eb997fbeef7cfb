import asyncio
import json
import subprocess
import sys
import venv
from functools import partial

import pytest
from lsprotocol.types import DidChangeConfigurationParams
from pygls.exceptions import JsonRpcException

from axon_lsp.ide.dry_run.hosting import NO_HOSTING
from axon_lsp.ide.dry_run.trial import Trial
from axon_lsp.runtime.lowering import load_program
from axon_lsp.server.hosts import process
from tests.marked import write_files
from tests.server.editor import becomes, until
from tests.server.hosted import HOST, Project, cases

LONG = "Far too long a text."


@pytest.fixture
def open_project(start_editor, tmp_path):
    return partial(Project.open, start_editor, tmp_path)


async def test_the_verdict_is_that_of_the_command_line_whatever_the_host_prints(open_project, tmp_path):
    project, case = await open_project(), {"anchors": ["Short"], "output": LONG}
    result = await project.editor.command("axon.dryRunAnchor", {"uri": project.uri, "case": case})
    words = ["dry-run", "a.axon", "--case", json.dumps(case), "--format", "json", "--host", "rules.py"]
    done = subprocess.run([sys.executable, "-m", "axon_lsp", *words], cwd=tmp_path, capture_output=True, input=b"")
    printed = json.loads(done.stdout.removeprefix(b"judging\n"))
    assert (result["outcome"], result | {"audit": None}) == ("raised", printed | {"audit": None})
    preview = await project.ask("preview", case={"anchors": ["Short"]})
    assert preview["host"] == str(tmp_path / "rules.py")
    assert preview["needs"] == ["input", "output", "confidence", "evidence", "samples", "accesses"]
    assert await project.verdict(LONG, input="at length") == "accepted"
    await project.ask("saveCase", case=case)
    assert 'rule = "short"' in (tmp_path / "a.cases.toml").read_text()


async def test_nothing_but_the_plugins_word_switches_a_host_on(open_project, tmp_path):
    host = {"folder": str(tmp_path), "file": str(tmp_path / "rules.py")}
    project = await open_project({"a.cases.toml": cases("fine")}, hosted=False)
    settings = DidChangeConfigurationParams({"axon": {"hosts": [host]}, "hosts": [host]})
    project.editor.client.protocol.notify("workspace/didChangeConfiguration", settings)
    for stray in ({"file": "rules.py"}, {"folder": "."}, {"python": "python"}, {"folder": str(tmp_path / "other")}):
        project.use_host(**stray)
        assert "no code behind it" in await project.verdict("fine")
    choices = await project.ask("hostChoices")
    assert (choices["folder"], choices["files"]) == (host["folder"], [host["file"]])
    assert await project.tally() == "1 cannot run"
    assert project.noted("loaded") == []


@pytest.mark.parametrize(
    ("field", "table"), [("require", "rules"), ("reject", "patterns"), ("on_violation", "handlers")]
)
async def test_a_value_with_no_code_gets_the_editors_own_advice(open_project, field, table):
    fields = {"require": "deterministic", field: "[ours]" if field == "reject" else "ours"}
    program = f"anchor Short {{ {' '.join(f'{key}: {value}' for key, value in fields.items())} }}"
    files = {"a.axon": program, "axon-lsp.toml": f'[catalog]\n{field} = ["ours"]\n', "a.cases.toml": cases("x")}
    project = await open_project(files | {"rules.py": "support_judge = min"}, hosted=False)
    preview = await project.ask("preview", case={"anchors": ["Short"], "output": "x"})
    advice = f"supply it in `{table}`. To judge with your Python file of rules, run `:Host`."
    assert (preview["refusal"].endswith(advice), preview["lacksHost"]) == (True, True)
    assert (await project.ask("runCases"))["cases"][0]["actual"].endswith(advice)
    project.use_host()
    assert (await project.verdict("x")).endswith(f"in `{table}`. The host file `rules.py` does not.")


async def test_saved_cases_follow_the_host_and_its_modules_until_it_is_turned_off(open_project, tmp_path):
    project = await open_project({"a.cases.toml": cases("fine", LONG)})
    await becomes(project.tally, "1 passes, 1 fails")
    await project.editor.wait_for_marks(project.uri, [("failing-case", "Short")])
    (tmp_path / "limits.py").write_text("LONGEST = 99\n")
    await project.editor.wait_for_marks(project.uri, [])
    assert await project.verdict(LONG) == "accepted"
    (tmp_path / "rules.py").write_text(HOST.replace("from limits import LONGEST", "LONGEST = 1"))
    assert await project.verdict(LONG) == "raised"
    assert [case["status"] for case in (await project.ask("runCases"))["cases"]] == ["failed", "failed"]
    project.set_hosts()
    await becomes(project.tally, "2 cannot run")
    await becomes(project.alive, [])


async def test_a_shared_anchor_has_the_hosted_cases_of_its_importers(open_project):
    importers = {f"{name}.axon": "import a.{Short}\n" for name in "bc"}
    project = await open_project(importers | {"b.cases.toml": cases("fine"), "c.cases.toml": cases(LONG)})
    await project.ask("guards")
    await project.ask("showCases", selection={"anchors": ["Short"]})
    assert project.editor.client.messages[-1].message.startswith("Short: 1 passes, 1 fails.")


async def test_a_host_that_fails_says_how_and_the_next_text_is_judged(open_project):
    project = await open_project()
    ended = "The process of the host file `rules.py` ended ({}). The server's log has what it printed."
    assert await project.verdict("exit") == ended.format("exit status 3")
    assert await project.verdict("crash") == ended.format("signal 9")
    assert (await project.verdict("raise")).startswith("`short` failed with KeyError at rules.py:")
    assert await project.verdict("fine") == "accepted"


async def test_the_case_that_a_host_dies_on_is_the_one_that_is_marked(open_project):
    project = await open_project({"a.cases.toml": cases("fine", "crash", "later")})
    await becomes(project.tally, "1 passes, 2 cannot run")
    [warning] = await project.editor.diagnostics(project.uri)
    assert warning.message.startswith("The saved case `crash` cannot run. The process of the host file")


async def test_a_host_that_does_not_load_is_tried_again_once_it_is_mended(open_project, tmp_path):
    project = await open_project({"limits.py": "LONGEST = (\n", "a.cases.toml": cases("fine")})
    assert (await project.verdict("fine")).startswith("rules.py:3: the host file failed with SyntaxError")
    await project.editor.wait_for_marks(project.uri, [("failing-case", "Short")])
    (tmp_path / "limits.py").write_text("LONGEST = 10\n")
    await project.editor.wait_for_marks(project.uri, [])
    (tmp_path / "rules.py").write_text(HOST.replace('{"short"', '{"shrot"'))
    assert "Did you mean `short`?" in await project.verdict("fine")
    (tmp_path / "rules.py").unlink()
    assert (await project.verdict("fine")).endswith("is not there. Choose another, or turn it off.")


async def test_a_cancelled_job_keeps_its_process_unless_it_hangs(open_project):
    project = await open_project()
    for text, sign, starts in (("slow", "slowed", 1), ("hang", "hung", 2)):
        request = project.send(text, "preview", case={"anchors": ["Short"], "output": text})
        await until(partial(project.noted, sign))
        project.cancel(text)
        with pytest.raises(JsonRpcException, match="cancelled"):
            await request
        assert await project.verdict("fine") == "accepted"
        assert len(project.noted("loaded")) == starts
    assert project.alive("hung") == []


async def test_a_saved_case_that_hangs_holds_up_nothing_and_ends_with_the_server(open_project, tmp_path):
    project = await open_project({"a.cases.toml": cases("hang")})
    await until(partial(project.noted, "hung"))
    async with asyncio.timeout(15):
        write_files(tmp_path, {"slip.axon": "anchor A { require: nope }"})
        await until(lambda: "slip.axon" in project.editor.problems(tmp_path))
        assert await project.editor.lens_titles(project.uri) == ["Dry run", "Replay a log"]
        assert await project.verdict("fine") == "accepted"
    await project.editor.stop()
    await becomes(project.alive, [])


async def test_a_host_ends_when_its_server_is_killed(open_project):
    project = await open_project()
    assert await project.verdict("fine") == "accepted"
    project.editor.kill()
    await becomes(project.alive, [])


async def test_a_job_that_nobody_cancels_has_a_time_limit(open_project, tmp_path, monkeypatch):
    await open_project(hosted=False)
    monkeypatch.setattr(process, "JOB_SECONDS", 1)
    host = process.HostProcess(process.HostChoice(tmp_path, tmp_path / "rules.py", None), print)
    trial = Trial(load_program(tmp_path / "a.axon"), None, None, NO_HOSTING)
    with pytest.raises(process.HostFailed, match="gave no verdict in 1 seconds"):
        await host.run(partial(trial.as_json, {"anchors": ["Short"], "output": "hang"}))


async def test_the_teams_python_brings_its_packages_and_borrows_ours(open_project, tmp_path):
    venv.create(tmp_path / ".venv", symlinks=True)
    [packages] = tmp_path.glob(".venv/lib/*/site-packages")
    write_files(packages, {"theirs.py": "", "noisy.pth": "import sys; print('hello')\n"})
    project = await open_project({"rules.py": f"import theirs\n{HOST}"})
    assert "'theirs'. It ran in the server's own Python. Choose the host file again" in await project.verdict("fine")
    project.use_host(python=(await project.ask("hostChoices"))["pythons"][0])
    assert await project.verdict(LONG) == "raised"
    for python, fault in ((tmp_path / "none", "cannot be started: No such file"), ("/bin/true", "did not start as")):
        project.use_host(python=str(python))
        assert (await project.verdict("fine")).startswith(f"The host file's Python, {python}, {fault}")
