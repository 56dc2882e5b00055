"""Starts a command's shell, or the program that confines it."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.environment import command_environment, search_path_outside
from desktop_app.workspace.process.owner_tags import OwnerTag

Process = subprocess.Popen[bytes]


@dataclass(frozen=True, slots=True)
class Invocation:
    command: str
    folder: Path
    search_path: str
    owner: Owner
    tag: OwnerTag
    own_variables: Mapping[str, str] = field(default_factory=dict)  # laid over the others, and never filtered
    stdin: int = subprocess.DEVNULL
    stderr: int = subprocess.STDOUT

    @property
    def shell(self) -> str:
        folders = search_path_outside(os.pathsep.join([self.search_path, os.defpath]), [self.folder])
        return shutil.which("bash", path=folders) or "/bin/sh"

    @property
    def variables(self) -> dict[str, str]:
        return command_environment(self.search_path) | self.tag.variables | {"PWD": str(self.folder)}

    def arguments(self, prelude: str = "") -> list[str]:
        script = prelude + self.tag.shell_prelude + 'exec "$0" -c -- "$1" "${0##*/}"'
        return [self.shell, "-c", script, self.shell, self.command]

    def start(self, arguments: Sequence[str], variables: Mapping[str, str]) -> Process:
        """Start these arguments with its folder, its streams, and its own variables over the given ones."""
        return spawn(arguments, self.folder, {**variables, **self.own_variables}, self.stdin, stderr=self.stderr)


def spawn(
    arguments: Sequence[str],
    folder: Path,
    variables: Mapping[str, str],
    stdin: int = subprocess.DEVNULL,
    descriptors: Sequence[int] = (),
    stderr: int = subprocess.STDOUT,
) -> Process:
    """Start a process in a session of its own. By default both of its output streams go to one pipe."""
    try:
        return subprocess.Popen(
            arguments,
            cwd=folder,
            env=variables,
            bufsize=0,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            pass_fds=descriptors,
            start_new_session=True,
        )
    except ValueError:
        raise RetinueError("The command holds a character that no shell accepts, such as NUL. Remove it.") from None
    except OSError as error:
        require_folder(folder)
        raise RetinueError(f"The command could not start: {error.strerror}. If it is long, put it in a file.") from None


def require_folder(workspace: Path) -> None:
    if not workspace.is_dir():
        raise RetinueError(f"The workspace {workspace} is gone. Give up, and name this as the reason.") from None
