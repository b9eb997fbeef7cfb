"""The plugin in headless Neovim. The steps are in tests/editors/neovim/, one file for each start of the editor."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.editors.programs import ROOT, require_program

STEPS = Path(__file__).parent / "neovim"
OTHER_VERSIONS = sorted(ROOT.glob(".tools/nvim-*/bin/nvim"))


def documented(lead):
    """The Lua block that follows these words in docs/neovim.md."""
    page = (ROOT / "docs" / "neovim.md").read_text("utf-8")
    return re.search(rf"{re.escape(lead)}.*?```lua\n(.*?)```", page, re.DOTALL)[1]


@pytest.fixture(params=[None, *OTHER_VERSIONS], ids=lambda path: path.parents[1].name if path else "nvim")
def neovim(request, tmp_path):
    """Runs a file of steps as a new user would: an empty home, with the clone and a copy of the examples in it."""
    program = request.param or require_program("nvim")
    project = shutil.copytree(ROOT / "examples", tmp_path / "my 100% project")
    shutil.copytree(ROOT / "neovim", tmp_path / "axon-lsp" / "neovim")
    (tmp_path / "bin").mkdir()

    def run(steps, init=None, *, has_server=True):
        (tmp_path / "init.lua").write_text(init or documented("With no plugin manager"))
        if has_server and not (tmp_path / "bin" / "axon-lsp").exists():
            (tmp_path / "bin" / "axon-lsp").symlink_to(Path(sys.executable).with_name("axon-lsp"))
        environment = {
            "HOME": str(tmp_path),
            "PATH": str(tmp_path / "bin"),
            "LANG": "C.UTF-8",
            "LUA_PATH": f"{STEPS}/?.lua;;",
            "AXON_SERVER": str(Path(sys.executable).with_name("axon-lsp")),
            "AXON_STEPS": str(STEPS / steps),
        }
        command = [program, "--headless", "-n", "-i", "NONE", "-u", tmp_path / "init.lua"]
        # Not `-l`, which has no screen to look at. `cquit` is reached only if the steps break off.
        command += ["-c", "lua dofile(vim.env.AXON_STEPS)", "-c", "cquit"]
        return subprocess.run(
            command, cwd=project, env=environment, input="", capture_output=True, text=True, timeout=180
        )

    return run


def assert_passed(done):
    if done.returncode or "every step passed" not in done.stdout:
        pytest.fail(f"{done.stdout}\n{done.stderr}", pytrace=False)


@pytest.mark.parametrize("steps", ["language", "editing", "dry_run", "details", "cases", "folder", "replay"])
def test_with_the_plugin(neovim, steps):
    assert_passed(neovim(f"{steps}.lua"))


def test_a_host_file_is_switched_on_by_the_user_and_stays_on_at_the_next_start(neovim):
    assert_passed(neovim("host.lua"))
    assert_passed(neovim("host_again.lua"))


def test_a_missing_server_gives_one_message(neovim):
    assert_passed(neovim("missing_server.lua", has_server=False))


def test_the_documented_lines_attach_a_plain_neovim(neovim):
    assert_passed(neovim("attaches.lua", documented("## Without the plugin")))


def test_the_lazy_spec_names_a_folder_that_loads_as_lazy_loads_it(neovim):
    init = f"""
        local folder = vim.fs.normalize(({documented("With lazy.nvim")}).dir)
        vim.go.loadplugins = false
        vim.opt.runtimepath:prepend(folder)
        vim.cmd.source(folder .. "/plugin/axon.lua")
        vim.cmd.source(folder .. "/ftdetect/axon.lua")
    """
    assert_passed(neovim("attaches.lua", init))


def test_an_error_in_a_scheduled_callback_fails_its_step(neovim, tmp_path):
    steps = tmp_path / "faulty.lua"
    steps.write_text(
        'require("user").step("late", function() vim.schedule(function() error("too late") end) end)\n'
        'require("user").finish()'
    )
    done = neovim(steps)
    assert done.returncode == 1
    assert "too late" in done.stdout
