import re
import shlex
from pathlib import Path

import pytest

from axon_lsp.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_tutorial_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    statuses = []
    for language, text in blocks:
        if language == "console":
            command, _, shown = text.partition("\n")
            statuses.append(main(shlex.split(command)[2:]))
            assert capsys.readouterr().out.startswith(shown)
            Path("desk.axon").write_text(Path("desk.axon").read_text().replace("pii_exposd", "pii_exposed"))
        else:
            Path("desk.cases.toml" if language == "toml" else f"desk.{language}").write_text(text)
    assert statuses == [1, 1, 0, 0]


def headings(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not heading or heading in headings(target)
