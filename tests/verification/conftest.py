import pytest

from tests.support.repositories import Project, isolate_git


@pytest.fixture(autouse=True)
def by_default(verified, either_database):
    pass


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    files = {"colour": "grey\n", "test_shed.py": "def test_wall():\n    assert wall() == 4\n"}
    return Project.create(workspace, files | {".gitignore": "plan*.md\n"})
