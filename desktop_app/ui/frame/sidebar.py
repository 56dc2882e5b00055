"""The conversations above the plans."""

from PySide6.QtWidgets import QFrame

from desktop_app.ui.plan import PlanList
from desktop_app.ui.services import Services
from desktop_app.ui.theme import Tone
from desktop_app.ui.tree.view import ConversationTree
from desktop_app.ui.widgets import Label, column, row


class Sidebar(QFrame):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self.setObjectName("sidebar")
        self.setMinimumWidth(200)
        self._runs = services.runs
        self.tree, self.plans = ConversationTree(services), PlanList(services.backend)
        self._none = Label("None yet", "small", Tone.MUTED)
        self._none.setContentsMargins(8, 2, 0, 0)
        heading = row(Label("CONVERSATIONS", "section", Tone.MUTED), margins=(8, 0, 0, 0))
        box = column(heading, self._none, self.tree, 12, self.plans, spacing=6, margins=(8, 18, 8, 8), on=self)
        box.setStretchFactor(self.tree, 100)  # up to its own height; the plans take the rest
        box.addStretch(1)
        services.runs.updated.connect(self._show_emptiness)
        self._show_emptiness()

    def _show_emptiness(self) -> None:
        self._none.setVisible(not self._runs.by_id)
