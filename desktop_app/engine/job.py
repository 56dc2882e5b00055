"""One runner's hold on one agent, from its claim until it settles or parks."""

import asyncio
import contextlib
import functools
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from desktop_app.config.settings import Settings
from desktop_app.domain.agents import Usage
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.drive.publisher import Publisher
from desktop_app.engine.conversation import Conversation
from desktop_app.engine.drivers.model.endpoints import Endpoints
from desktop_app.engine.gate import Gate
from desktop_app.engine.worktrees.pool import Worktrees
from desktop_app.instructions.rights import RoleRights
from desktop_app.instructions.roles import Role
from desktop_app.mcp.pool import Servers
from desktop_app.store.agents import entries, journal, queries
from desktop_app.store.agents.journal import Progress
from desktop_app.store.db.database import now
from desktop_app.store.db.tables import Agent, Tree
from desktop_app.store.engines.node import here, in_cluster
from desktop_app.store.git import branches, merge_requests, trees
from desktop_app.store.runs import runs, toolsets
from desktop_app.workspace import locations
from desktop_app.workspace.files.visibility import Visibility, visibility_of
from desktop_app.workspace.git import Worktree
from desktop_app.workspace.process.environment import search_path_for


@dataclass(slots=True)
class Services:
    """What all of an engine's jobs share."""

    settings: Settings  # the engine's own
    mark: str  # on this data folder's commands
    endpoints: Endpoints
    publisher: Publisher
    worktrees: Worktrees
    commands: Gate
    have_run_commands: set[str]  # agents that may have processes in the background
    sandbox_trouble: str | None = None
    servers: Servers = field(default_factory=Servers)


class Job:
    def __init__(self, agent: Agent, services: Services) -> None:
        self.agent = agent
        self.lease = agent.lease
        self.services = services
        self.conversation = Conversation(())
        self.running_seconds = agent.running_seconds
        self.off_the_clock = False
        self.in_side_effect = False
        self.leaving = False  # the engine is stopping, so nothing new may begin
        self.progress = Progress()
        self.progress_shown = True
        self.run_paused = asyncio.Event()
        self.tree: Tree | None = None
        self.has_files = False  # no tool may run before this, or it would work in the user's checkout
        self.kit = toolsets.of_run(agent.run_id)
        self.holds_slot = agent.parent_id is not None
        self.running_command = False
        self.run = runs.get(agent.run_id)
        self.settings = Settings.of_run(self.run.settings)
        self.branch = branches.of_run(self.run)
        self.is_away = in_cluster() and agent.parent_id is not None and queries.home_of(agent.run_id) != here()

    def reload_run(self) -> None:
        earlier = self.run
        self.run = runs.get(self.lease.run_id)
        if self.run.settings != earlier.settings:
            self.settings = Settings.of_run(self.run.settings)
        self.branch = branches.of_run(self.run)

    def enter_merge_queue(self, ref: str) -> None:
        merge_requests.enter_queue(self.lease, ref)
        self.holds_slot = False

    def load_history(self) -> None:
        self.conversation = Conversation(entries.history(self.agent.id))

    @property
    def role(self) -> Role:
        return self.kit.role_of(self.agent)

    @functools.cached_property
    def rights(self) -> RoleRights:
        return RoleRights(self.kit.roles_binding(self.agent), Path(self.run.workspace))

    @property
    def model(self) -> str:
        return self.agent.model or self.settings.model or ""

    def record(self, entry: Entry, usage: Usage | None = None) -> None:
        stored = journal.append(self.lease, entry) if usage is None else journal.append_paid(self.lease, entry, usage)
        self.conversation.add(stored)
        self.progress = Progress()
        self.progress_shown = True

    def remind(self, cause: str, text: str) -> None:
        self.record(Entry.of(EntryKind.NOTICE, text, detail={"cause": cause}))

    def show(self, activity: str = "", until: float | None = None) -> None:
        if self.progress != (progress := Progress(activity=activity, until=until)):
            self.progress = progress
            self.progress_shown = False

    def show_streamed(self, text: str, reasoning: str) -> None:
        self.progress.text += text
        self.progress.reasoning += reasoning
        self.progress_shown = False

    def show_output(self, tail: str) -> None:
        self.progress.output = tail
        self.progress_shown = False

    @contextlib.contextmanager
    def excused(self) -> Iterator[None]:
        """Time spent inside counts toward no timeout."""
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

    def free_worktree(self) -> None:
        if self.tree is not None:
            trees.free(self.tree)
        self.tree = None
        self.has_files = False

    @property
    def worktree(self) -> Worktree | None:
        return locations.worktree(self.branch, self.tree) if self.branch and self.tree else None

    @property
    def workspace(self) -> Path:
        return self.worktree.folder if self.worktree else self.project

    @property
    def project(self) -> Path:
        """The user's own folder, or on a machine that lacks it, the run's clone."""
        folder = Path(self.run.workspace)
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
        return self.settings.sandbox and self.services.sandbox_trouble is None
