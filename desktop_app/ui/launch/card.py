"""A launch's card, and the cards of its results below it."""

import functools
from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.queries import forecasts, report
from desktop_app.client.runs import steering
from desktop_app.client.views import AgentView, LaunchKind, LaunchState, LaunchView, RunView, Status, Usage
from desktop_app.ui.core import marks
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.launch.approval import Approval
from desktop_app.ui.launch.forecast import ForecastLine
from desktop_app.ui.launch.progress import SegmentedBar, StageLine, stages
from desktop_app.ui.launch.publication import PublicationLine
from desktop_app.ui.results.actions import RetryFailed
from desktop_app.ui.results.cards import ResultCards
from desktop_app.ui.results.files import ChangedFiles
from desktop_app.ui.text import formatting, verification
from desktop_app.ui.widgets import Button, Card, Label, Pill, column, discard, move_into, row

_CANCELLABLE = (LaunchState.PUBLISHING, LaunchState.RUNNING)
_ONE_LINE_WIDTH = 640


class LaunchCard(Card):
    def __init__(self, services: Services, launch: LaunchView) -> None:
        super().__init__()
        self._services = services
        self.launch = launch
        self._cancelling = self._on_branch = False
        self._approval: Approval | None = None
        self._lines: dict[str, PublicationLine] = {}
        self._title = Label(look="strong")
        self._asking = Pill("Awaits approval", Tone.WARNING)
        self.stages = StageLine()
        self._bar = SegmentedBar()
        self._cancel = Button("Cancel", self._begin_cancelling, "danger", small=True)
        self._tally = Label(look="small", tone=Tone.MUTED, wrap=True)
        self._forecast = ForecastLine(services.backend)
        self._ending = Label(wrap=True)
        self._place = Label(look="small", tone=Tone.MUTED, wrap=True)
        self._retry = RetryFailed(services)
        self._top = row(self._title, None, self._asking, self._retry, self._cancel, spacing=12)
        self._middle = column(spacing=6)
        self.body.addLayout(self._top)
        self.body.addWidget(self.stages)
        self.body.addLayout(self._middle)
        for widget in (self._bar, self._tally, self._forecast, self._ending, self._place):
            self.body.addWidget(widget)

    def show_launch(self, launch: LaunchView, run: RunView, children: Sequence[AgentView]) -> None:
        self.launch = launch
        asking = launch.state == LaunchState.APPROVAL
        self._show_count(sum(launch.counts.values()) or len(launch.requested))
        self.stages.show_stages(stages(launch, paused=run.pause is not None))
        self._asking.setVisible(asking)
        self._show_approval(run if asking else None)
        for publication in launch.publications:
            if publication.plan_id not in self._lines:
                self._lines[publication.plan_id] = PublicationLine(self._services, publication)
                self._middle.addWidget(self._lines[publication.plan_id])
            self._lines[publication.plan_id].show_publication(publication)
        self._bar.setVisible(bool(launch.counts))
        counts = marks.count(children)
        self._bar.show_counts(counts)
        self._tally.show_text(formatting.dotted(marks.tally(counts), *_totals(children), _verifying(children)))
        self._retry.show_children(children, least=2)  # one has a button on its own card
        self._place.show_text(_location_text(launch, run))
        self._on_branch = run.branch is not None
        self._show_cancellation()
        self._show_forecast(run)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Put the stages beside the title if they fit, and otherwise below it."""
        super().resizeEvent(event)
        move_into(self._top if self.width() >= _ONE_LINE_WIDTH else self.body, 1, self.stages)

    def _show_count(self, agents: int) -> None:
        self._title.setText(formatting.counted(agents, "agent") if agents else "No agents")

    def _show_approval(self, run: RunView | None) -> None:
        if run is not None:
            if self._approval is None:
                self._approval = Approval(self._services, self.launch, run)
                self._approval.counted.connect(self._show_count)
                self._middle.addWidget(self._approval)
            self._approval.refresh(run)
        elif self._approval is not None:
            discard(self._approval)
            self._approval = None

    def _show_forecast(self, run: RunView) -> None:
        if self.launch.state == LaunchState.RUNNING:
            read = functools.partial(forecasts.of_launch, self._services.backend.session, self.launch.id)
            self._forecast.follow((self.launch.id, run.pause), read, is_live=run.pause is None)
        else:
            self._forecast.clear_forecast()

    def _show_cancellation(self) -> None:
        cancellable = self.launch.state in _CANCELLABLE
        self._cancel.setVisible(cancellable)
        self._cancel.setEnabled(not self._cancelling)
        ending = _ending(self.launch, self._on_branch)
        self._ending.show_text("Cancelling…" if cancellable and self._cancelling else ending)

    def _begin_cancelling(self) -> None:
        self._cancelling = True
        self._show_cancellation()
        self._services.backend.start(self._send_cancellation(), owner=self)

    async def _send_cancellation(self) -> None:
        try:
            await self._services.backend.write(steering.cancel_launch, self.launch.id)
        except Exception:
            self._cancelling = False
            self._show_cancellation()
            raise
        self._cancelling = False
        self._services.runs.catch_up()


class LaunchBlock(QWidget):
    def __init__(self, services: Services, files: ChangedFiles, launch: LaunchView) -> None:
        super().__init__()
        self.card = LaunchCard(services, launch)
        self._results = ResultCards(services, files)
        self._shown: tuple[object, ...] = ()
        column(self.card, self._results, spacing=8, on=self)

    def show_launch(self, launch: LaunchView, parent: AgentView, run: RunView) -> None:
        children = [child for child in parent.children if child.launch_id == launch.id]
        shown = launch, run.pause, run.branch, children
        if shown != self._shown or launch.state == LaunchState.APPROVAL:  # which also depends on the plan pane
            self._shown = shown
            self.card.show_launch(launch, run, children)
            self._results.show_children(children)


def _totals(children: Sequence[AgentView]) -> tuple[str, str]:
    """Format how long they took, once all have settled, and what they have cost."""
    starts = [child.started_at for child in children if child.started_at]
    ends = [child.settled_at for child in children if child.settled_at]
    costs = [child.usage.cost for child in children if child.usage.cost is not None]
    took = formatting.duration(max(ends) - min(starts)) if starts and len(ends) == len(children) else ""
    return took, formatting.cost(sum(costs) if costs else None)


def _verifying(children: Sequence[AgentView]) -> str:
    spent = sum((report.verifier_usage(child) for child in children), Usage())
    return verification.share(spent, sum((child.usage for child in children), Usage()))


def _location_text(launch: LaunchView, run: RunView) -> str | None:
    """Say where the agents work. Until a plan's agents exist, the run may have yet to make its branch."""
    asked_by_model = launch.state == LaunchState.APPROVAL and launch.kind == LaunchKind.CALL
    if not asked_by_model and not (launch.state in _CANCELLABLE and launch.counts):
        return None
    if run.branch:
        return f"Their work joins the branch {run.branch}."
    return f"Agents work in place in {formatting.short_path(run.workspace)}."


def _ending(launch: LaunchView, on_branch: bool) -> str | None:
    if launch.state == LaunchState.DECLINED:
        return "The launch was declined, so no agent started."
    if launch.state != LaunchState.CANCELLED:
        return None
    if not launch.counts:
        return "Cancelled before any agent started." + (" The plans are kept." if launch.publications else "")
    stopped = launch.counts.get(Status.CANCELLED, 0)
    kept = launch.counts.get(Status.COMPLETED, 0) + launch.counts.get(Status.FAILED, 0)
    results = f"kept {formatting.counted(kept, 'result')}" if kept else "there was no result to keep"
    files = "What they changed is kept on their branches." if on_branch else "Files that they changed stay as they are."
    return f"Stopped {formatting.counted(stopped, 'agent')}, and {results}. {files}"
