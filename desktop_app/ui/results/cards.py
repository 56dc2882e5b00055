"""A card for each settled child, the failures first, then in the order that they settled."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop_app.client.views import AgentView, Status
from desktop_app.ui import formatting
from desktop_app.ui.markdown import MarkdownView
from desktop_app.ui.results.actions import ResultActions, outcome, work_facts
from desktop_app.ui.services import Services
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, Label, column, move_into, row

_MOST_CARDS = 20  # and as many failures again
_EXCERPT_LENGTH = 400
_EXCERPT_LINES = 6
_ONE_LINE_WIDTH = 520


class ResultCard(Card):
    def __init__(self, services: Services, agent: AgentView) -> None:
        super().__init__()
        self._services, self.agent = services, agent
        self._icon, self._name = Icon(), ElidingLabel(agent.name, "strong")
        self._name.setCursor(Qt.CursorShape.PointingHandCursor)
        self._facts = ElidingLabel(look="small", tone=Tone.MUTED)
        self._kept = Label(look="small", tone=Tone.MUTED, wrap=True)  # a failure's buttons leave no room above
        self._text, self._actions = MarkdownView(), ResultActions(services, brief=True)
        self._more = Button("Show all", self._show_all, "link", small=True)
        self._top = row(self._icon, self._name, self._facts, self._actions)
        self._top.setStretchFactor(self._facts, 1)
        self._facts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # it gives way first
        self.body.setSpacing(4)
        self.body.setContentsMargins(14, 10, 12, 11)
        self.body.addLayout(self._top)
        self.body.addWidget(self._text)
        self.body.addWidget(self._more)
        self.body.addWidget(self._kept)
        self._fill()

    def show_agent(self, agent: AgentView) -> None:
        earlier, self.agent = self.agent, agent
        if _shown_of(earlier) != _shown_of(agent):
            self._fill()
            self._place_actions()
        self._actions.show_for(agent)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._name.geometry().contains(event.position().toPoint()):
            self._services.go_to.agent.emit(self.agent.id)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_actions()

    def _place_actions(self) -> None:
        beside = self.width() >= _ONE_LINE_WIDTH or self.agent.status == Status.COMPLETED
        box = self._top if beside else self.body
        move_into(box, -1, self._actions)
        box.setAlignment(self._actions, Qt.AlignmentFlag.AlignRight)

    def _fill(self) -> None:
        agent, whole = self.agent, outcome(self.agent).strip()
        self._icon.show_status(agent.status)
        status = "" if agent.status == Status.COMPLETED else agent.status.value
        work = work_facts(agent)
        spent = formatting.usage(agent.usage) if agent.started_at else ""
        self._facts.setText(formatting.dotted(status, formatting.turn_time(agent), spent, "" if status else work))
        self._kept.show_text(work[:1].upper() + work[1:] if status else None)
        excerpt = formatting.excerpt(whole, _EXCERPT_LENGTH, _EXCERPT_LINES)
        self._text.set_markdown(excerpt)
        self._more.setVisible(excerpt != whole)
        self._actions.show_for(agent)

    def _show_all(self) -> None:
        self._text.set_markdown(outcome(self.agent))
        self._more.hide()


def _shown_of(agent: AgentView) -> tuple[object, ...]:
    return agent.turn, agent.status, agent.usage, work_facts(agent)


class ResultCards(QWidget):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._cards: dict[str, ResultCard] = {}
        self._failures, self._others = column(spacing=10), column(spacing=10)
        self._rest = Button("", services.go_to.results.emit, "link")
        column(self._failures, self._others, self._rest, spacing=10, on=self)

    def show_children(self, children: Sequence[AgentView]) -> None:
        settled = sorted((child for child in children if child.status.settled), key=lambda child: child.settled_at or 0)
        failed = [child for child in settled[_MOST_CARDS:] if child.status == Status.FAILED]
        shown = {child.id: child for child in settled[:_MOST_CARDS] + failed[:_MOST_CARDS]}
        for agent_id in self._cards.keys() - shown.keys():
            card = self._cards.pop(agent_id)
            card.hide()
            card.deleteLater()
        for child in shown.values():
            if child.id not in self._cards:
                self._cards[child.id] = ResultCard(self._services, child)
            card = self._cards[child.id]
            move_into(self._failures if child.status == Status.FAILED else self._others, -1, card)
            card.show_agent(child)
        self._rest.setText(f"{len(settled) - len(shown):,} more in Results")
        self._rest.setVisible(len(settled) > len(shown))
        self.setVisible(bool(shown))
