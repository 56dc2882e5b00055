"""A page that keeps to its end, or else holds still, while things come and go above and below."""

from collections.abc import Callable, Sequence

import shiboken6
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop_app.ui.widgets import restyle

_NEAR_END = 12


class Scroller(QScrollArea):
    moved = Signal()  # or its page was laid out anew

    def __init__(self, landmarks: Callable[[], Sequence[QWidget]]) -> None:
        """Build the scroller. `landmarks` lists the widgets that it may hold still, from the top."""
        super().__init__()
        self.following = False
        self.has_end = True  # false while the page stops short of the real end
        self._landmarks = landmarks
        self._held: tuple[QWidget, int] | None = None  # and how far below the top of the view it is
        self._placing = False
        self.page = QWidget()
        self.setWidget(self.page)
        self.page.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # so that text never has to wrap anew
        self.verticalScrollBar().rangeChanged.connect(self._keep_place)
        self.verticalScrollBar().valueChanged.connect(self._note_scrolling)

    @property
    def above(self) -> int:
        """The number of pixels scrolled out of sight at the top."""
        return self.verticalScrollBar().value()

    @property
    def below(self) -> int:
        return self.verticalScrollBar().maximum() - self.above

    def keep_to_end(self) -> None:
        self.following = True
        self._held = None
        self._keep_place()

    def hold(self, widget: QWidget, at: int | None = None) -> None:
        """Keep a widget `at` pixels below the top of the view, or where it is."""
        self.following = False
        self._held = (widget, self._top_of(widget) - self.above if at is None else at)
        self._keep_place()

    def hold_view(self) -> None:
        """Anchor the view to what it shows. Call this before adding or dropping widgets out of sight."""
        if not self.following and not self._holds_something() and (landmarks := self._landmarks()):
            mark = next((each for each in reversed(landmarks) if each.y() <= self.above), landmarks[0])
            self._held = mark, mark.y() - self.above

    def follow_if_at_end(self) -> None:
        if self.has_end and self.above and not self.below:
            self.following = True
            self._held = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        handled = super().eventFilter(watched, event)
        if watched is self.page and event.type() == QEvent.Type.LayoutRequest:
            self.event(event)  # Qt would resize the page later, and paint a frame with its parts squeezed
        if watched is self.page and event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._keep_place()
        return handled

    def _top_of(self, widget: QWidget) -> int:
        return widget.mapTo(self.page, QPoint()).y()

    def _holds_something(self) -> bool:
        return self._held is not None and shiboken6.isValid(self._held[0]) and self._held[0].isVisibleTo(self.page)

    def _note_scrolling(self) -> None:
        if not self._placing:
            self.following = self.has_end and self.below <= _NEAR_END
            self._held = None
            self.hold_view()
            self.moved.emit()

    def _keep_place(self) -> None:
        bar = self.verticalScrollBar()
        self._placing = True
        restyle(bar, idle=bar.maximum() == 0)
        if self.following:
            bar.setValue(bar.maximum())
        elif self._held is not None and self._holds_something():
            bar.setValue(self._top_of(self._held[0]) - self._held[1])
        else:
            bar.setValue(bar.value())  # within the new range, which Qt would do next as if a person had scrolled
        self._placing = False
        self.moved.emit()
