"""Which page is shown, and which plan and timeline go with it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from desktop_app.client.plans import plan_views
from desktop_app.client.queries import reading
from desktop_app.client.views import AgentView, Changes, LaunchKind, RunView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.actions.menu_bar import MenuBar
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.window_state import WindowState
from desktop_app.ui.frame.lazy_panes import LazyPanes
from desktop_app.ui.start.workspaces import Workspaces

if TYPE_CHECKING:
    from desktop_app.ui.conversation.composer import Composer

_TIMELINE_ROOM = 720  # the height from which it is shown unasked
_MAX_HISTORY = 100


class CentralWidget(LazyPanes):
    shown = Signal()  # another page, agent or pane

    def __init__(self, services: Services, actions: MenuBar, workspaces: Workspaces, state: WindowState) -> None:
        super().__init__(services, actions, workspaces, state)
        self._runs = services.runs
        self.plan_id: str | None = None
        self._last_ask = ""
        self._was_archived = False
        self._before_inbox: str | None = None
        self.history: list[str] = []  # the agents that were open before, the latest last
        go_to = services.go_to
        for signal in (go_to.agent, self.sidebar.tree.agent_selected):
            signal.connect(self.open_agent)
        for signal in (go_to.plan, self.sidebar.plan_opened):
            signal.connect(self.open_plan)
        go_to.steps.connect(self._open_steps)
        go_to.coverage.connect(self._open_coverage)
        go_to.proposal.connect(self._propose_order)
        go_to.entry.connect(self._open_entry)
        go_to.composer.connect(self._write_to)
        go_to.changes.connect(self._open_changes)
        go_to.evidence.connect(self._open_evidence)
        for signal in (go_to.results, self.review_left):
            signal.connect(self.leave_review)
        go_to.away.connect(self._leave)
        services.runs.updated.connect(self._follow_run)
        services.backend.changed.connect(self._show_new_plan)

    @property
    def agent(self) -> AgentView | None:
        return self.conversation.agent if self.has("conversation") else None

    @property
    def run(self) -> RunView | None:
        return self._runs.by_id.get(self.agent.run_id) if self.agent else None

    @property
    def is_blank(self) -> bool:
        return self.pages.currentIndex() == 0

    @property
    def in_inbox(self) -> bool:
        return self.has("inbox") and self.pages.currentWidget() is self.inbox

    @property
    def in_review(self) -> bool:
        return self.has("review") and self.pages.currentWidget() is self.review

    @property
    def composer(self) -> "Composer | None":
        """The composer of the page that is shown, if it has one in sight."""
        composer: Composer | None = getattr(self.pages.currentWidget(), "composer", None)
        return composer if composer and not composer.isHidden() else None

    def open_agent(self, agent_id: str) -> None:
        self._runs.catch_up()
        try:
            run_id = reading.run_id_of(agent_id)
        except RetinueError:  # its run has been deleted, or replaced before it started
            return
        agent = self._runs.agents(run_id).get(agent_id)
        if agent is None:
            return
        same_run = self.agent is not None and self.agent.run_id == run_id
        self._push_history(agent_id)
        self._was_archived = self._runs.by_id[run_id].archived
        self.conversation.show_agent(agent)
        if self.pages.currentWidget() is not self.conversation:
            typing = self.sidebar.tree if self.sidebar.tree.hasFocus() else self.conversation.composer
            self.pages.setCurrentWidget(self.conversation)
            typing.setFocus()  # Qt would give it to the first button, which a space then presses
        self.sidebar.tree.select(run_id, agent_id)
        if not same_run:
            plan_id = next(filter(None, map(_plan_of, dict.fromkeys([agent_id, run_id]))), None)
            self._set_plan(plan_id, steps=plan_id is not None and _plan_run_by(run_id) is not None)
        elif own := _plan_of(agent_id):
            self._set_plan(own)
        self._arrange()

    def leave_review(self) -> None:
        if self.in_review and self.agent is not None:
            self.open_agent(self.agent.id)

    def reopen_agent(self) -> None:
        agent = self.agent
        if agent is not None:
            self.conversation.show_agent(None)
            self.open_agent(agent.id)

    def open_welcome(self) -> None:
        self._open_page(self.welcome)
        self.setFocus()  # or the first button would wear the focus ring

    def open_new_conversation(self, plan_ids: list[str]) -> None:
        self._open_page(self.new_conversation)
        composer = self.new_conversation.composer
        composer.attach(plan_ids)
        composer.setFocus()
        self._set_plan(next(iter(plan_ids or composer.plan_ids), None))
        self._arrange()

    def toggle_inbox(self) -> None:
        if not self.in_inbox:
            self._before_inbox = self.agent.id if self.agent else None
            self._open_page(self.inbox)
            self.inbox.setFocus()
            return
        if self._before_inbox:
            self.open_agent(self._before_inbox)
        if self.in_inbox:
            self.open_welcome()

    def open_next_ask(self) -> None:
        if asks := self._runs.asks:
            known = [ask.id for ask in asks]
            ask = asks[(known.index(self._last_ask) + 1) % len(asks) if self._last_ask in known else 0]
            self._last_ask = ask.id
            self.open_agent(ask.agent_id)
            self.conversation.reveal(ask)
        elif stuck := self._runs.stuck():
            self.open_agent(stuck[0].id)

    def go_back(self) -> None:
        if self.in_review:
            self.leave_review()
            return
        here = self.agent.id if self.agent else None
        while self.history and (self.agent.id if self.agent else None) == here:  # past those that have been deleted
            agent_id = self.history[-1]
            earlier = self.history[:-1]
            self.open_agent(agent_id)
            self.history = earlier
        self.shown.emit()

    def open_plan(self, plan_id: str, *, steps: bool = False) -> None:
        if not plan_views.exists(plan_id):
            self._services.go_to.notice.emit("That plan has been deleted.")
            return
        self.leave_review()
        self._state.panes.plan = True
        self._set_plan(plan_id, steps=steps)
        self._arrange()

    def show_pane(self, name: str, shown: bool) -> None:
        self.leave_review()
        setattr(self._state.panes, name, shown)
        self._arrange()

    def focus_next_pane(self) -> None:
        page = self.composer or self.pages.currentWidget() or self.pages
        stops: list[tuple[QWidget, QWidget]] = [(self.sidebar, self.sidebar.tree), (self.pages, page)]
        if self.plan_holder.isVisible():
            stops.append((self.plan_holder, self.pane.tabs))
        if self.timeline_holder.isVisible():
            stops.append((self.timeline_holder, self.timeline))
        stops = [stop for stop in stops if stop[0].isVisible()]
        focused = QApplication.focusWidget()
        here = next((number for number, (area, _) in enumerate(stops) if focused and area.isAncestorOf(focused)), -1)
        stops[(here + 1) % len(stops)][1].setFocus(Qt.FocusReason.TabFocusReason)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        if self.in_review:
            self.show_panes(sidebar=False, plan=False, timeline=False)
            self.shown.emit()
            return
        chosen = self._state.panes
        run = self.run
        suits = run is not None and bool(run.counts) and self.height() >= _TIMELINE_ROOM
        timeline = run is not None and (suits if chosen.timeline is None else chosen.timeline)
        if timeline or self.has("timeline"):
            self.timeline.show_run(run.id if run else None)
            self.timeline.mark_agent(self.agent.id if self.agent else None)
        self.show_panes(sidebar=chosen.sidebar, plan=chosen.plan and self.plan_id is not None, timeline=timeline)
        self.shown.emit()

    def _set_plan(self, plan_id: str | None, *, steps: bool = False) -> None:
        if plan_id != self.plan_id:
            self.plan_id = plan_id
            self.pane.show_plan(plan_id)
        self.sidebar.plans.select(plan_id)
        if steps and plan_id:
            self.pane.show_steps()

    def _open_page(self, page: QWidget) -> None:
        if self.agent is not None:
            self._push_history(None)
            self.conversation.show_agent(None)
        self.sidebar.tree.select(None)
        self.pages.setCurrentWidget(page)
        self._set_plan(None)
        self._arrange()

    def _push_history(self, next_id: str | None) -> None:
        if self.agent is not None and self.agent.id != next_id:
            self.history = [*self.history[-_MAX_HISTORY:], self.agent.id]

    def _open_steps(self, plan_id: str) -> None:
        self.open_plan(plan_id, steps=True)
        self.pane.steps.graph.enter()

    def _open_coverage(self, plan_id: str) -> None:
        self._open_steps(plan_id)
        self.pane.show_coverage()

    def _propose_order(self, plan_id: str) -> None:
        self.open_plan(plan_id, steps=True)
        self.pane.steps.propose_order(plan_id)

    def _open_entry(self, agent_id: str, entry_id: int) -> None:
        self.open_agent(agent_id)
        if self.agent and self.agent.id == agent_id:
            self.conversation.reveal_entry(entry_id)

    def _write_to(self, agent_id: str) -> None:
        self.open_agent(agent_id)
        self.conversation.focus_composer()

    def _open_changes(self, agent_id: str) -> None:
        """Fill the window with the review. The conversation of that run stays behind it, to return to."""
        agent = self._runs.agents(self.agent.run_id).get(agent_id) if self.agent else None
        if agent is None:
            self.open_agent(agent_id)
            agent = self.agent
        if agent is not None and agent.id == agent_id:
            known = self.conversation.tabs.work if self.agent and self.agent.id == agent_id else None
            self.pages.setCurrentWidget(self.review)
            self._arrange()
            self.review.show_agent(agent, known)

    def _open_evidence(self, agent_id: str) -> None:
        self.open_agent(agent_id)
        self.conversation.tabs.show_evidence()

    def _leave(self, run_id: str) -> None:
        if self.agent is not None and self.agent.run_id == run_id:
            self.open_welcome()
        for agent_id in self._runs.agents(run_id):
            self._state.drafts.pop(agent_id, None)

    def _follow_run(self, run_ids: set[str]) -> None:
        agent = self.agent
        if agent is None or agent.run_id not in run_ids:
            return
        run = self.run
        if run is None:
            self.open_welcome()
            self._state.drafts.pop(agent.id, None)
        elif run.archived and not self._was_archived:
            self.open_welcome()
        else:
            self._was_archived = run.archived
            self._arrange()

    def _show_new_plan(self, changes: Changes) -> None:
        """Open the plan pane when the shown agent writes its first plan, and close it on a deleted one."""
        if self.plan_id in changes.plan_ids and not plan_views.exists(self.plan_id or ""):
            self._set_plan(None)
            self._arrange()
        if changes.plan_ids and self.plan_id is None and self.agent and (plan_id := _plan_of(self.agent.id)):
            self._set_plan(plan_id)
            self._arrange()


def _plan_run_by(agent_id: str) -> str | None:
    return next((launch.plan_id for launch in reading.launches(agent_id) if launch.kind == LaunchKind.PLAN), None)


def _plan_of(agent_id: str) -> str | None:
    """Find the plan whose steps an agent runs, or else the plan of its own that changed last."""

    if plan_id := _plan_run_by(agent_id):
        return plan_id
    latest = max(plan_views.owned_by(agent_id), key=lambda plan: plan.updated_at, default=None)
    return latest.id if latest else None
