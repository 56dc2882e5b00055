"""The sidebar, the page and the plan pane, and which of their contents go together."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget

from desktop_app.client import plans, reading
from desktop_app.client.views import AgentView, Changes
from desktop_app.errors import RetinueError
from desktop_app.ui.conversation.composer import Composer
from desktop_app.ui.conversation.page import ConversationPage
from desktop_app.ui.frame.sidebar import Sidebar
from desktop_app.ui.plan import PlanPane
from desktop_app.ui.services import Services
from desktop_app.ui.start.new_conversation import NewConversationPage
from desktop_app.ui.start.welcome import WelcomePage

_SIDEBAR_SHARE, _PLAN_SHARE = 0.21, 0.29


class Stage(QSplitter):
    shown = Signal()  # another page or agent

    def __init__(
        self,
        services: Services,
        pane: PlanPane,
        welcome: WelcomePage,
        new_conversation: NewConversationPage,
        drafts: dict[str, str],
    ) -> None:
        super().__init__()
        self._runs = services.runs
        self.pane, self.welcome, self.new_conversation = pane, welcome, new_conversation
        self.sidebar, self.conversation = Sidebar(services), ConversationPage(services, drafts)
        self.plan_id: str | None = None
        self._last_ask = ""
        self._pages = QStackedWidget()
        self._pages.setMinimumWidth(420)
        for page in (welcome, new_conversation, self.conversation):
            self._pages.addWidget(page)
        for part in (self.sidebar, self._pages, pane):
            self.addWidget(part)
        pane.hide()
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(1, 1)
        go_to = services.go_to
        for signal in (go_to.agent, pane.agent_opened, self.sidebar.tree.agent_selected):
            signal.connect(self.open_agent)
        for signal in (go_to.plan, self.sidebar.plans.plan_opened):
            signal.connect(self.open_plan)
        go_to.steps.connect(self._open_steps)
        go_to.composer.connect(self._write_to)
        go_to.changes.connect(self._open_changes)
        pane.choice_changed.connect(self._recount)
        services.runs.updated.connect(self._leave_if_deleted)
        services.backend.changed.connect(self._show_new_plan)

    @property
    def agent(self) -> AgentView | None:
        return self.conversation.agent

    @property
    def composer(self) -> Composer | None:
        """The one on the page that is shown."""
        page = self._pages.currentWidget()
        if isinstance(page, ConversationPage | NewConversationPage) and not page.composer.isHidden():
            return page.composer
        return None

    def share_out(self, width: int) -> None:
        sidebar, pane = min(round(width * _SIDEBAR_SHARE), 320), round(width * _PLAN_SHARE)
        self.setSizes([sidebar, width - sidebar - (0 if self.pane.isHidden() else pane), pane])

    def open_agent(self, agent_id: str) -> None:
        self._runs.catch_up()
        try:
            run_id = reading.run_id_of(agent_id)
        except RetinueError:  # its run was never started, and a newer one has replaced it
            return
        if (agent := self._runs.agents(run_id).get(agent_id)) is None:
            return
        same_run = self.agent is not None and self.agent.run_id == run_id
        self.conversation.show_agent(agent)
        if self._pages.currentWidget() is not self.conversation:
            typing = self.sidebar.tree if self.sidebar.tree.hasFocus() else self.conversation.composer
            self._pages.setCurrentWidget(self.conversation)
            typing.setFocus()  # Qt would give it to the first button, which a space then presses
        self.sidebar.tree.select(run_id, agent_id)
        if not same_run:
            self.open_plan(_plan_of(agent_id) or _plan_of(run_id), steps=_plan_run_by(run_id) is not None)
        elif own := _plan_of(agent_id):
            self.open_plan(own)
        self.shown.emit()

    def open_new_conversation(self, plan_ids: list[str]) -> None:
        self._leave_conversation()
        self._pages.setCurrentWidget(self.new_conversation)
        composer = self.new_conversation.composer
        composer.attach(plan_ids)
        composer.setFocus()
        self.open_plan(next(iter(plan_ids or composer.plan_ids), None))

    def open_next_ask(self) -> None:
        if asks := self._runs.asks:
            known = [ask.id for ask in asks]
            ask = asks[(known.index(self._last_ask) + 1) % len(asks) if self._last_ask in known else 0]
            self._last_ask = ask.id
            self.open_agent(ask.agent_id)
            self.conversation.reveal(ask)

    def open_plan(self, plan_id: str | None, *, steps: bool = False) -> None:
        if plan_id != self.plan_id:
            self.plan_id = plan_id
            self.pane.show_plan(plan_id)
            self.pane.setVisible(plan_id is not None)
        self.sidebar.plans.select(plan_id)
        if steps:
            self.pane.show_steps()

    def _open_steps(self, plan_id: str) -> None:
        self.open_plan(plan_id, steps=True)

    def _write_to(self, agent_id: str) -> None:
        self.open_agent(agent_id)
        self.conversation.focus_composer()

    def _open_changes(self, agent_id: str) -> None:
        self.open_agent(agent_id)
        self.conversation.show_changes()

    def _recount(self) -> None:
        self.conversation.refresh()

    def _leave_conversation(self) -> None:
        self.conversation.show_agent(None)
        self.sidebar.tree.select(None)
        self.shown.emit()

    def _leave_if_deleted(self) -> None:
        if self.agent is not None and self.agent.run_id not in self._runs.by_id:
            self._leave_conversation()
            self._pages.setCurrentWidget(self.welcome)

    def _show_new_plan(self, changes: Changes) -> None:
        """A plan that the shown agent writes appears beside it."""
        if changes.plan_ids and self.plan_id is None and self.agent and (plan_id := _plan_of(self.agent.id)):
            self.open_plan(plan_id)


def _plan_run_by(agent_id: str) -> str | None:
    return next((launch.plan_id for launch in reading.launches(agent_id) if launch.call_id is None), None)


def _plan_of(agent_id: str) -> str | None:
    """The plan whose steps it runs, or else the one of its own that changed last."""
    latest = max(plans.owned_by(agent_id), key=lambda plan: plan.updated_at, default=None)
    return _plan_run_by(agent_id) or (latest.id if latest else None)
