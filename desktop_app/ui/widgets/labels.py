"""Labels that never take their text for markup."""

from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip, QWidget

from desktop_app.client.views import Status
from desktop_app.ui.core import theme
from desktop_app.ui.core.marks import Mark
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets.containers import restyle

Look = Literal["body", "strong", "small", "title", "hero", "section", "mono"]
_LONGEST = 4000


class Label(QLabel):
    def __init__(self, text: str = "", look: Look = "body", tone: Tone = Tone.TEXT, *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        if wrap:
            self.setWordWrap(True)
            self.setMinimumWidth(1)  # or one long word would widen the window
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        restyle(self, look=look, tone=tone)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(formatting.shortened(text, _LONGEST))

    def set_tone(self, tone: Tone) -> None:
        restyle(self, tone=tone)

    def show_text(self, text: str | None) -> None:
        """Set the text, and hide the label if there is none."""
        self.setText(text or "")
        self.setVisible(bool(text))


class ElidingLabel(Label):
    """One line that gives way when room is short, and then has its text as a tooltip."""

    def __init__(
        self,
        text: str = "",
        look: Look = "body",
        tone: Tone = Tone.TEXT,
        elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        super().__init__(text, look, tone)
        self._elide = elide

    def setText(self, text: str) -> None:
        super().setText(formatting.one_line(text))

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(2, 0)  # the hint is rounded down, which would elide text that fits

    def minimumSizeHint(self) -> QSize:
        return QSize(min(24, super().minimumSizeHint().width()), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.contentsRect(), int(self.alignment()), self._shown())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self._shown() != self.text():
            QToolTip.showText(event.globalPos(), formatting.tooltip(self.text()), self)
            return True
        return super().event(event)

    def _shown(self) -> str:
        return self.fontMetrics().elidedText(self.text(), self._elide, self.contentsRect().width())


class Pill(Label):
    def __init__(self, text: str = "", tone: Tone = Tone.MUTED) -> None:
        super().__init__(text, "small", tone)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(20)

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(20, 20))  # any narrower, and its corners are not rounded

    def show_state(self, text: str, tone: Tone) -> None:
        self.setText(text)
        self.set_tone(tone)


class Icon(QWidget):
    """One of resources/icons, in a tone."""

    def __init__(self, name: str = Status.PENDING, tone: Tone = Tone.MUTED, size: int = 14) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.name = name
        self.tone = tone

    def show_icon(self, name: str, tone: Tone) -> None:
        if (name, tone) != (self.name, self.tone):
            self.name = name
            self.tone = tone
            self.update()

    def show_status(self, status: Status) -> None:
        self.show_icon(status, theme.STATUS_TONES[status])
        self.setAccessibleName(formatting.status_word(status))

    def show_mark(self, mark: Mark) -> None:
        self.show_icon(mark.icon, mark.tone)
        self.setAccessibleName(mark.word)
        self.setToolTip(mark.word.capitalize())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            theme.paint_icon(painter, self.rect(), self.name, self.tone)
