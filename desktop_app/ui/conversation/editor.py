"""The text field of a composer, which grows with its text."""

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit

from desktop_app.ui.frame import drops
from desktop_app.ui.widgets import restyle

PADDING = 6
_MOST_LINES = 8
_LONGEST_LINE = 20_000  # an editor lays a line out whole at each key, so a text with a longer one goes along unedited
_LONGEST_TEXT = 200_000


def is_bulk(text: str) -> bool:
    return len(text) > _LONGEST_TEXT or max(map(len, text.split("\n"))) > _LONGEST_LINE


class Editor(QPlainTextEdit):
    submitted = Signal()
    focused = Signal(bool)
    paged = Signal(bool)  # downwards
    pasted_in_bulk = Signal(str)
    pasted_images = Signal(list)  # of paths or QImages

    def __init__(self, least_lines: int) -> None:
        super().__init__(tabChangesFocus=True)
        self._least_lines = least_lines
        self._hints: list[str] = []
        self.setAccessibleName("Message")
        self.setAcceptDrops(False)  # the window takes every drop
        restyle(self, bare=True)
        self.document().setDocumentMargin(PADDING)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def show_hint(self, *hints: str) -> None:
        """Use the first hint that fits on one line as the placeholder."""
        self._hints = list(hints)
        room = self.viewport().width() - 2 * PADDING - 2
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

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if images := drops.images_in(source):
            self.pasted_images.emit(images)
        elif is_bulk(text):
            self.pasted_in_bulk.emit(text)
        else:
            super().insertFromMimeData(source)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.focused.emit(event.type() == QEvent.Type.FocusIn)
        return super().event(event)

    def _fit(self) -> None:
        lines = min(max(int(self.document().size().height()), self._least_lines), _MOST_LINES)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + 2 * PADDING + 2)
