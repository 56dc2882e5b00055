"""The pages and panes. Each is imported and built when it is first needed, so that the window opens quickly."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from desktop_app.client.queries import reading
from desktop_app.ui.actions import agent_actions
from desktop_app.ui.actions.menu_bar import MenuBar
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.window_state import WindowState
from desktop_app.ui.frame.panes import PaneLayout
from desktop_app.ui.frame.sidebar import Sidebar
from desktop_app.ui.start.workspaces import Workspaces
from desktop_app.ui.widgets.menus import show_menu

if TYPE_CHECKING:
    from desktop_app.ui.conversation.page import ConversationPage
    from desktop_app.ui.inbox.page import InboxPage
    from desktop_app.ui.plan import PlanPane
    from desktop_app.ui.review.page import ReviewPage
    from desktop_app.ui.start.new_conversation import NewConversationPage
    from desktop_app.ui.start.welcome import WelcomePage
    from desktop_app.ui.timeline import TimelinePane

_Page = TypeVar("_Page", bound=QWidget)


class LazyPanes(PaneLayout):
    run_requested = Signal(str)  # a plan's ID
    review_left = Signal()

    def __init__(self, services: Services, actions: MenuBar, workspaces: Workspaces, state: WindowState) -> None:
        sidebar = Sidebar(services)
        pages = QStackedWidget()
        super().__init__(sidebar, pages, state.panes)
        self.sidebar = sidebar
        self.pages = pages
        self._services = services
        self._actions = actions
        self._workspaces = workspaces
        self._state = state
        pages.setMinimumWidth(420)
        pages.addWidget(QWidget())  # for the first paint

    def has(self, part: str) -> bool:
        return part in vars(self)

    @functools.cached_property
    def welcome(self) -> WelcomePage:
        from desktop_app.ui.start.welcome import WelcomePage

        return self._add_page(WelcomePage(self._services.backend, self._actions))

    @functools.cached_property
    def new_conversation(self) -> NewConversationPage:
        from desktop_app.ui.start.new_conversation import NewConversationPage

        page = NewConversationPage(self._services, self._workspaces)
        page.started.connect(self._services.go_to.agent)
        return self._add_page(page)

    @functools.cached_property
    def conversation(self) -> ConversationPage:
        from desktop_app.ui.conversation.page import ConversationPage

        page = ConversationPage(self._services, self._state.drafts)
        page.drafts_changed.connect(lambda: self._state.save())
        return self._add_page(page)

    @functools.cached_property
    def review(self) -> ReviewPage:
        from desktop_app.ui.review.page import ReviewPage

        page = ReviewPage(self._services, self._state)
        page.left.connect(self.review_left)
        return self._add_page(page)

    @functools.cached_property
    def inbox(self) -> InboxPage:
        from desktop_app.ui.inbox.page import InboxPage

        page = InboxPage(self._services)
        page.dismissed.connect(self._actions.inbox.trigger)
        return self._add_page(page)

    @functools.cached_property
    def pane(self) -> PlanPane:
        from desktop_app.ui.plan import PlanPane

        pane = PlanPane(self._services.backend)
        pane.agent_opened.connect(self._services.go_to.agent)
        pane.steps.menu_requested.connect(self._show_agent_menu)
        pane.run_requested.connect(self.run_requested)
        pane.choice_changed.connect(self.refresh_conversation)
        self.plan_holder.box.addWidget(pane)
        return pane

    def _show_agent_menu(self, agent_id: str, at: QPoint) -> None:
        agent = self._services.runs.agents(reading.run_id_of(agent_id))[agent_id]
        show_menu(self.pane, at, agent_actions.steering(self._services, agent))

    @functools.cached_property
    def timeline(self) -> TimelinePane:
        from desktop_app.ui.timeline import TimelinePane

        pane = TimelinePane(self._services)
        self.timeline_holder.box.addWidget(pane)
        return pane

    def refresh_conversation(self) -> None:
        if self.has("conversation"):
            self.conversation.refresh()

    def _add_page(self, page: _Page) -> _Page:
        self.pages.addWidget(page)
        return page
