import pytest

from axon_lsp.workspace.diagnostics import diagnostics
from axon_lsp.workspace.workspace import Workspace
from tests.marked import summary, write_files


class Project:
    """A folder of files, seen through one workspace, so that each question also shows that nothing is stale."""

    def __init__(self, root):
        self.root = root
        self.workspace = Workspace([root])

    def write(self, files):
        write_files(self.root, files)
        return self

    def file(self, name):
        return self.workspace.refresh(self.workspace.file(self.root / name))

    def found(self, name="main.axon"):
        """Less the hint that most of these short programs would get."""
        return [found for found in summary(self.file(name)) if found[1] != "unused-import"]

    def messages(self, name="main.axon"):
        return [d.finding.message for d in diagnostics(self.file(name)) if d.finding.code != "unused-import"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.delenv("AXON_MODULES_ROOT", raising=False)
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project")
