"""Where a person writes to an agent, with the plans that go along."""

import functools
from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop_app.client.plans import plan_views
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, IconButton, clear, column, restyle, row

_MOST_LINES = 8
_LISTED_PLANS = 6
_PADDING = 6
_LEAST_TEXT_WIDTH = 200
_LONGEST_LINE = 20_000  # an editor lays a line out whole at each key, so a text with a longer one goes along unedited
_LONGEST_TEXT = 200_000


def _is_bulk(text: str) -> bool:
    return len(text) > _LONGEST_TEXT or max(map(len, text.split("\n"))) > _LONGEST_LINE


class _Editor(QPlainTextEdit):
    submitted = Signal()
    focused = Signal(bool)
    paged = Signal(bool)  # downwards
    pasted_in_bulk = Signal(str)

    def __init__(self, least_lines: int) -> None:
        super().__init__(tabChangesFocus=True)
        self._least_lines = least_lines
        self._hints: list[str] = []
        self.setAccessibleName("Message")
        self.setAcceptDrops(False)  # the window takes every drop
        restyle(self, bare=True)
        self.document().setDocumentMargin(_PADDING)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def show_hint(self, *hints: str) -> None:
        """Use the first hint that fits on one line as the placeholder."""
        self._hints = list(hints)
        room = self.viewport().width() - 2 * _PADDING - 2
        metrics = self.fontMetrics()
        hint = next((hint for hint in hints if metrics.horizontalAdvance(hint) <= room), hints[-1])
        if hint != self.placeholderText():
            self.setPlaceholderText(hint)
            self.viewport().update()  # which Qt does not do by itself

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._hints:
            self.show_hint(*self._hints)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown) and not self.verticalScrollBar().maximum():
            self.paged.emit(event.key() == Qt.Key.Key_PageDown)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.submitted.emit()

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if _is_bulk(text):
            self.pasted_in_bulk.emit(text)
        else:
            super().insertFromMimeData(source)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.focused.emit(event.type() == QEvent.Type.FocusIn)
        return super().event(event)

    def _fit(self) -> None:
        lines = min(max(int(self.document().size().height()), self._least_lines), _MOST_LINES)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 2 * _PADDING + 2)


class Composer(Card):
    """The box for writing a message. Enter sends, and Shift+Enter starts a new line."""

    submitted = Signal(str, list)  # the text, and the attached plans' IDs
    changed = Signal()

    def __init__(
        self, verb: str, *, least_lines: int = 1, option: QWidget | None = None, beside: QWidget | None = None
    ) -> None:
        """Lay out `option` below the text, and `beside` next to the button."""
        super().__init__()
        self.plan_ids: list[str] = []
        self._bulk: list[str] = []
        self.editor = _Editor(least_lines)
        self._attached = column(spacing=0)
        self._send = Button(verb, self._submit, "primary")
        self.body.setContentsMargins(8, 7, 8, 7)
        self.body.setSpacing(4)
        self.body.addLayout(self._attached)
        self._line = row(self.editor, spacing=4)
        self._buttons = QWidget()
        self._has_option = option is not None
        self._line.setStretch(0, 1)
        self.body.addLayout(self._line)
        self.body.addWidget(self._buttons)
        options: list[QWidget | int] = [_PADDING, option] if option else []
        row(*options, None, beside or 0, self._send, spacing=4, on=self._buttons)
        self.setFocusProxy(self.editor)
        self.editor.submitted.connect(self._send.click)
        self.editor.textChanged.connect(self._offer_sending)
        self.editor.focused.connect(self._show_focus)
        self.editor.pasted_in_bulk.connect(self._add_bulk)
        self._offer_sending()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._place_buttons()
        return super().event(event)

    def _place_buttons(self) -> None:
        """Put the buttons beside the text, or below it if that would leave it too little room."""
        beside = not self._has_option and self.width() - self._buttons.sizeHint().width() >= _LEAST_TEXT_WIDTH
        box = self._line if beside else self.body
        if box.indexOf(self._buttons) < 0:
            box.addWidget(self._buttons, alignment=Qt.AlignmentFlag.AlignBottom)

    def text(self) -> str:
        return "\n\n".join(filter(None, [self.editor.toPlainText(), *self._bulk]))

    def set_draft(self, text: str, plan_ids: Iterable[str] = ()) -> None:
        self._bulk = [text] if _is_bulk(text) else []
        self.editor.setPlainText("" if self._bulk else text)
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self._show_plans(plan_ids)

    def attach(self, plan_ids: Iterable[str]) -> None:
        self._show_plans([*self.plan_ids, *plan_ids])

    def _detach(self, plan_ids: list[str]) -> None:
        self._show_plans(each for each in self.plan_ids if each not in plan_ids)

    def _add_bulk(self, text: str) -> None:
        self._bulk.append(text)
        self._show_plans(self.plan_ids)

    def _remove_bulk(self, position: int) -> None:
        del self._bulk[position]
        self._show_plans(self.plan_ids)

    def _show_plans(self, plan_ids: Iterable[str]) -> None:
        self.plan_ids = list(dict.fromkeys(plan_ids))
        clear(self._attached)
        for plan_id in self.plan_ids[:_LISTED_PLANS]:
            self._list(plan_views.plan(plan_id).title, functools.partial(self._detach, [plan_id]))
        if rest := self.plan_ids[_LISTED_PLANS:]:
            self._list(formatting.counted(len(rest), "more plan"), functools.partial(self._detach, rest))
        for position, text in enumerate(self._bulk):
            self._list(f"Pasted text, {len(text):,} characters", functools.partial(self._remove_bulk, position))
        self._offer_sending()

    def _list(self, title: str, remove: Callable[[], None]) -> None:
        button = IconButton("close", f"Remove {formatting.one_line(title)}", remove)
        name = ElidingLabel(title, "small", Tone.ACCENT)
        self._attached.addLayout(row(4, Icon("file", Tone.ACCENT), name, button, None, spacing=5))

    def _offer_sending(self) -> None:
        self._send.setEnabled(bool(self.plan_ids or self.text().strip()))
        self.changed.emit()

    def _show_focus(self, focused: bool) -> None:
        restyle(self, focused=focused)

    def _submit(self) -> None:
        self.submitted.emit(self.text(), self.plan_ids)
