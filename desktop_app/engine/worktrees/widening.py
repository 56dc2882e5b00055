"""Widens a sparse worktree to the paths that its agent names, before a tool or a command looks for them."""

import contextlib
import posixpath
import re
import shlex
from collections.abc import Iterable

from desktop_app.common.threads import uninterrupted_thread
from desktop_app.engine.job import Job
from desktop_app.workspace.git import GitError, Worktree

_WORD = re.compile(r"[\w@+./-]+")
_MOST_NAMED = 30


async def to_paths(job: Job, paths: Iterable[str]) -> None:
    """Check these paths out. Raise GitError if one is a file that cannot be fetched."""
    worktree = job.worktree
    if worktree and worktree.is_sparse():
        with job.excused():
            await uninterrupted_thread(worktree.widen, {name for path in paths for name in _meanings(worktree, path)})


async def to_command(job: Job, command: str) -> None:
    await to_paths(job, _words(command))


async def to_task(job: Job) -> None:
    with contextlib.suppress(GitError):  # the agent is told if it does need the file
        await to_paths(job, (word.rstrip(".") for word in _WORD.findall(job.agent.prompt) if "/" in word))


async def note(job: Job) -> str:
    """Say what the worktree lacks, if it lacks anything."""
    worktree = job.worktree
    missing = await uninterrupted_thread(worktree.missing) if worktree and worktree.is_sparse() else []
    if not missing:
        return ""
    more = f" and {len(missing) - _MOST_NAMED:,} more" * (len(missing) > _MOST_NAMED)
    names = ", ".join(name[:100] for name in missing[:_MOST_NAMED])
    return f"[A sparse checkout leaves out {names}{more}. Naming a path in a tool call or a command checks it out.]"


def _words(command: str) -> Iterable[str]:
    yield from _WORD.findall(command)
    with contextlib.suppress(ValueError):  # an unpaired quote
        yield from shlex.split(command)


def _meanings(worktree: Worktree, path: str) -> set[str]:
    """Spell a path from the repository's top. One that leads out may follow a `cd`, so it is tried from the top."""
    prefix = worktree.repository.prefix
    for top in (worktree.path, worktree.path.resolve()) if path.startswith("/") else ():
        if path.startswith(f"{top}/"):
            return {posixpath.normpath(path.removeprefix(f"{top}/"))} - {prefix}
    names = {posixpath.normpath(posixpath.join(prefix, path)), re.sub(r"^[./]*/", "", posixpath.normpath(path))}
    return names - {prefix}
