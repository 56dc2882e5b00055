"""Real git repositories for tests, out of reach of the settings of whoever runs them."""

import os
import subprocess
from pathlib import Path

from desktop_app.workspace.git import Repository

_ISOLATED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
_IDENTITY = ("-c", "user.name=Tester", "-c", "user.email=tester@example.invalid")
_OWNER = "[user]\nname = Tester\nemail = tester@example.invalid\n"


def isolate_git(monkeypatch):
    """Hide the machine's git settings, identity and global ignore file from the code under test."""
    for name in list(os.environ):
        if name.startswith("GIT_") or name == "EMAIL":
            monkeypatch.delenv(name)
    for name, value in (_ISOLATED | {"XDG_CONFIG_HOME": os.devnull}).items():
        monkeypatch.setenv(name, value)


def write_files(folder, files):
    """Text or bytes make a file, a Path makes a link to it, and None deletes."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None or isinstance(content, Path) or path.is_symlink():
            path.unlink(missing_ok=True)
        if isinstance(content, Path):
            path.symlink_to(content)
        elif content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)


def read_files(folder):
    """Every file and link but those under a `.git`, in the form that `write_files` takes."""
    paths = {path.relative_to(folder): path for path in Path(folder).rglob("*")}
    return {
        name.as_posix(): path.readlink() if path.is_symlink() else _text_if_possible(path.read_bytes())
        for name, path in paths.items()
        if ".git" not in name.parts and (path.is_symlink() or path.is_file())
    }


def _text_if_possible(content):
    try:
        return content if b"\0" in content else content.decode()
    except UnicodeDecodeError:
        return content


class Project:
    """A checkout, driven as a person would. `Project.create(folder, {"a.txt": "one"})` makes one."""

    def __init__(self, path):
        self.path = Path(path)

    @classmethod
    def create(cls, path, files=None, *init_options):
        """On the branch `main`, with one commit if there are files."""
        project = cls(path)
        project.path.mkdir(parents=True, exist_ok=True)
        project.git("init", "--quiet", "--initial-branch=main", "--template=", *init_options)
        with (project.path / ("config" if "--bare" in init_options else ".git/config")).open("a") as settings:
            settings.write(_OWNER)
        if files:
            project.commit(files)
        return project

    def git(self, *arguments, check=True):
        return os.fsdecode(self._run(arguments, check)).removesuffix("\n")

    def write(self, files):
        write_files(self.path, files)

    def commit(self, files=None, message="A change"):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def open(self):
        return Repository.open(self.path)

    def files(self):
        return read_files(self.path)

    def names_in(self, commit):
        return set(self.git("ls-tree", "-r", "-z", "--name-only", commit).split("\0")[:-1])

    def content(self, commit, name):
        return _text_if_possible(self._run(("cat-file", "blob", f"{commit}:{name}"), True))

    def parents(self, commit):
        return self.git("rev-parse", f"{commit}^@").split()

    def _run(self, arguments, check):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | _ISOLATED
        command = ["git", *_IDENTITY, "-c", "protocol.file.allow=always", *map(str, arguments)]
        done = subprocess.run(command, cwd=self.path, env=environment, capture_output=True, stdin=subprocess.DEVNULL)
        assert not (check and done.returncode), done.stderr.decode(errors="replace")
        return done.stdout
