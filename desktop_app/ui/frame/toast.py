"""A sentence on something that went well, which floats over the page for a moment."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QWidget

from desktop_app.client.views import Status
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import ElidingLabel, Icon, row

_SHOWN_MS = 5000
_ABOVE_BOTTOM = 120


class Toast(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._sentence = ElidingLabel(elide=Qt.TextElideMode.ElideMiddle)
        row(Icon(Status.COMPLETED, Tone.SUCCESS), self._sentence, margins=(14, 10, 16, 10), on=self)
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self.hide)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def say(self, sentence: str) -> None:
        self._sentence.setText(sentence)
        self.show()
        room = self.window().size()
        self.resize(min(self.sizeHint().width(), room.width() - 80), self.sizeHint().height())
        self.move((room.width() - self.width()) // 2, room.height() - self.height() - _ABOVE_BOTTOM)
        self.raise_()
        self._timer.start()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, sentence))
