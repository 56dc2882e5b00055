"""The pane that shows one run's timeline, and keeps it up to date while it is on screen."""

import functools

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.queries.lanes import Activity, Span
from desktop_app.client.queries.timeline import Timeline
from desktop_app.client.views import Changes
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.timeline.chart import Chart
from desktop_app.ui.timeline.scroller import ZOOM_STEP
from desktop_app.ui.widgets import Button, ElidingLabel, IconButton, Label, column, row

_GATHER_MS = 150
_REMEMBERED_RUNS = 4


class TimelinePane(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._timeline_of = functools.lru_cache(_REMEMBERED_RUNS)(Timeline)
        self._undrawn = False
        self.chart = chart = Chart()
        self._caption = ElidingLabel(look="small", tone=Tone.MUTED)
        self._about_span = ""
        self._out = IconButton("minus", "Zoom the timeline out", lambda: chart.zoom(1 / ZOOM_STEP))
        self._in = IconButton("plus", "Zoom the timeline in", lambda: chart.zoom(ZOOM_STEP))
        self._fit = Button("Fit", chart.fit, "quiet", small=True)
        self._fit.setAccessibleName("Fit the timeline")
        self._in.setToolTip("Zoom in: +, or Ctrl and the wheel")
        self._out.setToolTip("Zoom out: -, or Ctrl and the wheel")
        self._fit.setToolTip("Show the whole run: 0")
        self._reading = QTimer(self, singleShot=True)
        self._reading.timeout.connect(self._read)
        title = Label("Timeline", "strong")
        header = row(title, 8, self._caption, None, self._out, self._in, self._fit, spacing=2, margins=(20, 0, 10, 0))
        column(header, chart, spacing=2, margins=(0, 4, 0, 2), on=self)
        self.setAccessibleName("Timeline")
        self.setMinimumHeight(96)
        self.setFocusProxy(chart)
        chart.opened.connect(self._open)
        chart.zoomed.connect(self._show_header)
        chart.described.connect(self._describe)
        services.backend.changed.connect(self._note)
        services.runs.updated.connect(self._show_marks)
        services.runs.ticked.connect(self._tick)
        self._show_header()

    @property
    def run_id(self) -> str | None:
        return self.chart.timeline.run_id if self.chart.timeline else None

    def show_run(self, run_id: str | None) -> None:
        if run_id != self.run_id:
            self.chart.show_timeline(self._timeline_of(run_id) if run_id else None)
            self._reading.start(0)

    def mark_agent(self, agent_id: str | None) -> None:
        """Outline the work of the agent whose conversation is open."""
        self.chart.mark_agent(agent_id)

    def sizeHint(self) -> QSize:
        return QSize(600, 200)

    def showEvent(self, event: QShowEvent) -> None:
        self._undrawn = True
        self._reading.start(0)

    def _note(self, changes: Changes) -> None:
        if self.run_id in changes.run_ids and self.isVisible() and not self._reading.isActive():
            self._reading.start(_GATHER_MS)

    def _read(self) -> None:
        """Read new events. A long run is read over several turns of the event loop, and drawn once."""
        timeline = self.chart.timeline
        if timeline is None or not self.isVisible():
            return
        self._undrawn |= timeline.advance()
        if not timeline.caught_up:
            self._reading.start(1)
        elif self._undrawn:
            self._undrawn = False
            self._show_marks({timeline.run_id})
            self.chart.refresh()
        self._show_header()

    def _show_marks(self, run_ids: set[str]) -> None:
        if self.run_id is not None and self.run_id in run_ids and self.isVisible():
            self.chart.positions.agents = self._services.runs.agents(self.run_id)
            self.chart.viewport().update()

    def _tick(self) -> None:
        run = self._services.runs.by_id.get(self.run_id or "")
        timeline = self.chart.timeline
        if run and run.busy and timeline and timeline.caught_up and self.isVisible():
            self.chart.follow_clock()

    def _describe(self, text: str) -> None:
        self._about_span = text
        self._show_header()

    def _show_header(self) -> None:
        chart = self.chart
        if chart.timeline is None:
            hint = "Open a conversation to see when each of its agents ran."
        else:
            hint = "one lane per slot" if chart.positions.rows else "Nothing has run yet." * chart.timeline.caught_up
        self._caption.setText(self._about_span or hint)
        self._in.setEnabled(chart.can_zoom_in)
        self._out.setEnabled(not chart.fits)
        self._fit.setEnabled(not chart.fits)

    def _open(self, span: Span) -> None:
        go_to = self._services.go_to
        (go_to.plan if span.activity == Activity.PLAN else go_to.agent).emit(span.subject.id)
