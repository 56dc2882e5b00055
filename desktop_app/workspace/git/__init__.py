"""Everything that Retinue does with the git program."""

import asyncio
from collections.abc import Callable

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread
from desktop_app.workspace.git.grep import Git
from desktop_app.workspace.git.history import FileChange
from desktop_app.workspace.git.merge.applying import Applied
from desktop_app.workspace.git.merge.merging import Merged
from desktop_app.workspace.git.plumbing.program import GitError
from desktop_app.workspace.git.plumbing.references import RefMovedError
from desktop_app.workspace.git.repository import Repository
from desktop_app.workspace.git.worktrees.worktree import Worktree

__all__ = ["Applied", "FileChange", "Git", "GitError", "Merged", "RefMovedError", "Repository", "Worktree", "with_git"]

TIME_LIMIT = 60


async def with_git(work: Callable[[Git], str]) -> str:
    """Run a listing or a search on a thread. A cancel or the time limit ends its git processes."""
    git = Git()

    def work_and_tidy() -> str:
        with git.leftovers:
            return work(git)

    try:
        async with asyncio.timeout(TIME_LIMIT):
            return await in_daemon_thread(work_and_tidy)
    except TimeoutError:
        raise RetinueError(f"This took over {TIME_LIMIT} seconds. Narrow it to a folder and try again.") from None
    finally:
        git.stop()
