"""The inbox: every approval, question and stuck run, under the conversation that it comes from."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop_app.client.runs.access import AccessView
from desktop_app.client.views import AskView
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.inbox.card_list import CardList, Need
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, IconButton, Label, column, row
from desktop_app.ui.widgets.notes import Placeholder

_PAGE = 20
_WIDEST = 860


class InboxPage(QWidget):
    dismissed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._most = _PAGE
        self._count = ElidingLabel(tone=Tone.MUTED)
        self._empty = Placeholder()
        calm = "Approvals, questions and runs that cannot go on without you gather here, from every depth."
        self._empty.say("inbox", "Nothing needs you", calm)
        self._cards = CardList(services, spacing=16, heading=self._heading_for)
        self._cards.more_requested.connect(self._show_more)
        content = QWidget()
        column(self._cards, None, margins=(22, 6, 22, 20), on=content)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setWidget(content)
        content.setAutoFillBackground(False)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close = IconButton("close", "Close the inbox", self.dismissed.emit)
        heading = row(Label("Inbox", "title"), 2, self._count, None, close, margins=(22, 16, 16, 4))
        middle = QWidget()
        middle.setMaximumWidth(_WIDEST)
        column(heading, self._empty, self._area, on=middle).setStretchFactor(self._empty, 1)
        row(None, middle, None, spacing=0, on=self).setStretchFactor(middle, 1000)
        self.setAccessibleName("Inbox")
        services.runs.updated.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismissed.emit()
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        runs = self._services.runs
        needs: list[Need] = [*runs.stuck(), *runs.asks, *runs.live_refusals()]
        self._cards.show_needs(needs[: self._most], unlisted=len(needs[self._most :]))
        self._count.setText(f"{len(needs):,} waiting, the oldest first" if needs else "")
        self._empty.setVisible(not needs)
        self._area.setVisible(bool(needs))

    def _heading_for(self, need: Need) -> QWidget:
        """Build the line above a card: where it comes from, since when, and a link there."""
        services = self._services
        if isinstance(need, AskView):
            agent_id = need.agent_id
            trail = self._trail(need)
            since = f"since {formatting.moment(need.created_at)}"
        elif isinstance(need, AccessView):
            agent_id = need.run_id
            trail = services.runs.by_id[need.run_id].name
            since = f"since {formatting.moment(need.at)}"
        else:
            agent_id = need.id
            trail = need.name
            since = ""
        place = ElidingLabel(trail, "small", Tone.MUTED)
        when = Label(since, "small", Tone.MUTED)
        opening = Button("Open", lambda: services.go_to.agent.emit(agent_id), "link", small=True)
        heading = QWidget()
        row(place, None, when, opening, spacing=10, margins=(2, 0, 2, 0), on=heading)
        return heading

    def _trail(self, ask: AskView) -> str:
        agents = self._services.runs.agents(ask.run_id)
        names = []
        agent = agents.get(ask.agent_id)
        while agent is not None:
            names.append(formatting.one_line(agent.name, 48))
            agent = agents.get(agent.parent_id or "")
        return " › ".join(reversed(names))

    def _show_more(self) -> None:
        self._most += _PAGE
        self._refresh()
