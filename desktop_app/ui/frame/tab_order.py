"""Tab follows the layout. Qt's own order is that of creation, and pages and cards are made as they are needed."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def move_focus(parts: list[QWidget], focused: QWidget | None, *, forward: bool) -> bool:
    if focused is not None and not _is_usable(focused):
        return _focus_ancestor(focused)
    widgets = [widget for part in parts for widget in _in_reading_order(part)][:: 1 if forward else -1]
    start = widgets.index(focused) + 1 if focused in widgets else 0
    for widget in widgets[start:] + widgets[:start]:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.focusProxy() is None:
            widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
            return True
    return False


def _focus_ancestor(gone: QWidget) -> bool:
    """Move the focus from a vanished widget to its container. Qt would pick the next button, for a key to press."""
    holder = gone.parentWidget()
    while holder is not None and (not _is_usable(holder) or holder.focusProxy()):
        holder = holder.parentWidget()
    if holder is not None:
        holder.setFocus()
    return holder is not None


def _is_usable(widget: QWidget) -> bool:
    return widget.isVisible() and widget.isEnabled()


def _in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    if _is_usable(widget) and not widget.isWindow():
        yield widget
        children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        by_position = sorted(children, key=lambda child: (child.y(), child.x()))
        for child in dict.fromkeys([*_laid_out(widget.layout()), *by_position]):
            yield from _in_reading_order(child)


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for item in map(layout.itemAt, range(layout.count())) if layout is not None else ():
        if item is not None:
            widget = item.widget()
            yield from [widget] if widget else _laid_out(item.layout())
