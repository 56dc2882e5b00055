"""Runs the git program so that it asks nothing, runs no code from a repository, and as a rule reaches no network."""

import os
import subprocess
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.git.plumbing.deadlines import DEADLINES
from desktop_app.workspace.process.environment import search_path_outside, with_git_settings

LONGEST_WAIT = 1800
_SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.fsmonitor": "false",
    "gc.auto": "0",
    "maintenance.auto": "false",
    "submodule.recurse": "false",
    "core.quotePath": "false",
    "core.safecrlf": "false",
    "core.longpaths": "true",
    "i18n.commitEncoding": "UTF-8",
    # Our indexes are single files that can be copied, and that believe nothing but the disk.
    "core.splitIndex": "false",
    "index.sparse": "false",
    "core.untrackedCache": "false",
    "core.ignoreStat": "false",
    # A commit that the caller has recorded must outlive a power cut.
    "core.fsync": "committed,reference",
    "core.fsyncMethod": "batch",
    # A server that cannot exist: LFS uses its local store, and leaves a pointer for what is not there.
    "lfs.url": "file:///dev/null/offline",
    "lfs.skipdownloaderrors": "true",
    "lfs.transfer.maxretries": "1",
    "lfs.fetchinclude": "",
    "lfs.fetchexclude": "",
}
# GIT_DIR and its kin would point git at another repository. These only say who the user is and how git is installed.
_HONOURED = {
    *("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM", "GIT_EXEC_PATH"),
    *("GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"),
}
_UNATTENDED = {
    "LANGUAGE": "en",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_ALLOW_PROTOCOL": "none",
    "GIT_NO_LAZY_FETCH": "1",
}
_ONLINE = {
    "GIT_ALLOW_PROTOCOL": "file:git:http:https:ssh",
    "GIT_NO_LAZY_FETCH": "0",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
}
# These quote a filter's whole command line. The line that follows names the file and the filter.
_FILTER_COMMANDS = ("external filter '", "initialization for subprocess '")
_held_locks: ContextVar[tuple[int, ...]] = ContextVar("held_locks", default=())


class GitError(RetinueError):
    """A failure of a git operation. `complaint` is what git itself said, if it said anything."""

    def __init__(self, sentence: str, complaint: str = "") -> None:
        super().__init__(sentence)
        self.complaint = complaint


class GitMissingError(GitError):
    pass


def git_environment(
    settings: Mapping[str, str | None] | None = None, workspaces: Collection[Path] = ()
) -> dict[str, str]:
    """Build git's environment. A setting of None leaves the repository's own in force."""
    environment = {name: value for name, value in os.environ.items() if name in _HONOURED or name[:4] != "GIT_"}
    environment["PATH"] = search_path_outside(os.environ.get("PATH", os.defpath), workspaces) or os.devnull
    overrides = {name: value for name, value in {**_SETTINGS, **(settings or {})}.items() if value is not None}
    return with_git_settings(environment | _UNATTENDED, overrides)


def complaint_in(errors: bytes) -> str:
    lines = errors.decode(errors="replace").splitlines()
    causes = [line.partition(": ")[2] for line in lines if line.startswith(("fatal: ", "error: "))]
    causes = [cause for cause in causes if not cause.startswith(_FILTER_COMMANDS)] or causes
    return "; ".join(cause.rstrip(".") for cause in (causes or lines)[-3:])[-500:] or "it was ended"


def split_names(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\0")[:-1]


def join_names(names: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{name}\0" for name in names))


@contextmanager
def exclusively(lock_file: Path) -> Iterator[None]:
    """Hold a file lock against other threads and processes.

    Git inherits the lock, so a git that outlives us is waited for too.
    """
    lock_file.parent.mkdir(parents=True, exist_ok=True)
    descriptors: list[int] = []
    with FileLock(lock_file, poll_interval=0.01, on_acquired=descriptors.append if os.name == "posix" else None):
        token = _held_locks.set((*_held_locks.get(), *descriptors))
        try:
            yield
        finally:
            _held_locks.reset(token)


@contextmanager
def explaining(action: str) -> Iterator[None]:
    """Turn an OSError into a GitError that names the action."""
    try:
        yield
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise GitError(f"Could not {action}: {error.strerror or error}{place}.") from None


@dataclass(frozen=True)
class Program:
    """Git, bound to a working tree. Only with no `git_dir` does it look for a repository by itself."""

    folder: Path
    git_dir: Path | None = None
    settings: Mapping[str, str | None] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)
    may_fetch: bool = False
    """Lets a partial clone get what it lacks. That runs the user's ssh or helpers in `folder`, so it must be theirs."""

    @property
    def is_partial(self) -> bool:
        if self.git_dir is None:
            return False
        common = self.git_dir.parent.parent if (self.git_dir / "commondir").exists() else self.git_dir
        return any(common.glob("objects/pack/*.promisor"))

    def online(self) -> "Program":
        """Return a git that may reach the network. It uses this machine's own credentials, and never asks."""
        own_ssh = {name: os.environ[name] for name in ("GIT_SSH", "GIT_SSH_COMMAND") if name in os.environ}
        patience = {"http.lowSpeedLimit": "1", "http.lowSpeedTime": "60"}
        return self.with_variables(**_ONLINE, **own_ssh).with_settings(patience)

    def with_settings(self, settings: Mapping[str, str | None]) -> "Program":
        return replace(self, settings={**self.settings, **settings})

    def with_variables(self, **variables: str) -> "Program":
        return replace(self, variables={**self.variables, **variables})

    def with_index(self, index: Path) -> "Program":
        return self.with_variables(GIT_INDEX_FILE=str(index))

    def run(self, *arguments: str, feed: bytes = b"", accept: Collection[int] = (0,)) -> bytes:
        return self.attempt(*arguments, feed=feed, accept=accept).stdout

    def line(self, *arguments: str, feed: bytes = b"", accept: Collection[int] = (0,)) -> str:
        return os.fsdecode(self.run(*arguments, feed=feed, accept=accept)).removesuffix("\n")

    def attempt(
        self, *arguments: str, feed: bytes = b"", accept: Collection[int] = (0,), most: int = -1
    ) -> subprocess.CompletedProcess[bytes]:
        """Run git, and raise GitError unless its status is in `accept`. It is ended after writing `most` bytes."""
        with explaining("run git"), ExitStack() as files:
            # Not pipes: git must get all of its input even if we are killed, and a daemon may inherit its stderr.
            errors = files.enter_context(tempfile.TemporaryFile())
            source = subprocess.DEVNULL
            if feed:
                file = files.enter_context(tempfile.TemporaryFile())
                file.write(feed)
                file.seek(0)
                source = file.fileno()
            with self._start(arguments, source, errors.fileno()) as process:
                assert process.stdout
                try:
                    with DEADLINES.watching(process, LONGEST_WAIT):
                        output = process.stdout.read(most)
                        status = 0 if len(output) == most else process.wait()
                finally:
                    process.kill()
            errors.seek(0)
            outcome = subprocess.CompletedProcess(arguments, status, output, errors.read())
        if status not in accept:
            complaint = complaint_in(outcome.stderr)
            raise GitError(f"git {arguments[0]} failed in {self.folder}: {complaint}.", complaint)
        return outcome

    def _start(self, arguments: tuple[str, ...], source: int, errors: int) -> subprocess.Popen[bytes]:
        if not self.folder.is_dir():
            raise GitError(f"The folder {self.folder} is gone.")
        place = [f"--git-dir={self.git_dir}", f"--work-tree={self.folder}"] if self.git_dir else []
        workspaces = [] if self.git_dir else [self.folder]  # it may be a plain folder, where agents work in place
        git = self.online() if self.may_fetch and self.is_partial else self
        try:
            return subprocess.Popen(
                ["git", "-C", self.folder, *place, *arguments],
                env={**git_environment(git.settings, workspaces), **git.variables},
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=errors,
                pass_fds=_held_locks.get(),
                start_new_session=True,  # Ctrl-C is for the engine, which then still has work to commit
            )
        except (FileNotFoundError, NotADirectoryError):
            raise GitMissingError("This workspace is a git repository, but git is not installed. Install it.") from None
        except ValueError:
            raise GitError("A name for git cannot hold a NUL character.") from None
