"""The search field and its results, over the dimmed window."""

from collections.abc import Sequence

import shiboken6
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget

from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.search.finder import COMMANDS, Finder
from desktop_app.ui.search.results import ResultList
from desktop_app.ui.widgets import ElidingLabel, Icon, Label, column, row

_WIDTH = 680
_TOP = 64
_TALLEST_LIST = 480
_SHADE = QColor(10, 14, 26, 96)
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1, Qt.Key.Key_PageDown: 8, Qt.Key.Key_PageUp: -8}


class Palette(QWidget):
    def __init__(self, services: Services, actions: Sequence[QAction], window: QWidget) -> None:
        super().__init__(window)
        self._finder = Finder(services, actions, self)
        self.found = ResultList()
        self._earlier_focus: QWidget | None = None
        self._steered = self._awaiting = False
        self._field = QLineEdit(placeholderText="Search conversations, plans and commands", maxLength=500)
        self._field.setAccessibleName("Search for")
        self._empty = Label(tone=Tone.MUTED, wrap=True)
        self._state = ElidingLabel(look="small", tone=Tone.MUTED)
        self._empty.setContentsMargins(10, 16, 10, 16)
        self._box = QFrame()
        top = QFrame()
        bottom = QFrame()
        for frame, name in ((self._box, "palette"), (top, "paletteField"), (bottom, "paletteKeys")):
            frame.setObjectName(name)
        row(Icon("search", size=16), self._field, spacing=0, margins=(16, 8, 12, 8), on=top)
        keys = Label("↑↓ choose     Enter open     Esc close", "small", Tone.MUTED)
        row(self._state, None, keys, margins=(16, 7, 16, 8), on=bottom)
        column(top, column(self.found, self._empty, margins=(6, 2, 6, 6)), bottom, spacing=0, on=self._box)
        column(row(None, self._box, None), None, margins=(0, _TOP, 0, 0), on=self)
        self.setAccessibleName("Search")
        self._field.textChanged.connect(self._look)
        self._finder.changed.connect(self._show_results)
        self.found.itemClicked.connect(self._open_chosen)
        self._field.installEventFilter(self)
        window.installEventFilter(self)
        self.hide()

    def toggle(self) -> None:
        if self.isVisible():
            self._leave()
            return
        self._earlier_focus = QApplication.focusWidget()
        self._finder.begin()
        self._field.clear()
        self._look()
        self.show()
        self.raise_()
        self._field.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self._field:
            if event.type() == QEvent.Type.Resize:
                self._fit()
        elif event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._take_key(Qt.Key(event.key()))
        elif event.type() == QEvent.Type.FocusOut and self.window().focusWidget() is not self._field:
            self.hide()  # a shortcut has gone elsewhere
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._box.geometry().contains(event.position().toPoint()):
            self._leave()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), _SHADE)

    def _take_key(self, key: Qt.Key) -> bool:
        if step := _STEPS.get(key) or {Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}.get(key):
            self._steered = True
            self.found.step(step)
            if item := self.found.currentItem():  # the focus stays in the field
                QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, item.text()))
        elif key == Qt.Key.Key_Escape:
            self._leave()
        elif key not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        elif self._finder.is_current or self._steered or (self.found.chosen and self.found.chosen.group == COMMANDS):
            self._open_chosen()
        else:
            self._awaiting = True  # what is listed is for fewer letters than were typed
        return True

    def _look(self) -> None:
        self._steered = self._awaiting = False
        self._finder.look_for(self._field.text())

    def _show_results(self) -> None:
        finder = self._finder
        results = self._finder.results()
        self.found.show_results(results, keep=self.found.chosen if self._steered else None)
        self.found.setVisible(bool(results))
        nothing = "Nothing has all of those words." if finder.is_current and not finder.indexing else "Searching…"
        self._empty.show_text(None if results else nothing)
        self._state.setText(finder.problem or "Reading what is new…" * finder.indexing)
        self._state.set_tone(Tone.DANGER if finder.problem else Tone.MUTED)
        self._fit()
        if self._awaiting and finder.is_current and self.isVisible():
            self._open_chosen()

    def _fit(self) -> None:
        self.setGeometry(self.window().rect())
        self._box.setFixedWidth(min(_WIDTH, self.width() - 48))
        self.found.setFixedHeight(max(0, min(self.found.wanted_height, _TALLEST_LIST, self.height() - _TOP - 140)))

    def _open_chosen(self) -> None:
        self._awaiting = False
        if chosen := self.found.chosen:
            self._leave()
            chosen.open()

    def _leave(self) -> None:
        if self._earlier_focus is not None and shiboken6.isValid(self._earlier_focus):
            self._earlier_focus.setFocus()
        self.hide()
