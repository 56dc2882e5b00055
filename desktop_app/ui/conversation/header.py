"""An agent's name, how it stands, what it has spent, and the buttons that hold it."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from desktop_app.client.runs import steering
from desktop_app.client.views import AgentView, RunView
from desktop_app.ui.actions import agent_actions
from desktop_app.ui.actions.agent_actions import HOLD, MARK_DONE, PAUSE, REDO, RELEASE, RETRY, STOP
from desktop_app.ui.core import marks
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.forks import actions as fork_actions
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import short_model_name
from desktop_app.ui.widgets import Button, Choice, ElidingLabel, Icon, MoreButton, column, move_into, row

_HEIGHT = 32
_SAYING_MS = 2000


class Header(QWidget):
    def __init__(self, services: Services, copy_conversation: Callable[[], None]) -> None:
        super().__init__()
        self._services = services
        self._copy_conversation = copy_conversation
        self._offered: dict[str, Callable[[], object]] = {}
        self._shown: tuple[AgentView, RunView] | None = None
        self._agent_id = ""
        self._stopping: set[str] = set()
        self._icon = Icon(size=15)
        self._name = ElidingLabel(look="title")
        self._facts = ElidingLabel(tone=Tone.MUTED)
        self._mark_done = Button(MARK_DONE, lambda: self._offered[MARK_DONE]())
        self._retry = Button(RETRY, lambda: self._offered[RETRY]())
        self._redo = Button(REDO, lambda: self._offered[REDO]())
        self._hold = Button("Hold", lambda: self._offered[HOLD]())
        self._hold.setToolTip("Keep this step, and those that wait for it, from starting until you release it")
        self._release = Button(RELEASE, lambda: self._offered[RELEASE]())
        self._pause = Button("Pause", lambda: self._offered[PAUSE]())
        self._pause.setToolTip("Pause the whole run, once the requests in flight have ended")
        self._stop = Button("Stop", self._begin_stopping, "danger")
        self._stop.setToolTip("Cancel this agent and every agent below it")
        self._back = Button("Back to the evidence", self._open_parent)
        self._compare = Button("Compare", self._compare_forks, icon="branch")
        self._compare.setToolTip("Compare this fork with its original and the other forks")
        more = MoreButton("More", self._menu)
        for_a_step = self._mark_done, self._retry, self._redo, self._hold, self._release
        self._buttons = self._back, self._compare, *for_a_step, self._pause, self._stop, more
        self._line = row(self._icon, self._name, 2, None, *self._buttons)
        self._line.addStrut(_HEIGHT)
        self._box = column(self._line, self._facts, spacing=0, on=self)
        self._saying = QTimer(self, singleShot=True, interval=_SAYING_MS)
        self._saying.timeout.connect(self._fill)

    def show_agent(self, agent: AgentView, run: RunView) -> None:
        if agent.id != self._agent_id:
            self._saying.stop()
        self._shown = (agent, run)
        self._agent_id = agent.id
        self._fill()

    def say(self, news: str) -> None:
        """Show a notice for a moment, in place of the facts."""
        self._saying.start()
        self._facts.setText(news)
        self._facts.set_tone(Tone.SUCCESS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_facts()

    def _place_facts(self) -> None:
        """Put the facts beside the name if they fit, and otherwise below it."""
        shown = (self._name, self._facts, *self._buttons)
        needed = sum(each.sizeHint().width() + self._line.spacing() for each in shown if not each.isHidden())
        if needed + self._icon.width() + 2 * self._line.spacing() <= self.width():
            move_into(self._line, 3, self._facts)
        else:
            move_into(self._box, 1, self._facts)

    def _fill(self) -> None:
        if self._shown is None:
            return
        agent, run = self._shown
        self._icon.show_mark(marks.of_agent(agent))
        self._name.setText(agent.name)
        services = self._services
        offered = dict([*agent_actions.steering(services, agent), *agent_actions.pausing(services, agent)])
        self._offered = offered
        self._back.setText("Back to the run" if agent.is_orderer else "Back to the evidence")
        self._back.setVisible(agent.is_hidden)
        self._compare.setVisible(run.fork is not None and agent.status.settled and not agent.is_hidden)
        self._mark_done.setVisible(MARK_DONE in offered)
        self._retry.setVisible(MARK_DONE in offered)
        self._redo.setVisible(REDO in offered)
        self._hold.setVisible(HOLD in offered and STOP in offered)
        self._release.setVisible(RELEASE in offered and STOP in offered)
        self._pause.setVisible(STOP in offered and PAUSE in offered and not offered.keys() & {HOLD, RELEASE})
        self._stop.setVisible(STOP in offered and not services.runs.is_unstarted(run.id))
        self._stop.setEnabled(agent.id not in self._stopping)
        self._stop.setText("Stop" if self._stop.isEnabled() else "Stopping…")
        if not self._saying.isActive():
            self._show_facts(agent, run)

    def _show_facts(self, agent: AgentView, run: RunView) -> None:
        spent = formatting.usage(agent.usage)
        if agent.id == run.id and agent.usage.cost is not None:
            spent += f" of {formatting.cost(run.max_cost)}"
        self._facts.setText(formatting.dotted(agent.role, formatting.where(agent), spent))
        self._facts.set_tone(Tone.MUTED)
        self._facts.setToolTip(
            formatting.tooltip(
                f"{agent.role} on {short_model_name(agent.model or run.model) or 'no model yet'}\n"
                f"The run has used {run.usage.budget_tokens:,} of its {run.max_tokens:,} tokens."
            )
        )
        self._place_facts()

    def _menu(self) -> list[list[Choice]]:
        if self._shown is None:
            return []
        services = self._services
        agent = self._shown[0]
        going: list[Choice] = []
        if agent.parent_id is not None:
            going.append(("Go to its parent", self._open_parent))
        sharing = [("Copy conversation", self._copy_conversation), *agent_actions.sharing(services, agent)]
        return [going, agent_actions.steering(services, agent), fork_actions.choices(services, agent, self), sharing]

    def _compare_forks(self) -> None:
        if self._shown is not None and (origin := self._shown[1].fork):
            fork_actions.compare(self._services, origin.source_id, self.window(), self._shown[1].id)

    def _open_parent(self) -> None:
        if self._shown is not None:
            agent = self._shown[0]
            go_to = self._services.go_to
            (go_to.evidence if agent.is_verifier else go_to.agent).emit(agent.parent_id)

    def _begin_stopping(self) -> None:
        self._stopping.add(self._agent_id)
        self._fill()
        self._services.backend.start(self._send_stop(self._agent_id), owner=self)

    async def _send_stop(self, agent_id: str) -> None:
        try:
            await self._services.backend.write(steering.cancel, agent_id)
        except Exception:
            self._end_stopping(agent_id)
            raise
        self._services.runs.catch_up()
        self._end_stopping(agent_id)

    def _end_stopping(self, agent_id: str) -> None:
        self._stopping.discard(agent_id)
        self._fill()
