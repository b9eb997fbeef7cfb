"""Which files a walk finds, and how they are read."""

import os
import random
import shutil
import subprocess

import pytest

from axon_lsp.syntax.limits import MAX_DOCUMENT_SIZE
from axon_lsp.workspace.discovery import find_files


def walked(project, *tops):
    found = find_files([project.root / top for top in tops or ["."]], ".axon")
    return [path.relative_to(project.root).as_posix() for path in found]


def test_hidden_ignored_and_excluded_files_are_passed_over(project):
    kept = ["a.axon", "keep.gen.axon", "src/b.axon", "src/vendor/c.axon"]
    passed_over = [".x.axon", ".git/x.axon", "node_modules/x.axon", "build/x.axon", "x.gen.axon", "src/draft.axon"]
    project.write(dict.fromkeys([*kept, *passed_over, "vendor/x.axon", "notes.txt"], ""))
    project.write(
        {
            ".gitignore": "build/\r\n*.gen.axon\r\n!keep.gen.axon\r\n",
            "src/.gitignore": "draft.axon",
            "axon-lsp.toml": 'exclude = ["/vendor"]',
        }
    )
    assert walked(project) == kept


def test_a_walk_from_below_heeds_the_repositorys_ignores(project):
    project.write({".git/HEAD": "", ".gitignore": "*.gen.axon", "src/a.axon": "", "src/b.gen.axon": ""})
    assert walked(project, "src") == ["src/a.axon"]


@pytest.mark.parametrize(
    ("lines", "kept"),
    [
        ("*\n!*/\n!*.axon", ["a.axon", "p/keep.axon", "p/x.axon", "p/q/keep.axon"]),
        ("p/**\n!p/keep.axon", ["a.axon", "p/keep.axon"]),
        ("p/\n!p/keep.axon", ["a.axon"]),
        ("*.axon\n!p/", []),
    ],
)
def test_a_pattern_decides_on_an_entry_and_not_on_what_lies_below(project, lines, kept):
    project.write({".gitignore": lines, **dict.fromkeys(("a.axon", "p/keep.axon", "p/x.axon", "p/q/keep.axon"), "")})
    assert walked(project) == kept


def test_a_repository_within_another_has_its_own_ignores(project):
    project.write({".gitignore": "x.axon", "x.axon": "", "inner/.git/HEAD": "", "inner/x.axon": ""})
    assert walked(project) == ["inner/x.axon"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_any_ignore_files_are_read_as_git_reads_them(project):
    folders = ["", "p/", "q/", "p/q/", "p/q/p/", "a b/", "#c/"]
    project.write({f"{folder}{name}.axon": "" for folder in folders for name in ("a", "keep", "!b")})
    subprocess.run(["git", "init", "-q"], cwd=project.root, check=True)
    globs = ["*", "**", "p", "q", "?", "[p-q]", "[!p]*", "*.axon", "keep.axon", "a*", "a b", r"\#c", r"\!b.axon"]
    chance = random.Random(0)

    def line():
        path = "/".join(chance.choices(globs, k=chance.choice([1, 1, 2, 3])))
        return chance.choice(["", "", "!", "/", "!/", "#"]) + path + chance.choice(["", "", "/", " "])

    for _ in range(150):
        ignores = {
            f"{folder}.gitignore": "\n".join(line() for _ in range(chance.randint(0, 5))) for folder in ("", "p/")
        }
        project.write(ignores)
        command = ["git", "ls-files", "-z", "--others", "--exclude-per-directory=.gitignore", "*.axon"]
        listed = subprocess.run(command, cwd=project.root, capture_output=True, text=True, check=True).stdout
        assert sorted(walked(project)) == sorted(listed.split("\0")[:-1]), ignores


def test_a_bad_line_in_a_gitignore_costs_only_that_line(project):
    assert walked(project.write({".gitignore": "!\nbuild/\\\nold/", "old/x.axon": "", "a.axon": ""})) == ["a.axon"]


@pytest.mark.parametrize("folder", ["build", "vendor", "vendor/deep", ".hidden"])
def test_what_is_named_is_taken(project, folder):
    project.write({".git/HEAD": "", ".gitignore": "build/", "axon-lsp.toml": 'exclude = ["vendor/"]'})
    project.write({f"{folder}/x.axon": ""})
    assert walked(project, folder) == walked(project, f"{folder}/x.axon") == [f"{folder}/x.axon"]


def test_each_file_is_found_once_and_a_loop_of_links_ends(project):
    project.write({"a.axon": ""})
    (project.root / "loop").symlink_to(project.root)
    (project.root / "b.axon").symlink_to("a.axon")
    assert walked(project, ".", "a.axon") == ["a.axon"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"\n// caf\xe9", "not UTF-8 (see line 2)"),
        ("type T { }".encode("utf-16"), "not UTF-8"),
        ("type T { }".encode("utf-16-le"), "not UTF-8"),
        (b" " * (MAX_DOCUMENT_SIZE + 1), "limit of 10 MB"),
    ],
    ids=["latin-1", "utf-16", "utf-16 without a mark", "too large"],
)
def test_a_file_that_cannot_be_read_says_why(project, content, said):
    [message] = project.write({"main.axon": content}).messages()
    assert said in message
    assert project.write({"main.axon": ""}).found() == []


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_not_waited_on(project):
    os.mkfifo(project.root / "main.axon")
    assert project.messages() == ["This file cannot be checked. It is not a regular file."]


def test_a_byte_order_mark_is_a_warning_and_shifts_nothing(project):
    project.write({"main.axon": "\ufeffanchor A {\r\n\trequire: nope }".encode()})
    assert project.found() == [("warning", "byte-order-mark", ""), ("error", "unknown-catalog-value", "nope")]
