"""Where each row and span lies in the chart's viewport."""

import bisect
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter

from PySide6.QtCore import QPointF, QRectF

from desktop_app.client.queries.lanes import Activity, Span, Subject
from desktop_app.client.views import AgentView, Status
from desktop_app.ui.core import marks
from desktop_app.ui.core.marks import Mark
from desktop_app.ui.timeline.axis import Axis

GUTTER = 100  # for the lanes' names
RULER = 20
RIGHT_MARGIN = 20
MARK = 14  # the width of something that took no time
_THINNEST = 3
_MARKED = (Activity.PLAN, Activity.FAILURE, Activity.CANCEL)
_WORK = (Activity.ROOT, Activity.SLOT)
_START = attrgetter("start")


@dataclass(frozen=True, slots=True)
class Row:
    activity: Activity
    number: int  # within its lane
    spans: list[Span]

    def position(self, time: float) -> int:
        """Find the index of the last span that had begun by then, or else of the first."""
        return max(0, bisect.bisect_right(self.spans, time, key=_START) - 1)


@dataclass(slots=True)
class Layout:
    axis: Axis = field(default_factory=lambda: Axis(0, 0))
    rows: list[Row] = field(default_factory=list)
    scale: float = 1.0  # pixels in a second
    row_height: int = 22
    left: int = 0  # how far it is scrolled
    top: int = 0
    agents: Mapping[str, AgentView] = field(default_factory=dict)  # of the run, by ID
    _last_work: dict[Subject, Span] = field(default_factory=dict)

    def show_rows(self, rows: list[Row]) -> None:
        self.rows = rows
        self._last_work = {}
        for span in (span for row in rows for span in row.spans):
            if span.subject.status in (Status.FAILED, Status.COMPLETED) and span.activity in _WORK:
                self._last_work[span.subject] = max(span, self._last_work.get(span.subject, span), key=_START)

    def status(self, span: Span) -> Status:
        """Return the status to draw. Only a turn's last span of work shows how it ended; the others led to a wait."""
        ended_later = span.activity in _WORK and self._last_work.get(span.subject, span) is not span
        return Status.WAITING if ended_later else span.subject.status

    def mark(self, span: Span) -> Mark:
        """Choose a span's icon and tone. Only the work of an agent's latest turn shows how it was judged."""
        status = self.status(span)
        agent = self.agents.get(span.subject.id) if span.activity == Activity.SLOT else None
        if agent is not None and agent.is_verifier and status in (Status.RUNNING, Status.COMPLETED):
            return marks.VERIFYING
        if agent is not None and status.settled and (agent.turn, agent.status) == (span.subject.number, status):
            return marks.of_agent(agent)
        return marks.of_status(status)

    def x(self, time: float) -> float:
        return GUTTER + self.axis.place(time) * self.scale - self.left

    def place(self, x: float) -> float:
        return (x - GUTTER + self.left) / self.scale

    def time(self, x: float) -> float:
        return self.axis.time(self.place(x))

    def y(self, row: int) -> int:
        return row * self.row_height - self.top

    def rows_between(self, top: float, bottom: float) -> range:
        first, last = (int((y + self.top) // self.row_height) for y in (top, bottom))
        return range(max(0, first), min(len(self.rows), last + 1))

    def ends(self, span: Span) -> tuple[float, float]:
        left = self.x(span.start)
        least = MARK if span.activity in _MARKED else _THINNEST
        return left, max(left + least, self.x(self.axis.end if span.end is None else span.end))

    def box(self, row: int, span: Span) -> QRectF:
        left, right = self.ends(span)
        return QRectF(left, self.y(row) + 1, right - left, self.row_height - 3)

    def between(self, row: Row, first: float, last: float) -> Iterator[tuple[Span, float, float]]:
        """Yield each span between two x's, with its ends. Of those that share a few pixels, only the first and last."""
        spans = row.spans
        position = row.position(self.time(first - MARK))
        while position < len(spans):
            left, right = self.ends(spans[position])
            if left > last:
                return
            if right >= first:
                yield spans[position], left, right
            position += 1
            if right - left <= MARK:
                position = max(position, row.position(self.time(math.ceil(right))))

    def at(self, point: QPointF) -> tuple[int, Span] | None:
        for number in self.rows_between(point.y(), point.y()) if point.x() >= GUTTER else ():
            row = self.rows[number]
            position = row.position(self.time(point.x()))
            for span in row.spans[position : position + 2]:
                left, right = self.ends(span)
                if left - 2 <= point.x() <= right + 2:
                    return number, span
        return None
