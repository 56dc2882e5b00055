"""Runs git for the list and search tools, in a way that runs no project code and can be stopped."""

import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.git.plumbing.program import GitError, git_environment

_NOT_IGNORED = 1


def _failure(complaint: str) -> GitError:
    return GitError(f"git failed: {complaint}. Fix that, or use a command instead.", complaint)


class Git:
    """Runs the git processes of one tool call. Only `stop` may be called from another thread."""

    def __init__(self) -> None:
        self.leftovers = ExitStack()
        self._lock = threading.Lock()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._stopped = False
        self._visited: set[Path] = set()  # an inner repository comes after the workspace that holds it

    def repository_options(self, folder: Path) -> list[str]:
        """Return the options under which git sees a folder's files, even outside a repository or where ignored."""
        if self._status(folder, "check-ignore", "--quiet", "--no-index", ".") == _NOT_IGNORED:
            return []
        return [f"--git-dir={self._empty_repository}", "--work-tree=."]

    def ignores(self, folder: Path, options: list[str], name: str) -> bool:
        return self._status(folder, *options, "check-ignore", "--quiet", "--no-index", "--", f"./{name}") == 0

    @contextmanager
    def output(self, folder: Path, *arguments: str) -> Iterator[IO[bytes]]:
        """Run git and yield its output stream. The reader may leave early, which ends git."""
        with tempfile.TemporaryFile() as complaints, self._start(folder, arguments, complaints) as process:
            assert process.stdout
            try:
                yield process.stdout
                if not process.stdout.read(1) and process.wait() not in (0, 1):  # 1 means no match
                    complaints.seek(0)
                    complaint = complaints.read().decode(errors="replace").strip().rpartition("fatal: ")[2]
                    raise _failure(complaint[-500:] or "it was ended")
            finally:
                process.kill()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._processes:
                process.kill()

    @cached_property
    def _empty_repository(self) -> Path:
        folder = Path(self.leftovers.enter_context(tempfile.TemporaryDirectory(prefix="retinue-git-")))
        self._status(folder, "init", "--quiet", "--bare", "--template=")
        return folder

    def _status(self, folder: Path, *arguments: str) -> int:
        with self._start(folder, arguments, subprocess.DEVNULL) as process:
            return process.wait()

    def _start(self, folder: Path, arguments: tuple[str, ...], complaints: IO[bytes] | int) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._stopped:
                raise _failure("it was ended")
            self._visited.add(folder)
            try:
                process = subprocess.Popen(
                    ["git", "-C", folder, *arguments],
                    env=git_environment(workspaces=self._visited),
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=complaints,
                )
            except (FileNotFoundError, NotADirectoryError):
                raise RetinueError("Listing and searching need git, which is not installed. Use a command.") from None
            self._processes.append(process)
        return process
