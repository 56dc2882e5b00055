"""The field and the menu that filter the tree."""

import functools

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from desktop_app.client.queries.filters import Filter, Show
from desktop_app.ui.widgets import Button, restyle, row


class FilterBar(QWidget):
    changed = Signal(Filter)
    left = Signal()  # by a key, for the tree

    def __init__(self) -> None:
        super().__init__()
        self._show = Show.ALL
        self._field = QLineEdit(placeholderText="Filter by name", maxLength=200, clearButtonEnabled=True)
        self._field.setAccessibleName("Filter by name")
        self._field.setObjectName("filter")
        self._status = Button("", None, "quiet", small=True, icon="filter")
        menu = QMenu(self._status)
        self._status.setMenu(menu)
        restyle(self._status, bare=True)
        self._choices = {show: menu.addAction(show.value, functools.partial(self._choose, show)) for show in Show}
        group = QActionGroup(self)
        for action in self._choices.values():
            action.setCheckable(True)
            group.addAction(action)
        menu.insertSeparator(self._choices[Show.ARCHIVED])
        row(self._field, self._status, spacing=4, on=self)
        self.setFocusProxy(self._field)
        self._field.textChanged.connect(self._announce)
        self._choose(Show.ALL)

    def clear(self) -> None:
        self._field.clear()
        self._choose(Show.ALL)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _choose(self, show: Show) -> None:
        self._show = show
        self._choices[show].setChecked(True)
        self._status.setText(show.value.removesuffix(" or skipped"))
        self._status.setAccessibleName("Filter by status")
        self._status.setAccessibleDescription(show.value)
        restyle(self._status, on=show != Show.ALL)
        self._announce()

    def _announce(self) -> None:
        self.changed.emit(Filter(self._field.text().strip(), self._show))
