"""A line for saying no, with a reason for the agent."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop_app.ui.widgets import Button, row


class DenyForm(QWidget):
    def __init__(self, verb: str, refuse: Callable[[str], None]) -> None:
        super().__init__()
        self._refuse = refuse
        self._replaced: QWidget | None = None
        self._reason = QLineEdit(placeholderText="Reason (optional)")
        self._reason.setAccessibleName("Reason")
        self._reason.returnPressed.connect(self._send)
        row(self._reason, Button("Back", self._go_back, "quiet"), Button(verb, self._send, "danger"), on=self)
        self.hide()

    def replaces(self, buttons: QWidget) -> None:
        self._replaced = buttons

    def open(self) -> None:
        self._swap(refusing=True)
        self._reason.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._go_back()
        else:
            super().keyPressEvent(event)

    def _go_back(self) -> None:
        self._swap(refusing=False)

    def _swap(self, *, refusing: bool) -> None:
        self.setVisible(refusing)
        if self._replaced is not None:
            self._replaced.setVisible(not refusing)

    def _send(self) -> None:
        self._refuse(self._reason.text())
