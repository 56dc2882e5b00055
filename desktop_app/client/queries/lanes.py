"""Stretches of time, laid in rows so that none covers another."""

import heapq
from dataclasses import dataclass
from enum import StrEnum

from desktop_app.domain.statuses import Pause, Status


class Activity(StrEnum):
    """What a lane holds, in the order in which lanes are shown."""

    ROOT = "root"
    SLOT = "slot"
    PLAN = "plan"
    CHILDREN = "children"
    PERSON = "person"
    MERGE = "merge"
    PAUSE = "pause"
    FAILURE = "failure"
    CANCEL = "cancel"


@dataclass(slots=True, eq=False)
class Subject:
    """One turn of an agent, or one version of a plan. Its spans share it, and so show how it stands now."""

    id: str
    name: str
    status: Status
    number: int = 1  # of the turn or the version
    error: str | None = None


@dataclass(slots=True, eq=False)
class Span:
    activity: Activity
    subject: Subject
    start: float
    end: float | None = None  # None while it lasts
    others: int = 0  # how many more it stands for
    pause: Pause | None = None  # why the run paused, or why this work was cut off


class Lane:
    """Each span takes the first free row. Past `most_rows`, one span in a further row stands for all the rest."""

    def __init__(self, activity: Activity, most_rows: int | None = None) -> None:
        self.activity = activity
        self.rows: list[list[Span]] = []  # each in order of time
        self._most_rows = most_rows
        self._free: list[int] = []
        self._row_of: dict[Span, int] = {}
        self._crowd = 0

    def begin(self, span: Span) -> Span:
        """Add a span, and return the one to end, which in a crowd is the one that stands for it."""
        number = heapq.heappop(self._free) if self._free else len(self._row_of) - bool(self._crowd)
        if number == len(self.rows):
            self.rows.append([])
        row = self.rows[number]
        if number == self._most_rows:
            self._crowd += 1
            if self._crowd > 1:
                row[-1].others += 1
                return row[-1]
        if row:
            span.start = max(span.start, row[-1].end or 0)
        row.append(span)
        self._row_of[span] = number
        return span

    def end(self, span: Span, at: float) -> None:
        number = self._row_of[span]
        if number == self._most_rows:
            self._crowd -= 1
            if self._crowd:
                return
        else:
            heapq.heappush(self._free, number)
        del self._row_of[span]
        span.end = max(at, span.start)
