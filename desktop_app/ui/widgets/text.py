"""Selectable text that is as tall as its content, for a page that scrolls as a whole."""

import math

from PySide6.QtCore import QPoint, QSize, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QKeySequence, QTextOption, QWheelEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy, QTextBrowser, QWidget

from desktop_app.ui.text import formatting
from desktop_app.ui.widgets.containers import column, discard, restyle
from desktop_app.ui.widgets.menus import Choice, show_context_menu

_FITTED_LENGTH = 12_000
_FITTED_LINES = 200
_SCROLLING_HEIGHT = 320
_COMES_BACK = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class FittedText(QTextBrowser):
    """Rich text as tall as its content, or scrolling with `fit` off. It never loads a file or an address."""

    def __init__(self, *, fit: bool = True, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._fit = fit
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.setAcceptDrops(False)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.document().setDocumentMargin(0)
        self.document().setUndoRedoEnabled(False)
        if fit:
            self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.setFixedHeight(self.fontMetrics().height())
            self.document().documentLayout().documentSizeChanged.connect(self._fit_height)

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        return None

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.minimumHeight())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._fit:
            event.ignore()
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        selects = event.matches(QKeySequence.StandardKey.Copy) or event.matches(QKeySequence.StandardKey.SelectAll)
        if self._fit and not selects:
            event.ignore()  # the page around it scrolls
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Clear the selection, so that of many texts on a page only the one that Copy would take from shows one."""
        super().focusOutEvent(event)
        if self._fit and event.reason() not in _COMES_BACK and (cursor := self.textCursor()).hasSelection():
            cursor.clearSelection()
            self.setTextCursor(cursor)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        selection: list[Choice] = [("Copy", self.copy)] if self.textCursor().hasSelection() else []
        own = [*selection, *self.choices_at(event.pos()), ("Select all", self.selectAll)]
        show_context_menu(self, event.globalPos(), own)

    def choices_at(self, point: QPoint) -> list[Choice]:
        return []

    def _fit_height(self) -> None:
        if self.document().textWidth() > 0:
            self.setFixedHeight(math.ceil(self.document().size().height()))


class PlainText(QWidget):
    """All of a text, never elided. A very long one scrolls, so that only its visible lines are laid out."""

    def __init__(self, text: str = "", *, mono: bool = False) -> None:
        super().__init__()
        self._mono = mono
        self._text = ""
        self._view: FittedText | QPlainTextEdit | None = None
        self._box = column(on=self)
        self.set_text(text)

    def text(self) -> str:
        return self._text

    def set_text(self, text: str) -> None:
        if self._view is not None and text == self._text:
            return
        self._text = text
        long = len(text) > _FITTED_LENGTH or text.count("\n") > _FITTED_LINES
        if self._view is None or long != isinstance(self._view, QPlainTextEdit):
            if self._view is not None:
                discard(self._view)
            self._view = _scrolling_text() if long else FittedText()
            restyle(self._view, look="mono" if self._mono else "body")
            self._box.addWidget(self._view)
        self._view.setPlainText(formatting.broken_lines(text) if long else text)


def _scrolling_text() -> QPlainTextEdit:
    view = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    view.setFixedHeight(_SCROLLING_HEIGHT)
    return view
