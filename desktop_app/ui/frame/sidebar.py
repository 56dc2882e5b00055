"""The conversations above the plans."""

from PySide6.QtWidgets import QFrame

from desktop_app.ui.plan import PlanList
from desktop_app.ui.services import Services
from desktop_app.ui.theme import Tone
from desktop_app.ui.tree.view import ConversationTree
from desktop_app.ui.widgets import Label, column


class Sidebar(QFrame):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setMinimumWidth(200)
        self._runs = services.runs
        self.tree, self.plans = ConversationTree(services), PlanList(services.backend)
        self._none = Label("No conversations yet.", "small", Tone.MUTED)
        self._none.setContentsMargins(8, 2, 0, 0)
        parts = _heading("CONVERSATIONS"), self._none, self.tree, 12, _heading("PLANS"), self.plans
        box = column(*parts, spacing=6, margins=(8, 18, 8, 8), on=self)
        box.addStretch(1)
        services.runs.updated.connect(self._show_emptiness)
        self._show_emptiness()

    def _show_emptiness(self) -> None:
        self._none.setVisible(not self._runs.by_id)


def _heading(text: str) -> Label:
    label = Label(text, "section", Tone.MUTED)
    label.setContentsMargins(8, 0, 0, 0)
    return label
