import os

import pytest

from axon_lsp.runtime.inputs.evidence import EvidenceFiles
from axon_lsp.runtime.values.judgement import Chunk
from axon_lsp.runtime.values.refusal import Refusal


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def test_a_folder_gives_a_chunk_for_each_visible_text_file(tmp_path):
    write(
        tmp_path,
        {"b.TXT": b"\xef\xbb\xbfone\r\ntwo", "sub/a.md": b"a", ".git/x.txt": b"x", "._b.txt": b"\0", "c.png": b"\xff"},
    )
    assert EvidenceFiles(tmp_path)(".", "evidence") == (
        Chunk("b.TXT", "b", "one\ntwo"),
        Chunk("sub/a.md", "sub/a", "a"),
    )
    assert EvidenceFiles(tmp_path)("sub/a.md", "evidence") == (Chunk("a.md", "a", "a"),)


def test_jsonl_is_read_as_people_save_it(tmp_path):
    write(
        tmp_path,
        {"e.jsonl": '\ufeff{"id": "a", "text": "x\u2028y"}\r\n\r\n{"id": "b", "source": "s", "text": "z"}'.encode()},
    )
    assert EvidenceFiles(tmp_path)("e.jsonl", "evidence") == (Chunk("a", "a", "x\u2028y"), Chunk("b", "s", "z"))


def test_an_empty_folder_is_empty_evidence(tmp_path):
    assert EvidenceFiles(tmp_path)(".", "evidence") == ()


@pytest.mark.parametrize(
    ("files", "path", "message"),
    [
        ({}, "gone", "cannot read .*gone"),
        ({}, "", "must be a list of chunks or a path"),
        ({"e.jsonl": b'{"id": "a", "text": "x"}\n\n{"id": "b"}\n'}, "e.jsonl", "line 3: `chunk.text` is missing"),
        ({"a.txt": "café".encode("cp1252")}, ".", "a.txt is not UTF-8"),
        ({"a.txt": "dose".encode("utf-16-le")}, ".", "a.txt holds NUL"),
        ({"a.pdf": b"%PDF"}, ".", "no file that ends in .txt"),
        ({"a.txt": b"x" * (2**20 + 1)}, ".", "limit of 1 MB"),
    ],
)
def test_unreadable_evidence_is_refused_by_cause(tmp_path, files, path, message):
    write(tmp_path, files)
    with pytest.raises(Refusal, match=message):
        EvidenceFiles(tmp_path)(path, "evidence")


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and named pipes")
def test_confined_evidence_cannot_leave_the_folder(tmp_path):
    write(tmp_path, {"outside/secret.txt": b"s", "project/good/a.txt": b"a", "project/docs/a.txt": b"a"})
    project = tmp_path / "project"
    (project / "docs/b.txt").symlink_to(tmp_path / "outside/secret.txt")
    (project / "link").symlink_to(tmp_path / "outside")
    os.mkfifo(project / "pipe.jsonl")
    load = EvidenceFiles(project, confine=project)
    assert len(load("good", "evidence")) == 1
    for path in ("../outside", str(tmp_path / "outside"), "link", "docs", "../missing"):
        with pytest.raises(Refusal, match="outside the open folder"):
            load(path, "evidence")
    with pytest.raises(Refusal, match="not a regular file"):
        load("pipe.jsonl", "evidence")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b'[\n  {"id": "a", "text": "x"}\n]', "opens a JSON list"), (b'{"id": "a", "text": "x"}\r' * 2, "CR alone")],
)
def test_a_file_that_is_not_json_lines_is_told_why(tmp_path, content, cause):
    (tmp_path / "e.jsonl").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        EvidenceFiles(tmp_path)("e.jsonl", "evidence")
