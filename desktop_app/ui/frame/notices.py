"""Notices: banners that stay until they are dismissed, and a toast that fades."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame, QWidget

from desktop_app.client.views import Status
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import ElidingLabel, Icon, IconButton, Label, column, discard, restyle, row

_MOST = 3
DEMO = (
    "Demo: only the model's replies are scripted. The engine, the tools and the Drive are real, in a throwaway folder."
)
_SHOWN_MS = 5000
_ABOVE_BOTTOM = 120


class Banner(QFrame):
    def __init__(self, sentence: str, tone: Tone) -> None:
        super().__init__()
        self.sentence = sentence
        restyle(self, tone=tone)
        self.setAccessibleName(sentence[:200])
        self.setMinimumHeight(30)
        icon = Icon("info" if tone == Tone.ACCENT else Status.BLOCKED, tone)
        self.line = row(icon, margins=(16, 4, 12, 4), on=self)
        self.line.addWidget(Label(sentence, "small" if tone == Tone.ACCENT else "body", wrap=True), 1)


class Banners(QWidget):
    def __init__(self, *, demo: bool) -> None:
        super().__init__()
        self._shown: dict[str, Banner] = {}
        self._box = column(spacing=0, on=self)
        if demo:
            self._box.addWidget(Banner(DEMO, Tone.ACCENT))

    def sentences(self) -> list[str]:
        return list(self._shown)

    def say(self, sentence: str, tone: Tone = Tone.DANGER) -> None:
        if sentence in self._shown:
            return
        if len(self._shown) == _MOST:
            self._dismiss(next(iter(self._shown)))
        banner = self._shown[sentence] = Banner(sentence, tone)
        banner.line.addWidget(IconButton("close", "Dismiss", lambda: self._dismiss(sentence)))
        self._box.addWidget(banner)

    def say_while(self, sentence: str, reason: str) -> None:
        """Show a banner while `reason` is set, and dismiss it once that is empty."""
        if reason:
            self.say(sentence)
        elif sentence in self._shown:
            self._dismiss(sentence)

    def dismiss_all(self) -> None:
        for sentence in self.sentences():
            self._dismiss(sentence)

    def _dismiss(self, sentence: str) -> None:
        discard(self._shown.pop(sentence))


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
