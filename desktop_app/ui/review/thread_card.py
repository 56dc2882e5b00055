"""A thread below its line: each comment, the agent's answer and the change that it made."""

import functools
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QPlainTextEdit, QWidget

from desktop_app.client.changes.comments import CommentView, Place
from desktop_app.client.changes.diffs import FileDiff
from desktop_app.client.changes.reviewing import PlacedThread
from desktop_app.client.views import Status
from desktop_app.ui.core import marks
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.evidence.parts import link, marked
from desktop_app.ui.review.diff import text
from desktop_app.ui.review.diff.painting import path_text
from desktop_app.ui.text import formatting
from desktop_app.ui.text.markdown_view import MarkdownView
from desktop_app.ui.transcript import edits
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Label, Pill, PlainText, clear, column, row

_QUOTED_LINES = 4
_MOST_CHANGED_LINES = 24
_ANSWER_LENGTH = 4000
_SUPERSEDED = "The step has been undone or done again since, so this change may be gone."


def place_name(place: Place) -> str:
    if place.line is None:
        return "this file"
    lines = f"lines {place.line - len(place.quote) + 1:,} to" if len(place.quote) > 1 else "line"
    return f"{'removed ' * place.removed}{lines} {place.line:,}"


class CommentEditor(QWidget):
    saved = Signal(str)
    cancelled = Signal()

    def __init__(self, hint: str, action: str, words: str = "") -> None:
        super().__init__()
        self.field = QPlainTextEdit(words, placeholderText=hint, tabChangesFocus=True)
        self.field.setAccessibleName("Comment")
        self.field.setFixedHeight(68)
        self.field.moveCursor(self.field.textCursor().MoveOperation.End)
        self.field.installEventFilter(self)
        keys = ElidingLabel("Enter keeps it until you send. Shift+Enter starts a line.", "small", Tone.MUTED)
        cancel = Button("Cancel", self.cancelled.emit, small=True)
        buttons = row(keys, None, cancel, Button(action, self.save, "primary", small=True), spacing=6)
        column(self.field, buttons, on=self)
        self.setFocusProxy(self.field)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            return False
        actions = {Qt.Key.Key_Return: self.save, Qt.Key.Key_Enter: self.save, Qt.Key.Key_Escape: self.cancelled.emit}
        action = actions.get(Qt.Key(event.key()))
        if action and event.type() == QEvent.Type.ShortcutOverride:  # or Ctrl+Enter would send the others without this
            event.accept()
        elif action and event.type() == QEvent.Type.KeyPress:
            action()
        return action is not None

    def save(self) -> None:
        if self.field.toPlainText().strip() and self.isEnabled():
            self.saved.emit(self.field.toPlainText())


class NewComment(Card):
    def __init__(self, place: Place) -> None:
        super().__init__()
        self.editor = CommentEditor(f"Comment on {place_name(place)}…", "Add comment")
        self.body.setContentsMargins(10, 10, 10, 10)
        self.body.addWidget(self.editor)
        self.setFocusProxy(self.editor)


class ThreadCard(Card):
    replied = Signal(str)
    reworded = Signal(int, str)  # a comment's ID, and its text or nothing
    agent_wanted = Signal(str)
    change_wanted = Signal(object)  # FileDiffs
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[PlacedThread, Mapping[str, marks.Mark]] | None = None
        self._editor: CommentEditor | None = None
        self._parts = column(spacing=10)
        self._reply = link(("Reply", lambda: self._edit("Reply…", "Add comment", "", self.replied.emit)))
        self.body.addLayout(self._parts)
        self.body.addWidget(self._reply)
        self.body.setContentsMargins(12, 9, 12, 9)
        self.setAccessibleName("Thread")

    def show_thread(self, placed: PlacedThread, standings: Mapping[str, marks.Mark]) -> None:
        """`standings` has how each agent stands that has yet to answer."""
        shown = self._shown
        self._shown = placed, standings
        if shown and (shown[0].thread, shown[0].is_outdated, shown[1]) == (
            placed.thread,
            placed.is_outdated,
            standings,
        ):
            return
        if self._editor is None and self.isAncestorOf(self.window().focusWidget() or self.window()):
            self.left.emit()
        clear(self._parts)
        thread = placed.thread
        if placed.is_outdated:
            self._parts.addLayout(_former_place(placed))
        for comment in thread.comments:
            self._parts.addLayout(self._comment(comment, thread.place if comment.id == thread.id else None))
            if comment.is_sent:
                self._parts.addLayout(self._answer(placed, comment, standings.get(comment.agent_id)))
        self._offer_reply()

    def keep_text(self) -> None:
        if self._editor is not None:
            self._editor.save()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(button := self.focusWidget(), Button):
            button.click()
        else:
            super().keyPressEvent(event)

    def _offer_reply(self) -> None:
        can_reply = self._shown is not None and self._shown[0].thread.comments[-1].is_sent
        self._reply.setVisible(can_reply and self._editor is None)
        if self._editor or can_reply:
            self.setFocusProxy(self._editor or self._reply)

    def _comment(self, comment: CommentView, place: Place | None) -> QLayout:
        about = f"on {place_name(place)}" if place else ""
        whom = "" if comment.is_sent else f"for {comment.agent_name}"
        head = row(Label("You", "strong"), ElidingLabel(formatting.dotted(about, whom), "small", Tone.MUTED), None)
        if not comment.is_sent:
            reword = functools.partial(self.reworded.emit, comment.id)
            edit = link(("Edit", lambda: self._edit("Comment…", "Save", comment.text, reword)))
            for part in (Pill("Not sent", Tone.WARNING), edit, link(("Delete", lambda: reword("")))):
                head.addWidget(part)
            self.setFocusProxy(edit)
        return column(head, PlainText(comment.text), spacing=3)

    def _answer(self, placed: PlacedThread, comment: CommentView, standing: marks.Mark | None) -> QLayout:
        mark = marks.of_status(comment.status) if comment.status else standing or marks.of_status(Status.PENDING)
        word = "answered" if comment.status == Status.COMPLETED else mark.word
        opening = link(("Open", lambda: self.agent_wanted.emit(comment.agent_id)))
        name = ElidingLabel(comment.agent_name, "strong")
        box = column(row(marked(mark), name, Label(word, "small", mark.tone), None, opening, spacing=6), spacing=4)
        if comment.answer:
            answer = MarkdownView()
            answer.set_markdown(formatting.excerpt(comment.answer, _ANSWER_LENGTH, 40))
            box.addWidget(answer)
        if comment.error:
            box.addWidget(Label(comment.error, tone=Tone.DANGER, wrap=True))
        if files := placed.changes.get(comment.id):
            if comment.is_superseded:
                box.addWidget(Label(_SUPERSEDED, "small", Tone.WARNING, wrap=True))
            box.addLayout(self._change(placed.thread.path, files))
        elif comment.status == Status.COMPLETED and not comment.change:
            box.addWidget(Label("No change is recorded for this answer.", "small", Tone.MUTED))
        return box

    def _change(self, path: str, files: Sequence[FileDiff]) -> QLayout:
        box = column(spacing=4)
        for file in files:
            if file.path == path and 0 < file.text.count("\n") <= _MOST_CHANGED_LINES:
                box.addWidget(edits.patch_view(f"--- {path_text(path)}\n{file.text}"))
        counts = f"+{sum(file.added for file in files):,} −{sum(file.removed for file in files):,}"
        name = f"Show its change: {formatting.counted(len(files), 'file')}, {counts}"
        box.addWidget(link((name, lambda: self.change_wanted.emit(files))))
        return box

    def _edit(self, hint: str, action: str, words: str, save: Callable[[str], object]) -> None:
        if self._editor is None:
            self._editor = CommentEditor(hint, action, words)
            self._editor.saved.connect(save)
            self._editor.saved.connect(self._close_editor)
            self._editor.cancelled.connect(self._close_editor)
            self.body.addWidget(self._editor)
        self._editor.setFocus()
        self._offer_reply()

    def _close_editor(self) -> None:
        self.left.emit()
        if self._editor is not None:
            self.body.removeWidget(self._editor)
            self._editor.hide()
            self._editor.deleteLater()
            self._editor = None
        self._offer_reply()


def _former_place(placed: PlacedThread) -> QLayout:
    """Quote the lines as they were when the thread began."""
    thread = placed.thread
    said = "Its line has changed since. It was:"
    if placed.file is None:
        said = f"{path_text(thread.path)} is no longer among these changes."
    quoted = [ElidingLabel(text.shown(line), "mono", Tone.MUTED) for line in thread.place.quote[-_QUOTED_LINES:]]
    return column(ElidingLabel(said, "small", Tone.MUTED), *quoted, spacing=1)
