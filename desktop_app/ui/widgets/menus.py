"""Menus that pop up, and what a widget adds to the context menus of those inside it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from desktop_app.ui.text import formatting
from desktop_app.ui.widgets.buttons import IconButton

Choice = tuple[str, Callable[[], object]]


class OffersChoices:
    def choices(self) -> list[Choice]:
        raise NotImplementedError


def copying(name: str, text: str) -> Choice:
    return name, lambda: QApplication.clipboard().setText(text)


def show_menu(parent: QWidget, at: QPoint, *groups: Sequence[Choice]) -> None:
    if not any(groups):
        return
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for group in groups:
        menu.addSeparator()  # Qt leaves out those at an edge or in a row
        for name, act in group:
            menu.addAction(formatting.menu_text(name)).triggered.connect(lambda _=False, act=act: act())
    edge = parent.window().geometry().right()  # past which a button at the right would open it
    menu.popup(QPoint(min(at.x(), edge - menu.sizeHint().width()), at.y()))


def show_context_menu(widget: QWidget, at: QPoint, own: Sequence[Choice] = ()) -> None:
    around: list[Choice] = []
    each: QWidget | None = widget
    while each is not None:
        around += each.choices() if isinstance(each, OffersChoices) else []
        each = each.parentWidget()
    show_menu(widget, at, own, around)


class MoreButton(IconButton):
    """A button whose menu is built when it is pressed."""

    def __init__(self, name: str, groups: Callable[[], Sequence[Sequence[Choice]]]) -> None:
        super().__init__("more", name)
        self.clicked.connect(lambda: show_menu(self, self.mapToGlobal(self.rect().bottomLeft()), *groups()))
