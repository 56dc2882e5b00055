import pytest

from desktop_app.workspace.git import Worktree
from desktop_app.workspace.git.plumbing.program import Program
from tests.support.repositories import Project, isolate_git, write_files


@pytest.fixture(autouse=True)
def isolated_git(monkeypatch):
    isolate_git(monkeypatch)


@pytest.fixture
def project(tmp_path):
    lines = "".join(f"line {number}\n" for number in range(1, 11))
    files = {".gitignore": ".env\nbuild/\n", "a.txt": "one\n", "lines.txt": lines, "src/b.txt": "two\n"}
    return Project.create(tmp_path / "my pröject", files)


@pytest.fixture
def repository(project):
    return project.open()


@pytest.fixture
def base(repository):
    return repository.tip("HEAD")


@pytest.fixture
def worktree(repository, base, tmp_path):
    worktree = Worktree(repository, tmp_path / "work trees" / "1")
    worktree.check_out(base)
    return worktree


@pytest.fixture
def change(repository, tmp_path):
    """Makes the commit of an agent that writes these files on top of a parent."""
    worktree = Worktree(repository, tmp_path / "work trees" / "changes")

    def change(parent, files):
        worktree.check_out(parent)
        write_files(worktree.path, files)
        return worktree.commit(parent, "A step")

    return change


class Death(BaseException):
    pass


@pytest.fixture
def dies(monkeypatch):
    """Runs an operation but ends it before its nth call of the given methods. False if it got through."""

    def dies(operation, nth, methods=((Program, "attempt"),)):
        calls = iter(range(1, 10_000))

        def mortal(method):
            def call(*arguments, **options):
                if next(calls) >= nth:
                    raise Death
                return method(*arguments, **options)

            return call

        with monkeypatch.context() as patch:
            for owner, name in methods:
                patch.setattr(owner, name, mortal(getattr(owner, name)))
            try:
                operation()
            except Death:
                return True
        return False

    return dies
