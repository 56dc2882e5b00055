"""What a drag carries, and the overlay that says what dropping it will do."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from desktop_app.client.input import attachments
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone


def is_droppable(data: QMimeData) -> bool:
    return data.hasUrls() or data.hasText() or data.hasImage()


def has_images(data: QMimeData) -> bool:
    """Tell whether a drag or the clipboard holds images, and nothing else.

    Copied cells and formatted text come with a picture of themselves, and count as text.
    """
    if files := _files_in(data):
        return all(map(attachments.is_image, files))
    text = data.text().strip()
    is_address = len(text.split()) == 1 and text.startswith(("http:", "https:", "data:"))
    return data.hasImage() and (not text or is_address)


def images_in(data: QMimeData) -> list[Path | QImage]:
    if not has_images(data):
        return []
    return [*_files_in(data)] or [QImage(data.imageData())]


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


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
