"""A plain editor that keeps each plan's unsaved text."""

import asyncio
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout, QPlainTextEdit, QWidget

from desktop_app.client.plans import plans
from desktop_app.client.views import PlanView
from desktop_app.ui.core import dialogs, theme
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Button, ElidingLabel, column, restyle, row
from desktop_app.ui.widgets.notes import Note

_PIECE = 100_000  # characters loaded between two turns of the event loop
_LONGEST_LINE = 100_000  # Qt lays a line out whole, again at each key


@dataclass(slots=True)
class _Draft:
    document: QTextDocument
    version: int  # that the text started from
    editable: bool = True


class EditTab(QWidget):
    unsaved_changed = Signal()
    saved = Signal(str, int)  # a plan's ID and its new version
    comparison_requested = Signal(int, int)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._plan: PlanView | None = None
        self._drafts: dict[str, _Draft] = {}
        self._saving = 0
        self._refresher = Refresher(backend, self._load)
        self._blank = self._new_document()
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setAccessibleName("The plan's text")
        restyle(self.editor, look="mono")
        self.overtaken = Note(Tone.WARNING, Button("See what changed", self._compare, "link", small=True))
        self._state = ElidingLabel(look="small", tone=Tone.MUTED)
        self._revert = Button("Revert", lambda: backend.start(self._confirm_revert()), small=True)
        self._save = Button("Save", self._save_shown, "primary", small=True)
        self._save.setToolTip("Save as a new version (Ctrl+S)")
        shortcut = QShortcut(QKeySequence.StandardKey.Save, self)
        shortcut.setContext(Qt.ShortcutContext.WindowShortcut)
        shortcut.activated.connect(self._save_shown)
        buttons = row(self._state, None, self._revert, self._save, spacing=6)
        column(self.overtaken, self.editor, buttons, margins=(0, 10, 0, 0), on=self)

    def show_plan(self, plan: PlanView) -> None:
        self._plan = plan
        self._show_draft()
        for plan_id in self._drafts.keys() - {plan.id, *self.unsaved()}:
            self._drafts.pop(plan_id).document.deleteLater()
        self._refresher.request()

    def unsaved(self) -> list[str]:
        """List the IDs of the plans that have unsaved text."""
        return [plan_id for plan_id, draft in self._drafts.items() if draft.document.isModified()]

    async def save(self, plan_id: str) -> None:
        draft = self._drafts[plan_id]
        text = _text_of(draft.document)
        self._saving += 1
        try:
            draft.version = await self._backend.write(plans.save, plan_id, text)
            self.saved.emit(plan_id, draft.version)
            if self._drafts.get(plan_id) is draft:
                draft.document.setModified(_text_of(draft.document) != text)  # typing may have gone on
        finally:
            self._saving -= 1
            self._show_draft()
            self._refresher.request()

    def discard(self, plan_id: str) -> None:
        draft = self._drafts[plan_id]
        draft.version = 0  # no version has this number, so the current one is loaded
        draft.document.setModified(False)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresher.request()

    def _draft(self) -> _Draft | None:
        return self._drafts.get(self._plan.id) if self._plan else None

    def _is_outdated(self) -> bool:
        if self._plan is None or self._saving:
            return False
        draft = self._draft()
        return draft is None or (draft.version != self._plan.version and not draft.document.isModified())

    async def _load(self) -> None:
        plan = self._plan
        if plan is None or not self._is_outdated() or not self.isVisible():
            return
        text, editable = await in_thread(_read, plan)
        document = self._new_document()
        document.setUndoRedoEnabled(False)
        cursor = QTextCursor(document)
        for start in range(0, len(text) if editable else 0, _PIECE):
            cursor.insertText(text[start : start + _PIECE])
            await asyncio.sleep(0.001)
        document.setUndoRedoEnabled(True)
        document.setModified(False)
        if self._plan is None or self._plan.id != plan.id or not self._is_outdated():
            document.deleteLater()
            return
        document.modificationChanged.connect(self._note_modification)
        earlier = self._draft()
        place = self.editor.verticalScrollBar().value()
        self._drafts[plan.id] = _Draft(document, plan.version, editable)
        self._show_draft()
        if earlier:
            earlier.document.deleteLater()
            self.editor.verticalScrollBar().setValue(place)

    def _new_document(self) -> QTextDocument:
        document = QTextDocument(self)
        document.setDocumentLayout(QPlainTextDocumentLayout(document))
        document.setDefaultFont(theme.font(12, mono=True))
        return document

    def _note_modification(self) -> None:
        self._show_draft()
        self._refresher.request()
        self.unsaved_changed.emit()

    def _show_draft(self) -> None:
        draft = self._draft()
        document = draft.document if draft else self._blank
        if self.editor.document() is not document:
            self.editor.setDocument(document)
        modified = draft is not None and document.isModified()
        self.editor.setReadOnly(draft is None or not draft.editable)
        self.editor.setPlaceholderText(
            "This plan has a line too long to edit here. Edit its file, and bring that in again."
            if draft and not draft.editable
            else ""
        )
        self._save.setEnabled(modified)
        self._revert.setEnabled(modified)
        saved = f"Version {draft.version}" if draft and draft.version else "Loading…"
        self._state.setText("Unsaved changes" if modified else saved)
        arrived = self._plan.version if self._plan and draft and draft.version != self._plan.version else None
        self.overtaken.say(
            f"Version {arrived} arrived while you were editing. Save puts your text after it, and Revert loads it."
            if arrived and modified and not self._saving
            else None
        )

    def _save_shown(self) -> None:
        if self._plan and self._plan.id in self.unsaved():
            self._backend.start(self.save(self._plan.id))

    async def _confirm_revert(self) -> None:
        plan = self._plan
        sentence = "The editor goes back to the plan's current version."
        if plan and await dialogs.confirm(self, "Discard your unsaved text?", sentence, "Discard", danger=True):
            self.discard(plan.id)

    def _compare(self) -> None:
        if self._plan and (draft := self._draft()):
            self.comparison_requested.emit(draft.version, self._plan.version)


def _read(plan: PlanView) -> tuple[str, bool]:
    text = plans.text(plan.id, plan.version)
    return text, max(map(len, text.split("\n"))) <= _LONGEST_LINE


def _text_of(document: QTextDocument) -> str:
    """Read a document's text as typed. `toPlainText` would turn no-break spaces into plain ones."""
    return document.toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
