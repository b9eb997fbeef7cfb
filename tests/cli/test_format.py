import os
import stat
from pathlib import Path

import pytest

from axon_lsp.cli.main import main
from axon_lsp.syntax.tree import Edit
from axon_lsp.workspace.rewrite import rewrite
from axon_lsp.workspace.workspace import Workspace
from tests.marked import write_files

MESSY = "anchor A{require:deterministic}"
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
    real.write_bytes(f"\ufeff{MESSY}\r\n".encode())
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
    _, _, err = run({"a.axon": f"// note\r{MESSY}\r"})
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
