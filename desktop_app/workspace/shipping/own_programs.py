"""Runs a program as the person would in their checkout: with their logins, signing keys and git settings."""

import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.git.plumbing.program import LONGEST_WAIT
from desktop_app.workspace.process.environment import search_path_outside

_OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR")
_QUOTED_LENGTH = 1500


class RefusedError(RetinueError):
    """What was asked is well formed, but git, a hook or a forge did not do it."""


class Ended(NamedTuple):
    status: int
    output: str
    errors: str

    @property
    def complaint(self) -> str:
        return (self.errors.strip() or self.output.strip() or "It gave no reason.")[-_QUOTED_LENGTH:]


def environment() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name not in _OTHER_REPOSITORY}


def search_path(checkout: Path) -> str:
    """Give the PATH without the checkout's own folders, where an applied run may have left a program."""
    return search_path_outside(os.environ.get("PATH", os.defpath), [checkout])


def run(arguments: Sequence[str], checkout: Path, feed: str = "", variables: Mapping[str, str] | None = None) -> Ended:
    # Not pipes, which an ssh or gpg agent that this starts would keep open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            ended = subprocess.run(
                arguments,
                cwd=checkout,
                env=environment() | {"PATH": search_path(checkout), **(variables or {})},
                input=feed.encode(errors="replace"),
                stdout=output,
                stderr=errors,
                timeout=LONGEST_WAIT,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise RetinueError(f"{arguments[0]} did not end in {LONGEST_WAIT // 60} minutes.") from None
        except OSError as error:
            raise RetinueError(f"{arguments[0]} could not start: {error.strerror}.") from None
        output.seek(0)
        errors.seek(0)
        return Ended(ended.returncode, output.read().decode(errors="replace"), errors.read().decode(errors="replace"))


def git(checkout: Path, *arguments: str, feed: str = "") -> Ended:
    """Run git with no hook, since one in the checkout may run what an applied run wrote."""
    return run(["git", "-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false", *arguments], checkout, feed)
