"""Keeps up with what the shown agent has changed, for the Changes tab and for its title."""

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_app.client.changes import review
from desktop_app.client.views import AgentView, RunView, WorkView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.refresh import Refresher

_GATHER_MS = 500  # a busy run changes many times a second, and each look runs git
_AFTER_PAINT_MS = 40


class WorkReader(QObject):
    loaded = Signal()

    def __init__(self, backend: Backend, parent: QObject) -> None:
        super().__init__(parent)
        self._backend = backend
        self.subject: tuple[AgentView, RunView] | None = None
        self.work: WorkView | None = None
        self.error = ""
        self.is_shown = False
        self.refresher = Refresher(backend, self._load)
        self._gathering = QTimer(self, singleShot=True)
        self._gathering.timeout.connect(self.refresher.request)

    def follow(self, agent: AgentView, run: RunView) -> None:
        earlier = self.subject
        self.subject = (agent, run)
        if earlier is None or earlier[0].id != agent.id:
            self.work = None
            self.error = ""
            self.loaded.emit()
            self._gathering.start(_AFTER_PAINT_MS)
        elif (run.branch or not run.busy or self.is_shown) and not self._gathering.isActive():
            self._gathering.start(_GATHER_MS)  # a plain folder is read whole, so not while agents work there unseen

    async def _load(self) -> None:
        if self.subject is None:
            return
        agent_id = self.subject[0].id
        work = None
        error = ""
        try:
            work = await self._backend.run_git(review.work, agent_id)
        except RetinueError as failure:  # such as a repository that has been moved
            error = str(failure)
        if agent_id == self.subject[0].id:
            self.work = work
            self.error = error
            self.loaded.emit()
