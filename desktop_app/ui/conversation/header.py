"""An agent's name, what it has spent, and the buttons that hold it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.views import AgentView, RunView
from desktop_app.ui import formatting
from desktop_app.ui.commands import can_mark_done, can_retry
from desktop_app.ui.services import Services
from desktop_app.ui.settings.names import short_model_name
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import Button, ElidingLabel, column, move_into, row

_HEIGHT = 32


class Header(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, commands = services, services.commands
        self._agent_id = self._run_id = ""
        self._name, self._facts = ElidingLabel(look="title"), ElidingLabel(tone=Tone.MUTED)
        self._mark_done = Button("Mark done", lambda: commands.mark_done(self._agent_id))
        self._retry = Button("Retry", lambda: commands.retry(self._agent_id))
        self._pause = Button("Pause", lambda: commands.pause(self._run_id))
        self._pause.setToolTip("Pause the whole run, once the requests in flight have ended")
        self._stop = Button("Stop", lambda: commands.cancel(self._agent_id), "danger")
        self._stop.setToolTip("Cancel this agent and every agent below it")
        self._line = row(self._name, 2, None, self._mark_done, self._retry, self._pause, self._stop)
        self._line.addStrut(_HEIGHT)
        self._box = column(self._line, self._facts, spacing=0, on=self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_facts()

    def _place_facts(self) -> None:
        """Beside the name if they fit there, and otherwise below it."""
        shown = (self._name, self._facts, self._mark_done, self._retry, self._pause, self._stop)
        needed = sum(each.sizeHint().width() + self._line.spacing() for each in shown if not each.isHidden())
        if needed + self._line.spacing() <= self.width():
            move_into(self._line, 2, self._facts)
        else:
            move_into(self._box, 1, self._facts)

    def show_agent(self, agent: AgentView, run: RunView) -> None:
        self._agent_id, self._run_id = agent.id, run.id
        self._name.setText(agent.name)
        spent = formatting.usage(agent.usage)
        if agent.id == run.id and agent.usage.cost is not None:
            spent += f" of {formatting.cost(run.max_cost)}"
        self._facts.setText(formatting.dotted(agent.role, short_model_name(agent.model), spent))
        self._facts.setToolTip(
            formatting.tooltip(
                f"{agent.role} on {short_model_name(agent.model or run.model) or 'no model yet'}\n"
                f"The run has used {run.usage.budget_tokens:,} of its {run.max_tokens:,} tokens."
            )
        )
        unsettled = not run.finished if agent.id == run.id else not agent.status.settled
        self._mark_done.setVisible(can_mark_done(agent))
        self._retry.setVisible(can_retry(agent))
        self._pause.setVisible(unsettled and self._services.commands.can_pause(run.id))
        self._stop.setVisible(unsettled and not self._services.runs.is_unstarted(run.id))
        self._place_facts()
