"""A card for each settled child, the failures first, then in the order that they settled."""

import heapq
from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop_app.client.views import AgentView, Status
from desktop_app.ui.core import marks
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.results.actions import ResultActions, outcome_as_markdown, work_facts
from desktop_app.ui.results.files import ChangedFiles
from desktop_app.ui.text import formatting
from desktop_app.ui.text.markdown_view import MarkdownView
from desktop_app.ui.text.verification import check_doubts
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, clear, column, discard, move_into, row

_MOST_CARDS = 12
_CARDS_OF_MANY = 5  # where they do not all fit, the Results tab is the place to read them
_FRAME_MS = 10
_EXCERPT_LENGTH = 320
_EXCERPT_LINES = 4
_ONE_LINE_WIDTH = 600
_FRAME_WIDTH = 64  # the margins, the icon and the gaps of a card's first line


class ResultCard(Card):
    def __init__(self, services: Services, files: ChangedFiles, agent: AgentView) -> None:
        super().__init__()
        self._services = services
        self._files = files
        self.agent = agent
        self._icon = Icon()
        self._name = ElidingLabel(agent.name, "strong")
        self._name.setCursor(Qt.CursorShape.PointingHandCursor)
        self._facts = ElidingLabel(look="small", tone=Tone.MUTED)
        self._text = MarkdownView()
        self._actions = ResultActions(services, files)
        self._top = row(self._icon, self._name, self._facts, self._actions)
        self._ending = row()
        self._top.setStretchFactor(self._facts, 1)
        self._facts.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.body.setSpacing(4)
        self.body.setContentsMargins(14, 8, 8, 10)
        self.body.addLayout(self._top)
        self.body.addWidget(self._text)
        self.body.addLayout(self._ending)
        self._fill()
        files.loaded.connect(self._show_facts)

    def show_agent(self, agent: AgentView) -> None:
        earlier = self.agent
        self.agent = agent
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
        beside = self.width() >= _ONE_LINE_WIDTH or self.agent.status in (Status.COMPLETED, Status.SKIPPED)
        box = self._top if beside else self.body
        move_into(box, -1, self._actions)
        box.setAlignment(self._actions, Qt.AlignmentFlag.AlignRight)
        self._fit_name()

    def _fit_name(self) -> None:
        """Limit a long name so that the facts fit, but leave it at least half of the line."""
        actions = self._actions.sizeHint().width() if self._top.indexOf(self._actions) >= 0 else 0
        room = max(self.width() - _FRAME_WIDTH - actions, 0)
        self._name.setMaximumWidth(max(room // 2, room - self._facts.sizeHint().width()))

    def _fill(self) -> None:
        agent = self.agent
        whole = outcome_as_markdown(self.agent).strip()
        self._icon.show_mark(marks.of_agent(agent))
        self._show_facts()
        excerpt = formatting.excerpt(whole, _EXCERPT_LENGTH, _EXCERPT_LINES)
        self._text.set_markdown(excerpt)
        clear(self._ending)
        if excerpt != whole:
            more = Button("Show all", kind="link", small=True)
            more.clicked.connect(more.hide)
            more.clicked.connect(self._show_all)
            self._ending.addWidget(more)
        if _has_work_below(agent) and (work := work_facts(agent)):
            tone = Tone.WARNING if agent.check_passed and check_doubts(agent) else Tone.MUTED
            self._ending.addWidget(ElidingLabel(formatting.capitalized(work), "small", tone))
        if self._ending.count():
            self._ending.addStretch()

    def _show_facts(self) -> None:
        agent = self.agent
        paths = self._files.of(self.agent)
        mark = marks.of_agent(agent)
        status = "" if mark == marks.COMPLETED else mark.word
        spent = (formatting.cost(agent.usage.cost) or formatting.usage(agent.usage)) if agent.started_at else ""
        files = formatting.counted(len(paths), "file") if paths else ""
        work = "" if _has_work_below(agent) else work_facts(agent)
        self._facts.setText(formatting.dotted(status, formatting.agent_time(agent), spent, files, work))
        self._actions.show_for(agent)  # Diff depends on its files
        self._fit_name()

    def _show_all(self) -> None:
        self._text.set_markdown(outcome_as_markdown(self.agent))


def _has_work_below(agent: AgentView) -> bool:
    """Tell whether what became of the work needs a line of its own: buttons or a caveat leave no room above."""
    return agent.status != Status.COMPLETED or bool(check_doubts(agent))


def _shown_of(agent: AgentView) -> tuple[object, ...]:
    return agent.turn, agent.status, agent.usage, agent.verification, work_facts(agent)


class ResultCards(QWidget):
    def __init__(self, services: Services, files: ChangedFiles) -> None:
        super().__init__()
        self._services = services
        self._files = files
        self._cards: dict[str, ResultCard] = {}
        self._shown: list[AgentView] = []
        self._list = column(spacing=8)
        self._rest = Button("", services.go_to.results.emit, "link")
        column(self._list, self._rest, on=self)
        self._building = QTimer(self, singleShot=True, interval=_FRAME_MS)
        self._building.timeout.connect(self._build)

    def show_children(self, children: Sequence[AgentView]) -> None:
        settled = [child for child in children if child.settled_at and child.status.settled and not child.has_left]
        most = _MOST_CARDS if len(children) <= _MOST_CARDS else _CARDS_OF_MANY
        self._shown = heapq.nsmallest(
            most, settled, key=lambda child: (child.status != Status.FAILED, child.settled_at)
        )
        for agent_id in self._cards.keys() - {child.id for child in self._shown}:
            self._list.removeWidget(self._cards[agent_id])
            discard(self._cards.pop(agent_id))
        for child in self._shown:
            if child.id in self._cards:
                self._cards[child.id].show_agent(child)
        self._build()
        self._rest.setText(f"{len(settled) - len(self._shown):,} more in Results")
        self._rest.setVisible(len(settled) > len(self._shown))
        self.setVisible(bool(self._shown))

    def _build(self) -> None:
        """Build one missing card, and schedule the next for a later frame."""
        missing = [child for child in self._shown if child.id not in self._cards]
        for child in missing[:1]:
            self._cards[child.id] = ResultCard(self._services, self._files, child)
        for place, card in enumerate(self._cards[child.id] for child in self._shown if child.id in self._cards):
            if self._list.indexOf(card) != place:
                self._list.removeWidget(card)
                self._list.insertWidget(place, card)
        if missing[1:]:
            self._building.start()
