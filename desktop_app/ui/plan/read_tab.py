"""The plan as rendered Markdown, a page at a time."""

import asyncio

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.plans import plans
from desktop_app.client.views import PlanView
from desktop_app.ui.backend import Backend
from desktop_app.ui.markdown import MarkdownView
from desktop_app.ui.plan.pages import pages_of
from desktop_app.ui.refresher import Refresher
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import Button, Label, column, row


class ReadTab(QWidget):
    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._wanted: tuple[str, int] | None = None  # a plan's ID and version
        self._shown: tuple[str, int] | None = None
        self._pages = [""]
        self._page = 0
        self._refresher = Refresher(backend, self._load)
        self.view = MarkdownView(fit=False)
        self.view.setAccessibleName("The plan")
        self._previous = Button("Previous", lambda: self._turn(-1), small=True)
        self._next = Button("Next", lambda: self._turn(1), small=True)
        self._place = Label(look="small", tone=Tone.MUTED)
        self._pager = QWidget()
        row(self._previous, None, self._place, None, self._next, on=self._pager)
        column(self.view, self._pager, margins=(0, 10, 0, 0), on=self)
        self._show_page()

    def show_plan(self, plan: PlanView) -> None:
        if self._wanted is None or self._wanted[0] != plan.id:
            self._pages = [""]
            self._page = 0
            self._shown = None
            self._show_page()
        self._wanted = plan.id, plan.version
        self._refresher.request()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresher.request()

    async def _load(self) -> None:
        wanted = self._wanted
        if wanted is None or wanted == self._shown or not self.isVisible():
            return
        pages = await asyncio.to_thread(lambda: pages_of(plans.text(*wanted)))
        if wanted == self._wanted:
            self._shown = wanted
            self._pages = pages
            self._page = min(self._page, len(pages) - 1)
            self._show_page()

    def _turn(self, by: int) -> None:
        self._page += by
        self._show_page()
        self.view.verticalScrollBar().setValue(0)

    def _show_page(self) -> None:
        self.view.set_markdown(self._pages[self._page])
        self._place.setText(f"Page {self._page + 1} of {len(self._pages)}")
        self._previous.setEnabled(self._page > 0)
        self._next.setEnabled(self._page < len(self._pages) - 1)
        self._pager.setVisible(len(self._pages) > 1)
