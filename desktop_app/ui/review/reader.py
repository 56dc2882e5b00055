"""Keeps the review of one agent's changes up to date, and stores what has been viewed."""

import asyncio
import dataclasses

from PySide6.QtCore import QObject, QTimer, Signal

from desktop_app.client.changes import reviewing
from desktop_app.client.changes.diffs import FileDiff
from desktop_app.client.changes.reviewing import Review
from desktop_app.client.views import WorkView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.refresh import Refresher

_GATHER_MS = 400  # a busy run changes many times a second, and each look runs git


class ReviewReader(QObject):
    loaded = Signal()

    def __init__(self, backend: Backend, parent: QObject) -> None:
        super().__init__(parent)
        self._backend = backend
        self.agent_id = ""
        self.review: Review | None = None
        self.error = ""
        self._asked = 0  # a look is shown only if no later one has been, and no mark was made meanwhile
        self._shown = 0
        self._refresher = Refresher(backend, self._load)
        self._gathering = QTimer(self, singleShot=True, interval=_GATHER_MS)
        self._gathering.timeout.connect(self.refresh)

    def follow(self, agent_id: str, known: WorkView | None = None) -> None:
        """Turn to an agent. Changes that are already `known` are shown first, and then looked at again."""
        self.agent_id = agent_id
        self.review = None
        self.error = ""
        self._backend.start(self._load(known), owner=self)
        if known is not None:
            self.refresh_soon()

    def refresh(self) -> None:
        self._refresher.request()

    def refresh_soon(self) -> None:
        if not self._gathering.isActive():
            self._gathering.start()

    def refresh_marks(self) -> None:
        """Read the comments and marks again, on the same changes."""
        self._backend.start(self._load(self.review.work if self.review else None), owner=self)

    def mark_viewed(self, file: FileDiff, viewed: bool) -> None:
        if review := self.review:
            files = [
                dataclasses.replace(each, is_viewed=viewed, since=None) if each.diff == file else each
                for each in review.files
            ]
            self.review = dataclasses.replace(review, files=files)
            self._shown = self._asked
            self._backend.start(self._backend.run_git(reviewing.mark_viewed, review.run_id, file, viewed))
            self.refresh_soon()
            self.loaded.emit()

    async def _load(self, known: WorkView | None = None) -> None:
        await asyncio.sleep(0)  # after any mark that is on its way to the queue
        agent_id = self.agent_id
        self._asked += 1
        number = self._asked
        review = None
        error = ""
        try:
            review = await self._backend.run_git(reviewing.read, agent_id, known)
        except RetinueError as failure:  # such as a repository that has been moved
            error = str(failure)
        if agent_id == self.agent_id and number > self._shown:
            self._shown = number
            self.review = review
            self.error = error
            self.loaded.emit()
