"""One runner's hold on one agent, from its claim until it settles or parks."""

import asyncio
import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_app.drive.publisher import Publisher
from desktop_app.engine.conversation import Conversation
from desktop_app.engine.endpoints import Endpoints
from desktop_app.engine.gate import Gate
from desktop_app.settings import Settings
from desktop_app.store import entries, journal, queries, runs
from desktop_app.store.journal import Progress
from desktop_app.store.records import Entry, EntryKind, Usage
from desktop_app.store.tables import Agent
from desktop_app.workspace.commands import CommandResult, run_command
from desktop_app.workspace.processes import Owner


@dataclass(slots=True)
class Services:
    """What all of an engine's jobs share."""

    mark: str  # on this data folder's commands
    endpoints: Endpoints
    publisher: Publisher
    commands: Gate
    have_run_commands: set[str]  # agents that may have processes in the background


class Job:
    """Also the context that tools get."""

    def __init__(self, agent: Agent, services: Services) -> None:
        self.agent, self.lease, self.services = agent, agent.lease, services
        self.conversation = Conversation(())
        self.running_seconds = agent.running_seconds
        self.off_the_clock = False
        self.in_side_effect = False
        self.leaving = False  # the engine is stopping, so nothing new may begin
        self.progress, self.progress_shown = Progress(), True
        self.run_paused = asyncio.Event()
        self.reload_run()

    def reload_run(self) -> None:
        self.run = runs.get(self.lease.run_id)
        self.settings = Settings.of_run(self.run.settings)

    def load_history(self) -> None:
        self.conversation = Conversation(entries.history(self.agent.id))

    @property
    def model(self) -> str:
        return self.agent.model or self.settings.model or ""

    def record(self, entry: Entry, usage: Usage | None = None) -> None:
        stored = journal.append(self.lease, entry) if usage is None else journal.append_paid(self.lease, entry, usage)
        self.conversation.add(stored)
        self.progress, self.progress_shown = Progress(), True

    def remind(self, cause: str, text: str) -> None:
        self.record(Entry(EntryKind.NOTICE, text, detail={"cause": cause}))

    def show(self, activity: str = "", until: float | None = None) -> None:
        if self.progress != (progress := Progress(activity=activity, until=until)):
            self.progress, self.progress_shown = progress, False

    def show_streamed(self, text: str, reasoning: str) -> None:
        self.progress.text += text
        self.progress.reasoning += reasoning
        self.progress_shown = False

    @contextlib.contextmanager
    def excused(self) -> Iterator[None]:
        """Time spent inside counts toward no timeout."""
        self.off_the_clock = True
        try:
            yield
        finally:
            self.off_the_clock = False

    async def rest(self, seconds: float, activity: str) -> None:
        """Wait before another try, or until the run is paused."""
        self.show(activity, time.time() + seconds)
        with self.excused(), contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.run_paused.wait(), seconds)
        self.run_paused.clear()

    @property
    def agent_id(self) -> str:
        return self.agent.id

    @property
    def workspace(self) -> Path:
        return Path(self.run.workspace)

    async def run_command(self, command: str, timeout: float) -> CommandResult:
        self.services.have_run_commands.add(self.agent.id)
        owner = Owner(self.services.mark, self.agent.id)
        return await run_command(
            command, folder=self.workspace, search_path=self.run.search_path, timeout=timeout, owner=owner
        )

    async def fetch_plans(self, ids: Sequence[str]) -> None:
        """Only for an agent that takes part in orchestration."""
        if self.agent.parent_id is not None or queries.has_children(self.agent.id):
            await self.services.publisher.fetch(ids, self.settings.publish_timeout)
