import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from axon_lsp.cli.main import main
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.rewrite import rewrite
from axon_lsp.workspace.workspace import Workspace
from tests.marked import write_files

MESSY = "anchor A{require:deterministic\n}"
TIDY = "anchor A {\n    require: deterministic\n}\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def format_files(files, *options):
        write_files(tmp_path, {name: text.encode() if isinstance(text, str) else text for name, text in files.items()})
        return main(["format", *options]), *capsys.readouterr()

    return format_files


def test_it_rewrites_only_the_files_that_need_it(run):
    run({"b.axon": TIDY})
    written = Path("b.axon").stat().st_mtime_ns
    assert run({"a.axon": MESSY}, ".") == (0, "Formatted a.axon\n1 file changed, 1 unchanged.\n", "")
    assert (Path("a.axon").read_text(), Path("b.axon").stat().st_mtime_ns) == (TIDY, written)


def test_check_writes_nothing(run):
    assert run({"a.axon": MESSY}, "--check") == (1, "Would format a.axon\n1 file would change, 0 unchanged.\n", "")
    assert Path("a.axon").read_text() == MESSY
    assert run({"a.axon": TIDY}, "--check") == (0, "0 files would change, 1 unchanged.\n", "")


def test_the_byte_order_mark_line_ends_mode_and_link_are_kept(run, tmp_path):
    real = tmp_path / "real.axon"
    real.write_bytes(f"\ufeff{MESSY}\n".replace("\n", "\r\n").encode())
    real.chmod(0o640)
    Path("link.axon").symlink_to(real)
    assert run({}, "link.axon")[0] == 0
    assert real.read_bytes().decode() == "\ufeff" + TIDY.replace("\n", "\r\n")
    assert (stat.S_IMODE(real.stat().st_mode), Path("link.axon").is_symlink()) == (0o640, True)


def test_it_says_where_it_left_text_that_does_not_parse(run):
    status, _, err = run({"a.axon": MESSY + "\nflow  F( {\n"})
    assert (status, err) == (0, "a.axon:4: left as it is, because it does not parse. `axon-lsp check` says more.\n")
    assert Path("a.axon").read_text() == TIDY + "flow  F( {\n"


def test_it_says_when_a_comment_has_swallowed_the_lines_below(run):
    _, _, err = run({"a.axon": f"// note\n{MESSY}\n".replace("\n", "\r")})
    assert err.startswith("a.axon:1: left as it is, because CR alone does not end a `//` comment.")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [("b.axon", b"// caf\xe9", "It is not UTF-8"), ("b.md", b"let  x = 1", "does not end in `.axon`")],
)
def test_a_file_that_it_cannot_take_is_left_and_the_rest_are_done(run, name, content, reason):
    status, _, err = run({"a.axon": MESSY, name: content}, name, "a.axon")
    assert (status, Path(name).read_bytes(), Path("a.axon").read_text()) == (2, content, TIDY)
    assert reason in err


def test_nothing_to_format_is_no_success(run):
    assert run({}, "--check")[0] == 2
    assert run({}, "gone.axon")[0] == 2


def test_force_exclude_applies_to_named_files(run):
    files = {"axon-lsp.toml": 'exclude = ["old/"]', "old/a.axon": MESSY}
    assert run(files, "--check", "old/a.axon")[0] == 1
    assert run(files, "--check", "--force-exclude", "old/a.axon")[0] == 0


def test_a_write_that_fails_leaves_the_file_whole_and_nothing_beside_it(run, monkeypatch, tmp_path):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    status, _, err = run({"a.axon": MESSY})
    assert (status, [path.read_text() for path in tmp_path.iterdir()]) == (2, [MESSY])
    assert "a.axon: No space left on device." in err


def test_a_read_only_file_is_not_replaced(run, tmp_path):
    (path := tmp_path / "a.axon").write_text(MESSY)
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("this user may write any file")
    assert (run({})[0], path.read_text()) == (2, MESSY)


def test_a_file_that_was_saved_meanwhile_is_not_overwritten(tmp_path):
    (path := tmp_path / "a.axon").write_text(MESSY)
    file = Workspace().file(path)
    path.write_text("// newer")
    with pytest.raises(OSError, match="changed after it was read"):
        rewrite(file, [Edit(0, 0, " ")])
    assert path.read_text() == "// newer"


def test_hard_links_stay_one_file(run):
    for before, after in ((MESSY, TIDY), ("\n" * 50 + TIDY, TIDY)):
        Path("b.axon").unlink(missing_ok=True)
        Path("a.axon").write_text(before)
        os.link("a.axon", "b.axon")
        assert run({})[0] == 0
        assert (Path("b.axon").read_text(), Path("a.axon").samefile("b.axon")) == (after, True)


def test_a_linked_file_is_put_back_when_the_write_fails(run, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    Path("a.axon").write_text(MESSY)
    os.link("a.axon", "b.txt")
    monkeypatch.setattr(os, "fsync", full)
    assert (run({})[0], Path("b.txt").read_text()) == (2, MESSY)


def command(folder, *words, given=b"", prelude=""):
    script = f"import os, sys\n{prelude}\nfrom axon_lsp.cli.main import main\nsys.exit(main())"
    arguments = [sys.executable, "-c", script, "format", *words]
    done = subprocess.run(arguments, cwd=folder, input=given, capture_output=True, check=False)
    return done.returncode, done.stdout, done.stderr.decode()


@pytest.mark.skipif(sys.platform != "linux", reason="needs files with no name")
@pytest.mark.parametrize(("ending", "left"), [(signal.SIGTERM, TIDY), (signal.SIGKILL, MESSY)], ids=["TERM", "KILL"])
def test_being_ended_during_a_write_leaves_one_whole_file(tmp_path, ending, left):
    (tmp_path / "a.axon").write_text(MESSY)
    status, _, _ = command(tmp_path, prelude=f"os.fsync = lambda _: os.kill(os.getpid(), {ending.value})")
    assert (status, [path.read_text() for path in tmp_path.iterdir()]) == (-ending, [left])


@pytest.mark.parametrize("text", [MESSY, f"\ufeff// é\u2028\n{MESSY}\n".replace("\n", "\r\n")])
def test_a_diff_is_a_patch_and_nothing_is_written(tmp_path, text):
    write_files(tmp_path, {"sub/a.axon": text.encode(), "b.axon": TIDY})
    status, patch, err = command(tmp_path, "--diff")
    assert (status, err) == (1, "1 file would change, 1 unchanged.\n")
    assert (tmp_path / "sub/a.axon").read_bytes() == text.encode()
    subprocess.run(["git", "apply", "-p0", "--whitespace=nowarn"], cwd=tmp_path, input=patch, check=True)
    assert (tmp_path / "sub/a.axon").read_bytes() == command(tmp_path, "-", given=text.encode())[1]
    assert command(tmp_path, "--diff")[:2] == (0, b"")


def test_standard_input_goes_to_standard_output(tmp_path):
    marked = f"\ufeff// é\n{MESSY}".replace("\n", "\r\n").encode()
    assert command(tmp_path, "-", given=marked) == (0, f"\ufeff// é\n{TIDY}".replace("\n", "\r\n").encode(), "")
    assert command(tmp_path, "--check", "-", given=marked)[:2] == (1, b"")
    assert command(tmp_path, "--check", "-", given=TIDY.encode())[:2] == (0, b"")
    assert command(tmp_path, "--diff", "--stdin-filename", "x.axon", given=marked)[1].startswith(b"--- x.axon\n")


def test_standard_input_that_cannot_be_formatted_is_not_lost(tmp_path):
    status, out, err = command(tmp_path, "-", given=b"flow  F( {\n")
    assert (status, out) == (0, b"flow  F( {\n")
    assert err.startswith("standard input:1: left as it is")
    assert command(tmp_path, "-", given=b"// caf\xe9")[:2] == (2, b"")
    assert command(tmp_path, "-", "a.axon")[0] == 2
    (tmp_path / "axon-lsp.toml").write_text('exclude = ["old/"]')
    excluded = ("--force-exclude", "--stdin-filename", "old/a.axon")
    assert command(tmp_path, *excluded, given=MESSY.encode()) == (0, MESSY.encode(), "")
