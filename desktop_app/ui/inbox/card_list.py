"""A holder for cards that come and go under the pointer."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

_SETTLING_MS = 400


class ShiftingCards(QWidget):
    """It takes no click just after its cards have moved, since one meant for a command must not allow another."""

    def __init__(self) -> None:
        super().__init__()
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self._take_clicks)

    def note_shift(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._settling.start()

    def _take_clicks(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)
