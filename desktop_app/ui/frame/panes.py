"""The sidebar, the page, the plan pane and the timeline side by side, at the sizes that a person left them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from desktop_app.ui.core.window_state import Panes
from desktop_app.ui.widgets import column

_SIDEBAR_SHARE = 0.21
_NARROWEST_SIDEBAR = 256
_WIDEST_SIDEBAR = 340
_PLAN_SHARE = 0.29
_TIMELINE_SHARE = 0.24
_LOWEST_TIMELINE = 192  # the lanes of a plain run, under the default limit


class PaneHolder(QWidget):
    """Room for a pane that is built when it is first needed."""

    def __init__(self) -> None:
        super().__init__()
        self.box = column(on=self)


class PaneLayout(QSplitter):
    def __init__(self, sidebar: QWidget, pages: QWidget, chosen: Panes) -> None:
        super().__init__()
        self._chosen = chosen
        self._sidebar = sidebar
        self.plan_holder = PaneHolder()
        self.timeline_holder = PaneHolder()
        self._across = QSplitter()
        self._down = QSplitter(Qt.Orientation.Vertical)
        for splitter, parts, growing in (
            (self._across, (pages, self.plan_holder), 0),
            (self._down, (self._across, self.timeline_holder), 0),
            (self, (sidebar, self._down), 1),
        ):
            for part in parts:
                splitter.addWidget(part)
            splitter.setHandleWidth(1)
            splitter.setChildrenCollapsible(False)
            splitter.setStretchFactor(growing, 1)
        self.splitterMoved.connect(lambda: setattr(chosen, "sidebar_width", sidebar.width()))
        self._across.splitterMoved.connect(lambda: setattr(chosen, "plan_width", self.plan_holder.width()))
        self._down.splitterMoved.connect(lambda: setattr(chosen, "timeline_height", self.timeline_holder.height()))
        self.show_panes(sidebar=chosen.sidebar, plan=False, timeline=False)

    def show_panes(self, *, sidebar: bool, plan: bool, timeline: bool) -> None:
        for pane, shown in ((self._sidebar, sidebar), (self.plan_holder, plan), (self.timeline_holder, timeline)):
            if pane.isHidden() == shown:
                pane.setVisible(shown)
                self._distribute_sizes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._distribute_sizes()

    def _distribute_sizes(self) -> None:
        chosen = self._chosen
        width = self.width()
        sidebar = chosen.sidebar_width or min(max(_NARROWEST_SIDEBAR, round(width * _SIDEBAR_SHARE)), _WIDEST_SIDEBAR)
        plan = chosen.plan_width or round(width * _PLAN_SHARE)
        timeline = chosen.timeline_height or max(_LOWEST_TIMELINE, round(self.height() * _TIMELINE_SHARE))
        self.setSizes([sidebar, max(1, width - sidebar - 1)])
        self._down.setSizes([max(1, self.height() - timeline - 1), timeline])
        self._across.setSizes([max(1, self._down.width() - plan - 1), plan])
