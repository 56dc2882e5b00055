"""Cards, tabs, and short ways to lay widgets out."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QTabWidget, QVBoxLayout, QWidget

from desktop_app.ui.core.theme import Tone

Part = QWidget | QLayout | int | None  # a number is a gap in pixels, and None takes up the spare room
Margins = tuple[int, int, int, int]
_Box = TypeVar("_Box", bound=QBoxLayout)


def row(*parts: Part, spacing: int = 8, margins: Margins = (0, 0, 0, 0), on: QWidget | None = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(on) if on else QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Margins = (0, 0, 0, 0), on: QWidget | None = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(on) if on else QVBoxLayout(), parts, spacing, margins)


def _filled(box: _Box, parts: tuple[Part, ...], spacing: int, margins: Margins) -> _Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part)
    return box


def move_into(box: QBoxLayout, position: int, widget: QWidget, stretch: int = 0) -> None:
    """Move a widget into this layout from any other, unless it is already there."""
    if box.indexOf(widget) < 0:
        box.insertWidget(position, widget, stretch)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        widget = item.widget()
        if widget is not None:
            discard(widget)
        elif (inner := item.layout()) is not None:
            clear(inner)


def restyle(widget: QWidget, **properties: str | bool) -> None:
    """Set properties that the stylesheet selects on. Qt does not notice a change by itself."""
    changed = {name: value for name, value in properties.items() if widget.property(name) != value}
    for name, value in changed.items():
        widget.setProperty(name, value if isinstance(value, bool) else str(value))
    if changed and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


class Card(QFrame):
    """A rounded box around `body`. A tone other than TEXT tints it."""

    def __init__(self, tone: Tone = Tone.TEXT, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.body = column(margins=(14, 11, 14, 12), on=self)
        self.set_tone(tone)

    def set_tone(self, tone: Tone) -> None:
        restyle(self, tone=tone)


class Tabs(QTabWidget):
    """Tabs marked by an underline."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setUsesScrollButtons(False)
        self.tabBar().setDrawBase(False)
        self.tabBar().setExpanding(False)
        self.tabBar().setCursor(Qt.CursorShape.PointingHandCursor)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
