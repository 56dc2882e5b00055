"""Keeps a card for each thread and each comment that is being written, and stores what a person does in them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from desktop_app.client.changes import comments
from desktop_app.client.changes.comments import Place
from desktop_app.client.changes.diffs import FileDiff
from desktop_app.client.changes.reviewing import Review
from desktop_app.client.views import FileView
from desktop_app.ui.core import marks
from desktop_app.ui.core.services import Services
from desktop_app.ui.review.diff.section import Inset
from desktop_app.ui.review.diff.view import FilesDiff
from desktop_app.ui.review.thread_card import NewComment, ThreadCard
from desktop_app.ui.widgets import discard


class _Draft(NamedTuple):
    run_id: str
    path: str
    place: Place


class Threads(QObject):
    stored = Signal()
    insets_changed = Signal()
    change_wanted = Signal(object)  # the FileDiffs with which an agent answered

    def __init__(self, services: Services, diff: FilesDiff) -> None:
        super().__init__(diff)
        self._services = services
        self._diff = diff
        self._cards: dict[tuple[str, int], ThreadCard] = {}
        self._drafts: dict[_Draft, NewComment] = {}

    def insets(self, review: Review, files: Sequence[FileDiff]) -> list[Inset]:
        """Place the cards among the files that are shown. A thread that has lost its file goes first."""
        by_path = {file.path: file for file in files}
        agents = self._services.runs.agents(review.run_id)
        found = []
        earlier = self._cards
        self._cards = {}
        for placed in review.threads:
            thread = placed.thread
            key = review.run_id, thread.id
            card = self._cards[key] = earlier.pop(key) if key in earlier else self._new_card(*key)
            waited_for = {each.agent_id for each in thread.comments if each.is_sent and each.status is None}
            card.show_thread(placed, {each: marks.of_agent(agents[each]) for each in waited_for & agents.keys()})
            if file := by_path.get(placed.file.path) if placed.file else next(iter(files), None):
                found.append(Inset(file, placed.line, thread.place.removed, card))
        for card in earlier.values():
            card.keep_text()
            discard(card)
        for draft, form in self._drafts.items():
            if draft.run_id == review.run_id and draft.path in by_path:
                found.append(Inset(by_path[draft.path], draft.place.line, draft.place.removed, form))
        return found

    def keep_all(self) -> None:
        """Store the text of every open box as a comment that is not sent yet."""
        for form in self._drafts.values():
            form.editor.save()
        for card in self._cards.values():
            card.keep_text()

    def begin(self, review: Review, listed: FileView, file: FileDiff, place: Place) -> None:
        draft = _Draft(review.run_id, file.path, place)
        if draft not in self._drafts:
            editor = (form := NewComment(place)).editor
            self._drafts[draft] = form

            def add(text: str) -> None:
                self._services.backend.start(self._add(draft, review.agent_id, listed, file, text), owner=self)

            editor.saved.connect(add)
            editor.cancelled.connect(lambda: self._drop(draft))
            self.insets_changed.emit()
        cursor = self._diff.cursor_spot
        self._diff.go_to_inset(self._drafts[draft])
        self._diff.cursor_spot = cursor
        self._drafts[draft].setFocus()

    async def _add(self, draft: _Draft, agent_id: str, listed: FileView, file: FileDiff, text: str) -> None:
        form = self._drafts[draft]
        self._diff.setFocus()
        form.setEnabled(False)
        try:
            await self._services.backend.run_git(comments.add, agent_id, listed, file, draft.place, text)
        finally:
            form.setEnabled(True)  # what was written stays, if it could not be stored
        self._drop(draft)
        self.stored.emit()

    def _drop(self, draft: _Draft) -> None:
        form = self._drafts.pop(draft)
        if form.editor.field.hasFocus():
            self._diff.setFocus()
        self.insets_changed.emit()
        discard(form)

    def _new_card(self, run_id: str, thread_id: int) -> ThreadCard:
        card = ThreadCard()
        card.setParent(self._diff.viewport())
        card.replied.connect(lambda text: self._store(comments.reply, run_id, thread_id, text))
        card.reworded.connect(lambda comment_id, text: self._store(comments.reword, run_id, comment_id, text))
        card.agent_wanted.connect(self._services.go_to.agent)
        card.change_wanted.connect(self.change_wanted)
        card.left.connect(self._diff.setFocus)
        return card

    def _store(self, command: Callable[..., None], *arguments: Any) -> None:
        """Write through git's queue, as `add` does, so that a Send comes after all of them."""

        async def store() -> None:
            await self._services.backend.run_git(command, *arguments)
            self.stored.emit()

        self._services.backend.start(store(), owner=self)
