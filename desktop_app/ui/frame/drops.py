"""What a drag carries, and the overlay that says what dropping it will do."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone


def is_droppable(data: QMimeData) -> bool:
    return data.hasUrls() or data.hasText()


def dropped(data: QMimeData) -> list[Path] | str:
    urls = data.urls()
    if not urls:
        return data.text()
    if not all(url.isLocalFile() for url in urls):
        raise RetinueError("That is a link, not a file on this machine: save the plan first, or drop its text.")
    return [Path(url.toLocalFile()) for url in urls]


class DropOverlay(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._sentence = ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def cover(self, area: QRect, sentence: str) -> None:
        self._sentence = sentence
        self.setGeometry(area)
        self.raise_()
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        fill = QColor(theme.colours().accent_soft)
        fill.setAlphaF(0.88)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour(Tone.ACCENT), 1.5, Qt.PenStyle.DashLine))
            painter.setBrush(fill)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 9, 9)
            painter.setFont(theme.font(16, QFont.Weight.DemiBold))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._sentence)
