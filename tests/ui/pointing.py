"""Context menus, the wheel, and what is in sight."""

import contextlib

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QMenu

from tests.ui import driving as ui


def _surface(widget):
    return widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget


def context_menu(widget, point=None):
    surface = _surface(widget)
    point = point or surface.rect().center()
    QApplication.sendEvent(
        surface, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, surface.mapToGlobal(point))
    )
    return ui.find(widget, QMenu)


def copied_by(widget, choice, point=None):
    QApplication.clipboard().clear()
    ui.pick(context_menu(widget, point), choice)
    return clipboard()


def clipboard():
    return ui.until(QApplication.clipboard().text)


def turn_wheel(widget, notches):
    """Upwards, if they are positive."""
    surface = _surface(widget)
    point = QPointF(surface.rect().center())
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    turn = QWheelEvent(point, surface.mapToGlobal(point), QPoint(), QPoint(0, 120 * notches), *keys)
    QApplication.sendEvent(surface, turn)


def in_sight(parent, kind):
    found = [each for each in ui.visible(parent, kind) if not each.visibleRegion().isEmpty()]
    return sorted(found, key=top_of)


def top_of(widget):
    return widget.mapToGlobal(QPoint()).y()


@contextlib.contextmanager
def each_frame(window, look):
    """Yields a list that gains what `look` gives whenever the window is about to be painted."""
    seen = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.UpdateRequest:
                seen.append(look())
            return False

    window.installEventFilter(watcher := Watcher())
    yield seen
    window.removeEventFilter(watcher)
