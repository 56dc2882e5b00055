"""A page whose content stands in the middle, and scrolls when the window is small."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop_app.ui.widgets import column, row


class CentredPage(QScrollArea):
    def __init__(self, width: int) -> None:
        super().__init__()
        content = QWidget()
        page = QWidget()
        content.setMaximumWidth(width)
        self.body = column(spacing=10, on=content)
        across = row(None, content, None, spacing=0)
        across.setStretchFactor(content, 1000)
        down = column(None, across, None, margins=(28, 18, 28, 18), on=page)
        down.setStretch(0, 2)
        down.setStretch(2, 3)
        self.setWidget(page)
        page.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
