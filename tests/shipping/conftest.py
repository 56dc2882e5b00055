import pytest

from tests.support.forge import StandInForge
from tests.support.repositories import Project, isolate_git


@pytest.fixture
def project(workspace, monkeypatch):
    isolate_git(monkeypatch)
    project = Project.create(workspace, {"colour": "grey\n", "notes": "1\n", ".gitignore": "built*\nplan*.md\n"})
    project.git("config", "user.name", "Owner")
    project.git("config", "user.email", "owner@example.invalid")
    return project


@pytest.fixture
def open_forge(project, monkeypatch):
    def open_one(program="gh"):
        forge = StandInForge.create(project, program)
        monkeypatch.setenv("PATH", forge.search_path())
        return forge

    return open_one


@pytest.fixture
def sandboxed(monkeypatch):
    from desktop_app.workspace import sandbox

    if trouble := sandbox.probe():
        pytest.skip(trouble)
    monkeypatch.setenv("RETINUE_SANDBOX", "true")
