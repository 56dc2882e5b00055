"""The buttons that steer the selected step: a hold, and the menu of its agent."""

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.runs import holding
from desktop_app.client.views import StepView
from desktop_app.ui.actions.agent_actions import HOLD, RELEASE
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.widgets import Button, row


class StepActions(QWidget):
    menu_requested = Signal(str, QPoint)  # an agent's ID, and a place on the screen

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._step: StepView | None = None
        self._hold = Button(HOLD, self._flip_hold, "link", small=True)
        self._more = Button("More…", self._ask_for_menu, "link", small=True)
        row(self._hold, self._more, spacing=10, on=self)

    def show_step(self, step: StepView) -> None:
        self._step = step
        self._hold.setText(RELEASE if step.held else HOLD)
        self._hold.setVisible(step.waits_in is not None)
        self._more.setVisible(step.agent_id is not None)

    def _flip_hold(self) -> None:
        step = self._step
        backend = self._backend
        if step and step.waits_in:
            backend.start(backend.write(holding.set_held, backend.session, step.waits_in, step.id, not step.held))

    def _ask_for_menu(self) -> None:
        if self._step and self._step.agent_id:
            self.menu_requested.emit(self._step.agent_id, self._more.mapToGlobal(self._more.rect().bottomLeft()))
