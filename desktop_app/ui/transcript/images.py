"""Images in a transcript or a draft: small at first, and whole on a click."""

import base64
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QImage, QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QGridLayout, QLabel, QScrollArea, QWidget

from desktop_app.client.views import Image
from desktop_app.ui.core import dialogs, theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Button, Choice, Label, OffersChoices, column, row, show_context_menu

_ALONE = QSize(280, 190)
_AMONG_OTHERS = QSize(132, 96)
_COLUMNS = 2
_LEAST_SIDE = 28  # so that a tiny image can still be seen and pressed
_SCREEN_SHARE = 0.85


class Thumbnail(QAbstractButton, OffersChoices):
    def __init__(self, image: Image, room: QSize) -> None:
        super().__init__()
        self._image = image
        whole = _decoded(image)
        fitted = whole.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        self._shown = whole.size().boundedTo(fitted).expandedTo(QSize(1, 1))
        sharp = self._shown * self.devicePixelRatioF()
        self._small = whole.scaled(sharp, mode=Qt.TransformationMode.SmoothTransformation)
        self.setFixedSize(self._shown.expandedTo(QSize(_LEAST_SIDE, _LEAST_SIDE)))
        self.setAccessibleName(f"Image, {whole.width()} by {whole.height()}")
        self.setToolTip("Show the whole image")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self._show_whole)

    def choices(self) -> list[Choice]:
        return [("Copy image", lambda: QApplication.clipboard().setImage(_decoded(self._image)))]

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        show_context_menu(self, event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        outline = QPainterPath()
        outline.addRoundedRect(frame, 6, 6)
        area = QRectF(0, 0, self._shown.width(), self._shown.height())
        area.moveCenter(frame.center())
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setClipPath(outline)
            painter.fillRect(area, Qt.GlobalColor.white)
            painter.drawImage(area, self._small)
            painter.setClipping(False)
            painter.setPen(theme.colour(Tone.ACCENT) if self.hasFocus() else QColor(theme.colours().border_strong))
            painter.drawPath(outline)

    def _show_whole(self) -> None:
        whole = _decoded(self._image)
        dialog = QDialog(self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Image")
        dialog.setAccessibleName("Image")
        picture = QLabel()
        picture.setPixmap(QPixmap.fromImage(whole))
        view = QScrollArea(alignment=Qt.AlignmentFlag.AlignCenter)
        view.setWidget(picture)
        size = Label(f"{whole.width()} by {whole.height()} pixels", "small", Tone.MUTED)
        copy = Button("Copy", lambda: QApplication.clipboard().setImage(whole))
        buttons = row(size, None, copy, Button("Close", dialog.accept, "primary"))
        column(view, buttons, spacing=12, margins=dialogs.MARGINS, on=dialog)
        dialog.resize((whole.size() + QSize(60, 100)).boundedTo(self.screen().availableSize() * _SCREEN_SHARE))
        dialog.open()


class Gallery(QWidget):
    """The images of one message or result."""

    def __init__(self, images: Sequence[Image]) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 2, 0, 4)
        grid.setSpacing(6)
        grid.setColumnStretch(_COLUMNS, 1)
        room = _ALONE if len(images) == 1 else _AMONG_OTHERS
        for position, image in enumerate(images):
            grid.addWidget(Thumbnail(image, room), position // _COLUMNS, position % _COLUMNS)


def _decoded(image: Image) -> QImage:
    return QImage.fromData(base64.b64decode(image.data))
