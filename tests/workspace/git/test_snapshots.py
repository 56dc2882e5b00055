import shutil
from pathlib import Path

from tests.support.repositories import Project, read_files


def git_state(project):
    return {name: data for name, data in read_files(project.path / ".git").items() if not name.startswith("objects/")}


def test_a_clean_checkout_is_its_head(project, repository, base):
    (project.path / "a.txt").touch()
    project.write({".env": "secret"})
    assert repository.snapshot("Start").tracked == base


def test_the_current_files_are_recorded_and_nothing_is_touched(project, repository, base):
    project.write({"a.txt": "staged\n", "staged": "s", "promised": "p", "build/forced": "f"})
    project.git("add", "--force", "a.txt", "staged", "build/forced")
    project.git("add", "--intent-to-add", "promised")
    project.write({"a.txt": "unstaged\n", "lines.txt": None, "new/file": "n", ".env": "secret", "link": Path("a.txt")})
    project.git("switch", "--detach")
    before = git_state(project), project.files()
    commit, untracked = repository.snapshot("Start")
    assert (git_state(project), project.files()) == before
    assert project.names_in(commit) == project.files().keys() - {".env", "new/file", "link"}
    assert project.names_in(untracked) == {"new/file", "link"}
    assert project.content(commit, "a.txt") == "unstaged\n" and project.content(commit, "promised") == "p"
    assert project.parents(commit) == [base]


def test_an_edit_of_the_same_size_in_the_same_second_is_seen(project, repository):
    project.commit({"a.txt": "new\n"})
    project.write({"a.txt": "now\n"})
    assert project.content(repository.snapshot("Start").tracked, "a.txt") == "now\n"


def test_files_and_folders_that_changed_places(project, repository):
    shutil.rmtree(project.path / "src")
    project.write({"a.txt": None})
    project.write({"a.txt/b.txt": "inner", "src": Path("a.txt")})
    start = repository.snapshot("Start", included=["a.txt", "src"])
    assert project.names_in(start.tracked) == {".gitignore", "lines.txt", "a.txt/b.txt", "src"}


def test_parents_can_be_chosen(project, repository, base):
    later = project.commit({"a.txt": "later\n"})
    assert project.parents(repository.snapshot("Newer files", [base, later]).tracked) == [base, later]
    assert project.parents(repository.snapshot("Alone", []).tracked) == []


def test_an_empty_repository(tmp_path):
    project = Project.create(tmp_path / "empty")
    assert project.names_in(project.open().snapshot("Start").tracked) == set()
    assert project.open().tip("HEAD") is None and project.open().current_branch() == "main"


def test_what_the_user_hides_from_git_stays_out(project, repository, base):
    project.git("update-index", "--assume-unchanged", "a.txt")
    project.git("update-index", "--skip-worktree", "lines.txt")
    project.write({"a.txt": "password", "lines.txt": "password"})
    assert repository.snapshot("Start").tracked == base


def test_nested_repositories_and_our_own_data_stay_out(project, repository, base, monkeypatch):
    Project.create(project.path / "clone", {"x": "x"})
    Project.create(project.path / "unborn")
    monkeypatch.setenv("RETINUE_HOME", str(project.path / "data"))
    project.write({"data/retinue.db": "private"})
    assert repository.snapshot("Start").tracked == base


def test_the_users_identity_is_used_if_there_is_one(project, repository):
    def author():
        return project.git("show", "--no-patch", "--format=%an <%ae>", repository.snapshot("Start", []).tracked)

    project.git("config", "--remove-section", "user")
    assert author() == "Retinue <retinue@localhost>"
    project.git("config", "user.name", "A User")
    assert author() == "Retinue <retinue@localhost>"
    project.git("config", "user.email", "user@example.invalid")
    assert author() == "A User <user@example.invalid>"
