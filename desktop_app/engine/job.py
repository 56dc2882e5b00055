"""What one runner knows about its agent, from the claim until it settles or parks."""

import asyncio
import contextlib
import functools
import os
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from desktop_app.common.errors import RetinueError
from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.statuses import Status
from desktop_app.engine.conversation import Conversation
from desktop_app.engine.services import Services
from desktop_app.instructions.rights import RoleRights
from desktop_app.instructions.roles import Role
from desktop_app.store.agents import entries, forks, journal, queries, turns
from desktop_app.store.agents.journal import Progress
from desktop_app.store.db.database import now
from desktop_app.store.db.tables import Agent, Tree
from desktop_app.store.engines.node import here
from desktop_app.store.git import branches, trees
from desktop_app.store.runs import runs, toolsets
from desktop_app.tools.registry import TOOLS
from desktop_app.workspace import locations
from desktop_app.workspace.files.visibility import Visibility, visibility_of
from desktop_app.workspace.git import Worktree
from desktop_app.workspace.process.environment import search_path_for

LONGEST_SHOWN = 40_000  # characters of a reply that is still streaming, so that each piece costs the same


def _end_of(streamed: str) -> str:
    """Keep the end of a long text. Half goes at once, so that the window can mostly add to what it shows."""
    if len(streamed) <= LONGEST_SHOWN:
        return streamed
    end = streamed[-LONGEST_SHOWN // 2 :]
    return "…\n\n" + end[end.find("\n", 0, 1000) + 1 :]


class Snapshot(NamedTuple):
    base: str  # the worktree's commit at the time
    commit: str


class Job:
    def __init__(self, agent: Agent, services: Services) -> None:
        self.agent = agent
        self.lease = agent.lease
        self.services = services
        self.own_model = agent.model
        self.running_seconds = agent.running_seconds
        self.off_the_clock = True  # until it is `timed`
        self._deadline = asyncio.timeout(None)
        self.in_side_effect = False
        self.leaving = False  # the engine is stopping, so nothing new may begin
        self.progress = Progress()
        self.progress_shown = True
        self.run_paused = asyncio.Event()
        self.tree_id: str | None = None
        self.snapshot: Snapshot | None = None  # of its files, until its next side effect
        self.has_files = False  # no tool may run before this, or it would work in the user's checkout
        self.kit = toolsets.of_run(agent.run_id)
        self.holds_slot = agent.parent_id is not None and agent.status == Status.RUNNING
        self.running_command = False
        self.run = runs.get(agent.run_id)
        self.settings = services.settings_of(self.run)
        self.branch = branches.of_run(self.run)
        self._folder = Path(self.run.workspace)
        # From its root's machine.
        self.is_away = agent.parent_id is not None and queries.home_of(agent.run_id) != here()

    def reload_run(self) -> None:
        earlier = self.run
        self.run = runs.get(self.lease.run_id)
        if self.run.settings != earlier.settings:
            self.settings = self.services.settings_of(self.run)
        self.branch = branches.of_run(self.run)

    @functools.cached_property
    def conversation(self) -> Conversation:
        shared = forks.shared_histories(self.agent.id) if self.agent.step_id else ()
        return Conversation(entries.history(self.agent.id), shared)

    def reload_agent(self) -> None:
        self.agent = queries.get(self.agent.id)

    @contextlib.asynccontextmanager
    async def timed(self) -> AsyncIterator[None]:
        """Let `count_time` stop the work inside, which then raises an error that names the timeout."""
        try:
            async with self._deadline:
                self.off_the_clock = False
                yield
        except TimeoutError:
            if not self._deadline.expired():
                raise
            limit = self.settings.agent_timeout
            raise RetinueError(f"It timed out after running for {limit:g} s, its agent_timeout.") from None
        finally:
            self.off_the_clock = True

    def count_time(self, seconds: float) -> None:
        if self.off_the_clock or self.lease.status != Status.RUNNING:
            return
        self.running_seconds += seconds
        if self.running_seconds > self.settings.agent_timeout and self._deadline.when() is None:
            self._deadline.reschedule(asyncio.get_running_loop().time())

    @property
    def role(self) -> Role:
        return self.kit.role_of(self.agent)

    @functools.cached_property
    def rights(self) -> RoleRights:
        return RoleRights(self.kit.roles_binding(self.agent), self._folder)

    @property
    def model(self) -> str:
        return self.own_model or self.settings.model or ""

    def record(self, entry: Entry, usage: Usage | None = None, seconds: float = 0) -> None:
        stored = (
            journal.append(self.lease, entry)
            if usage is None
            else journal.append_paid(self.lease, entry, usage, seconds)
        )
        self.conversation.add(stored)
        self.progress = Progress()
        self.progress_shown = True

    def warn(self, text: str) -> None:
        """Tell the person something, once."""
        if text not in self.conversation.warnings:
            self.conversation.add(journal.warn(self.lease, text))

    def remind(self, cause: str, text: str) -> None:
        self.record(Entry.of(EntryKind.NOTICE, text, detail={"cause": cause}))

    def show(self, activity: str = "", until: float | None = None) -> None:
        if self.progress != (progress := Progress(activity=activity, until=until)):
            self.progress = progress
            self.progress_shown = False

    def show_streamed(self, text: str, reasoning: str) -> None:
        self.progress.text = _end_of(self.progress.text + text)
        self.progress.reasoning = _end_of(self.progress.reasoning + reasoning)
        self.progress_shown = False

    def show_output(self, tail: str) -> None:
        self.progress.output = tail
        self.progress_shown = False

    @contextlib.contextmanager
    def excused(self) -> Iterator[None]:
        """Keep the time spent inside off the agent's clock."""
        before = self.off_the_clock
        self.off_the_clock = True
        try:
            yield
        finally:
            self.off_the_clock = before

    async def rest(self, seconds: float, activity: str) -> None:
        """Wait before another try, or until the run is paused."""
        self.show(activity, now() + seconds)
        with self.excused(), contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.run_paused.wait(), seconds)
        self.run_paused.clear()

    async def end_servers(self) -> None:
        """End this agent's MCP servers, which could otherwise write while its files are saved."""
        await self.services.servers.close(self.run.id, self.agent.id)

    async def note_origin(self) -> None:
        """Record a plain folder before a subagent first changes it, so that its own changes can be told apart."""
        if self.branch is None and self.agent.parent_id is not None and self.agent.origin is None:
            with self.excused():
                commit = await self.services.recordings.snapshot(self.run)
            if commit is not None:
                journal.set_origin(self.lease, commit)
                self.reload_agent()

    @property
    def has_had_effects(self) -> bool:
        """Tell whether the agent has made a call that can change files, in its current turn."""
        settled = turns.of_agent(self.agent.id)
        made = entries.history(self.agent.id, settled[-1].last_entry_id or 0 if settled else 0)
        harmless = {name for name, tool in TOOLS.items() if tool.repeatable}
        return any(call.name not in harmless for entry in made for call in entry.calls)

    def free_worktree(self) -> None:
        if self.tree_id is not None:
            trees.free(self.tree_id)
        self.tree_id = None
        self.has_files = False

    @property
    def copied(self) -> Sequence[str]:
        return self.settings.copy_ or ()

    @property
    def tree(self) -> Tree | None:
        return trees.get(self.tree_id) if self.tree_id else None

    @property
    def worktree(self) -> Worktree | None:
        return locations.worktree(self.branch, self.tree_id) if self.branch and self.tree_id else None

    @property
    def workspace(self) -> Path:
        return self.worktree.folder if self.worktree else self.project

    @property
    def project(self) -> Path:
        """The user's own folder, or on a machine that lacks it, the run's clone."""
        folder = self._folder
        if self.is_away and self.branch and self.branch.remote and not folder.is_dir():
            return locations.repository(self.branch).top
        return folder

    def visibility(self, allowed: Sequence[str] = ()) -> Visibility:
        """Work out which paths the settings, and those that a person `allowed`, open and close. It reads the disk."""
        worktree = self.worktree
        if worktree is None or self.branch is None:
            return visibility_of(self.settings, self.project, allowed=allowed)
        return visibility_of(
            self.settings,
            self.project,
            checkout=worktree.repository.top,
            worktree=worktree.path,
            origin=Path(self.branch.repository["top"]),
            allowed=allowed,
        )

    @property
    def search_path(self) -> str:
        """The starter's PATH, and on another machine that machine's own after it."""
        own = [search_path_for(self.project)] if self.is_away else []
        return os.pathsep.join([self.run.search_path, *own])

    @property
    def sandboxed(self) -> bool:
        return self.settings.sandbox and self.services.sandbox_error is None
