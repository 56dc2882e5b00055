"""A launch's stages, and the bar of its children's statuses."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.views import LaunchState, LaunchView, Publication, Status
from desktop_app.ui.core import marks, theme
from desktop_app.ui.core.marks import Mark
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Icon, Label, row

Stage = tuple[str, Status]  # its name, and the status whose look it takes
_AHEAD = (("Approved", Status.PENDING), ("Published", Status.PENDING), ("Running", Status.PENDING))


def stages(launch: LaunchView, *, paused: bool) -> list[Stage]:
    had_no_plans = bool(launch.counts) and not launch.publications
    return [stage for stage in _every_stage(launch, paused) if not (had_no_plans and stage[0] == "Published")]


def _every_stage(launch: LaunchView, paused: bool) -> list[Stage]:
    at_work = Status.PAUSED if paused else Status.RUNNING
    outcomes = {publication.outcome for publication in launch.publications}
    approved = ("Approved", Status.COMPLETED)
    published = ("Published", Status.COMPLETED)
    last = "Settled"
    if Publication.FAILED in outcomes:
        published = ("Not published", Status.FAILED)
    elif Publication.WAITING in outcomes:
        published = ("Publishing", at_work)
    match launch.state:
        case LaunchState.APPROVAL:
            return [*_AHEAD, (last, Status.PENDING)]
        case LaunchState.PUBLISHING:
            # Around its publication, a plan's run makes its branch and tries `setup` and `check`.
            now = "Publishing" if Publication.WAITING in outcomes else "Preparing"
            return [approved, (now, at_work), _AHEAD[2], (last, Status.PENDING)]
        case LaunchState.RUNNING:
            return [approved, published, ("Paused" if paused else "Running", at_work), (last, Status.PENDING)]
        case LaunchState.SETTLED:
            return [approved, published, ("Ran", Status.COMPLETED), (last, Status.COMPLETED)]
        case LaunchState.DECLINED:
            return [("Declined", Status.CANCELLED)]
        case LaunchState.CANCELLED:
            passed = [approved, published] if launch.counts else [approved] if launch.publications else []
            return [*passed, ("Cancelled", Status.CANCELLED)]


class StageLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._places = [(Icon("arrow-right", size=12), Icon(size=12), Label(look="small")) for _ in range(4)]
        row(*(widget for place in self._places for widget in place), None, spacing=4, on=self)
        self.setMinimumWidth(1)

    def show_stages(self, shown: list[Stage]) -> None:
        self.setAccessibleName(", ".join(name for name, status in shown if status != Status.PENDING))
        for position, (arrow, icon, label) in enumerate(self._places):
            name, status = shown[position] if position < len(shown) else ("", Status.PENDING)
            arrow.setVisible(bool(name) and position > 0)
            icon.setVisible(status != Status.PENDING)
            icon.show_status(status)
            label.show_text(name)
            label.set_tone(theme.STATUS_TONES[status])


class SegmentedBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(7)
        self._counts: dict[Mark, int] = {}

    def show_counts(self, counts: dict[Mark, int]) -> None:
        if counts != self._counts:
            self._counts = counts
            self.setAccessibleName(marks.tally(counts))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        total = sum(self._counts.values())
        left = 0.0
        outline.addRoundedRect(QRectF(self.rect()), 3.5, 3.5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor(theme.colours().border))
            for mark, count in self._counts.items():
                if mark.icon != Status.PENDING:
                    segment = QPainterPath()
                    width = self.width() * count / total
                    segment.addRect(QRectF(round(left), -1, round(left + width) - round(left), self.height() + 2))
                    painter.fillPath(outline.intersected(segment), _fill(mark))
                    left += width


def _fill(mark: Mark) -> QColor:
    tone = mark.tone
    fill = QColor(theme.colours().warning_fill) if tone == Tone.WARNING else theme.colour(tone)
    if mark == marks.VERIFYING or (tone == Tone.MUTED and mark != marks.COMPLETED):
        fill.setAlphaF(0.45)
    return fill
