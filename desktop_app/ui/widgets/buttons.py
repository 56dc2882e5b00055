"""Buttons, in the kinds that the stylesheet knows."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QPushButton, QSizePolicy

from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets.containers import restyle

ButtonKind = Literal["plain", "primary", "danger", "warning", "quiet", "link"]
_TICK_MS = 1200


class Button(QPushButton):
    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        kind: ButtonKind = "plain",
        *,
        small: bool = False,
        icon: str | None = None,
        icon_last: bool = False,
    ) -> None:
        super().__init__()
        if icon_last:
            self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self._is_icon_last = icon_last
        self._icon_name = icon
        self.setText(text)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setIconSize(QSize(14, 14))
        restyle(self, kind=kind, small=small)
        self._show_icon()
        if on_click is not None:
            self.clicked.connect(lambda: on_click())

    def setText(self, text: str) -> None:
        gap = " " if text and self._icon_name else ""  # a stylesheet cannot set the room beside an icon
        words = formatting.menu_text(text)
        super().setText(words + gap if self._is_icon_last else gap + words)
        self.setAccessibleName(formatting.one_line(text))

    def set_icon(self, name: str) -> None:
        self._icon_name = name
        self._show_icon()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._show_icon()
        super().changeEvent(event)

    def _show_icon(self) -> None:
        if self._icon_name:
            self.setIcon(theme.icon(self._icon_name, Tone.MUTED))


class IconButton(Button):
    def __init__(self, icon: str, name: str, on_click: Callable[[], object] | None = None) -> None:
        super().__init__("", on_click, "quiet", icon=icon)
        self.setAccessibleName(name)
        self.setToolTip(formatting.tooltip(name))
        restyle(self, square=True)


class CopyButton(IconButton):
    """A button that copies text, and turns into a tick for a moment."""

    def __init__(self, name: str, text: Callable[[], str]) -> None:
        super().__init__("copy", name, self._copy)
        self._text = text

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._text())
        self.set_icon("completed")
        QTimer.singleShot(_TICK_MS, self, lambda: self.set_icon("copy"))
