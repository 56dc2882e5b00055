import pytest

from tests.support.repositories import Project, isolate_git


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    return Project.create(workspace, {"colour": "grey\n", ".gitignore": "built*\nplan*.md\n"})
