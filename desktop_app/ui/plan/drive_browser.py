"""A dialog that lists the Drive's plans and opens one."""

import asyncio
import re
from collections.abc import Coroutine
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QStackedWidget, QWidget

from desktop_app.client.plans import plan_views, plans
from desktop_app.client.queries.status import overview
from desktop_app.client.views import DrivePlanView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Label, column, row
from desktop_app.ui.widgets.notes import Note, Placeholder
from desktop_app.ui.widgets.row_list import ListRow, RowList

_PLAN_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_MOST_ROWS = 500


class DriveBrowser(QDialog):
    plan_opened = Signal(str)

    def __init__(self, backend: Backend, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._backend = backend
        self._listed: list[DrivePlanView] | None = None
        self._listing_error = ""
        self._matches: list[DrivePlanView] = []
        self._local: set[str] = set()
        self._calls: list[asyncio.Future[Any]] = []
        self._fetching = False
        self.filter = QLineEdit(placeholderText="Filter by title or author, or paste a plan's ID")
        self.filter.setAccessibleName("Filter")
        self.filter.textChanged.connect(self._show)
        self.plans = RowList("Plans on the Drive", stacked=True)
        self.plans.itemDoubleClicked.connect(self._open_chosen)
        self._again = Button("Try again", self._reload, small=True)
        self.placeholder = Placeholder(self._again)
        self.failure = Note(Tone.DANGER)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.placeholder)
        self._stack.addWidget(self.plans)
        self._count = ElidingLabel(look="small", tone=Tone.MUTED)
        self._open = Button("Open", self._open_chosen, "primary")
        self._open.setDefault(True)
        address = overview(backend.session).drive
        where = ElidingLabel(address, "small", Tone.MUTED, Qt.TextElideMode.ElideMiddle)
        heading = column(Label("Plans on the Drive", "title"), where, spacing=2)
        buttons = row(self._count, None, Button("Close", self.reject), self._open)
        parts = heading, self.filter, self.failure, self._stack, buttons
        column(*parts, spacing=12, margins=dialogs.MARGINS, on=self).setStretch(3, 1)
        self.setWindowTitle("Drive")
        self.resize(600, 480)
        self.finished.connect(self._cancel_calls)

    def open(self) -> None:
        super().open()
        self.filter.setFocus()
        self._reload()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Move through the list with the arrows, while the filter keeps the focus."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._matches:
            wanted = self.plans.currentRow() + (1 if event.key() == Qt.Key.Key_Down else -1)
            self.plans.setCurrentRow(max(0, min(self.plans.count() - 1, wanted)))
        else:
            super().keyPressEvent(event)

    def _call(self, coroutine: Coroutine[Any, Any, None]) -> None:
        self._calls.append(self._backend.start(coroutine))

    def _cancel_calls(self) -> None:
        while self._calls:
            self._calls.pop().cancel()
        self._fetching = False

    def _reload(self) -> None:
        self._listed = None
        self._listing_error = ""
        self._show()
        self._call(self._list())

    async def _list(self) -> None:
        try:
            self._listed = await plans.browse_drive(self._backend.session)
        except RetinueError as error:
            self._listing_error = str(error)
        self._local = {plan.id for plan in plan_views.every_plan()}
        self._show()

    def _pasted_id(self) -> str | None:
        found = _PLAN_ID.search(self.filter.text().lower())
        return found[0] if found else None

    def _show(self) -> None:
        words = (self._pasted_id() or self.filter.text()).casefold().split()
        self._matches = [plan for plan in self._listed or () if _matches(plan, words)]
        self.plans.show_rows([self._row(plan) for plan in self._matches[:_MOST_ROWS]])
        self.plans.setCurrentRow(0)
        self._stack.setCurrentWidget(self.plans if self._matches else self.placeholder)
        self._again.setVisible(bool(self._listing_error))
        self.failure.hide()
        self._explain_absence()
        self._show_footer()

    def _row(self, plan: DrivePlanView) -> ListRow:
        detail = formatting.dotted(plan.author, formatting.moment(plan.saved_at), plan.id[:8])
        return ListRow(
            plan.title, detail, formatting.dotted("in your list" * (plan.id in self._local), f"v{plan.versions}")
        )

    def _explain_absence(self) -> None:
        if self._listing_error:
            self.placeholder.say("failed", "The Drive cannot be read", self._listing_error, Tone.DANGER)
        elif self._listed is None:
            self.placeholder.say("drive", "Asking the Drive…", "You can close this at any time.")
        elif self._pasted_id():
            self.placeholder.say("drive", "That ID is not in the list", "Open asks the Drive for it again.")
        elif self._listed:
            self.placeholder.say("drive", "No plan matches", "Try fewer words, or paste the plan's whole ID.")
        else:
            sentence = "A plan appears here once someone publishes it or runs it."
            self.placeholder.say("drive", "Nothing is published yet", sentence)

    def _show_footer(self) -> None:
        count = formatting.counted(len(self._matches), "plan") if self._matches else ""
        self._count.setText(f"The newest {_MOST_ROWS} of {count}" if len(self._matches) > _MOST_ROWS else count)
        self._open.setText("Opening…" if self._fetching else "Open")
        self._open.setEnabled(not self._fetching and bool(self._matches or self._pasted_id()))

    def _open_chosen(self) -> None:
        plan_id = self._matches[self.plans.currentRow()].id if self._matches else self._pasted_id()
        if plan_id and not self._fetching:
            self._fetching = True
            self.failure.hide()
            self._show_footer()
            self._call(self._fetch(plan_id))

    async def _fetch(self, plan_id: str) -> None:
        try:
            await plans.fetch(self._backend.session, plan_id)
        except RetinueError as error:
            self._fetching = False
            self.failure.say(str(error))
            self._show_footer()
            return
        self.plan_opened.emit(plan_id)
        self.accept()


def _matches(plan: DrivePlanView, words: list[str]) -> bool:
    text = f"{plan.title} {plan.author} {plan.id}".casefold()
    return all(word in text for word in words)
