"""Makes spare worktrees while a launch awaits approval, so that its agents have their files at once.

That is a checkout into the data folder and no more: no command runs, and nothing is written in the repository.
"""

import asyncio
import graphlib
import logging
from collections.abc import Sequence
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain.agents import Child
from desktop_app.domain.asks import AskSubject
from desktop_app.store.agents import asks, launches, queries
from desktop_app.store.db.tables import Ask
from desktop_app.store.engines.node import here
from desktop_app.store.runs import runs
from desktop_app.workspace import trash
from desktop_app.workspace.git import Repository
from desktop_app.workspace.git.worktrees import spares

log = logging.getLogger(__name__)


class Stock:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None
        self._seen: set[str] = set()  # the open asks that have had their spares

    def start(self, limit: int) -> None:
        """Clear up after earlier engines, then go on as `refill` does."""
        self._task = asyncio.create_task(self._start(limit))

    def refill(self, limit: int) -> None:
        """Make spares for the launches that await approval, in the background."""
        if self._task is not None and self._task.done():
            self._task = asyncio.create_task(self._refill(limit))

    def close(self) -> None:
        """Stop at once. The next engine deletes a spare that is half made."""
        if self._task is not None:
            self._task.cancel()

    async def _start(self, limit: int) -> None:
        await in_daemon_thread(_clear_up)
        await self._refill(limit)

    def _next_ask(self) -> Ask | None:
        waiting = {ask.id: ask for ask in asks.open_asks() if ask.subject == AskSubject.LAUNCH}
        self._seen &= waiting.keys()
        return next((ask for ask in waiting.values() if ask.id not in self._seen), None)

    async def _refill(self, limit: int) -> None:
        while ask := self._next_ask():
            self._seen.add(ask.id)
            try:
                if queries.home_of(ask.run_id) == here():
                    await _make_for(ask, limit)
            except (RetinueError, OSError) as error:  # the run checks out its own, and says what is wrong
                log.info("No worktree was prepared for run %s: %s", ask.run_id, error)


async def _make_for(ask: Ask, limit: int) -> None:
    workspace = Path(runs.get(ask.run_id).workspace)
    children = launches.get(ask.key or "").children
    repository = await in_daemon_thread(Repository.open, workspace)
    if repository is None or not spares.is_worthwhile(repository.checkout_git_dir / "index"):
        return
    wanted = min(_width(children), limit, spares.MOST)
    for _ in range(wanted):
        if spares.count(repository) >= wanted or not spares.has_room() or asks.find_open(ask.id) is None:
            return
        await in_daemon_thread(spares.make, repository)
        await in_daemon_thread(spares.prune)


def _width(children: Sequence[Child]) -> int:
    """Count the most agents that can start together, if all take equally long."""
    order = graphlib.TopologicalSorter({child.name: child.after for child in children})
    order.prepare()
    width = 0
    while ready := order.get_ready():
        width = max(width, len(ready))
        order.done(*ready)
    return width


def _clear_up() -> None:
    try:
        trash.empty()
        spares.drop_drafts()
        spares.prune()
    except OSError as error:
        log.warning("Could not clear up the spare worktrees: %s", error)
