"""Keeps up with what the shown agent has changed, for the title of its Changes tab and the offer of a review."""

from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_app.client.changes import diffs, review
from desktop_app.client.views import AgentView, RunView, WorkView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.refresh import Refresher

_GATHER_MS = 500  # a busy run changes many times a second, and each look runs git
_AFTER_PAINT_MS = 40
_MOST_LINES_AHEAD = 100_000


class WorkReader(QObject):
    loaded = Signal()

    def __init__(self, backend: Backend, parent: QObject) -> None:
        super().__init__(parent)
        self._backend = backend
        self.subject: tuple[AgentView, RunView] | None = None
        self.work: WorkView | None = None
        self.is_current = False  # nothing has happened in the run since `work` was read
        self.refresher = Refresher(backend, self._load)
        self._gathering = QTimer(self, singleShot=True)
        self._gathering.timeout.connect(self.refresher.request)

    def follow(self, agent: AgentView, run: RunView) -> None:
        earlier = self.subject
        self.subject = (agent, run)
        self.is_current = False
        if earlier is None or earlier[0].id != agent.id:
            self.work = None
            self.loaded.emit()
            self._gathering.start(_AFTER_PAINT_MS)
        elif (run.branch or not run.busy) and not self._gathering.isActive():
            self._gathering.start(_GATHER_MS)  # a plain folder is read whole, so not while agents work there

    async def _load(self) -> None:
        if self.subject is None:
            return
        subject = self.subject
        agent_id = subject[0].id
        work = None
        with suppress(RetinueError):  # the review says what is wrong
            work = await self._backend.run_git(review.work, agent_id)
        if agent_id == self.subject[0].id:
            self.work = work
            self.is_current = subject is self.subject
            self.loaded.emit()
            if work is not None and agent_id == subject[1].id and subject[1].finished and not work.applied:
                await self._read_ahead(agent_id, work)

    async def _read_ahead(self, agent_id: str, work: WorkView) -> None:
        """Read the diff of a run that awaits review, which then opens with no wait for git."""
        if work.files and sum(file.added + file.removed for file in work.files) <= _MOST_LINES_AHEAD:
            with suppress(RetinueError):
                await self._backend.run_git(diffs.between, agent_id, work.files[0].old, work.files[0].new)
