"""The conversations above the plans."""

import functools
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from desktop_app.client.queries.filters import Filter, Show
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.tree.filter_bar import FilterBar
from desktop_app.ui.tree.view import ConversationTree
from desktop_app.ui.widgets import Button, Label, column, row

if TYPE_CHECKING:
    from desktop_app.ui.plan import PlanList


class Sidebar(QFrame):
    plan_opened = Signal(str)
    plan_deletion_requested = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setMinimumWidth(200)
        self._backend = services.backend
        self.tree = ConversationTree(services)
        self.filter = FilterBar()
        self._none = Label(look="small", tone=Tone.MUTED, wrap=True)
        self._none.setContentsMargins(8, 4, 8, 0)
        self._clear = Button("Show all", self.filter.clear, "link", small=True)
        empty = self._none, row(7, self._clear, None, spacing=0)
        parts = self.filter, 6, _heading("CONVERSATIONS"), *empty, self.tree, 12, _heading("PLANS"), None
        self._box = column(*parts, spacing=5, margins=(8, 10, 8, 8), on=self)
        self.filter.changed.connect(self.tree.listing.set_filter)
        self.filter.left.connect(self.tree.setFocus)
        self.tree.conversations.updated.connect(self._show_emptiness)
        self._show_emptiness()

    @functools.cached_property
    def plans(self) -> "PlanList":
        from desktop_app.ui.plan import PlanList

        plans = PlanList(self._backend)
        plans.plan_opened.connect(self.plan_opened)
        plans.deletion_requested.connect(self.plan_deletion_requested)
        self._box.insertWidget(self._box.count() - 1, plans)
        return plans

    def _show_emptiness(self) -> None:
        wanted = self.tree.listing.filter
        empty = not self.tree.conversations.rowCount()
        sentences = {
            Filter(): "To start one, drop a plan on the window or press New conversation.",
            Filter(show=Show.ARCHIVED): "Nothing is archived.",
        }
        self._none.show_text(sentences.get(wanted, "Nothing passes this filter.") if empty else None)
        self._clear.setVisible(empty and wanted != Filter())


def _heading(text: str) -> Label:
    label = Label(text, "section", Tone.MUTED)
    label.setContentsMargins(8, 0, 0, 0)
    return label
