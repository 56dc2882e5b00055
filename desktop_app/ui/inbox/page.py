"""The inbox: every approval, question and stuck run, under the conversation that it comes from."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop_app.client.runs.access import AccessView
from desktop_app.client.views import AskView, RunView
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.inbox.access_card import AccessCard
from desktop_app.ui.inbox.ask_card import AskCard
from desktop_app.ui.inbox.card_list import ShiftingCards
from desktop_app.ui.inbox.pause_card import PauseCard
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, IconButton, Label, column, discard, row
from desktop_app.ui.widgets.notes import Placeholder

_PAGE = 20
_WIDEST = 860


class InboxPage(QWidget):
    dismissed = Signal()

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._most = _PAGE
        self._items: dict[object, QWidget] = {}
        self._count = ElidingLabel(tone=Tone.MUTED)
        self._empty = Placeholder()
        calm = "Approvals, questions and runs that cannot go on without you gather here, from every depth."
        self._empty.say("inbox", "Nothing needs you", calm)
        self._more = Button("", self._show_more, "link")
        self._list = column(spacing=16)
        self._cards = ShiftingCards()
        self._area = QScrollArea(widgetResizable=True)
        column(self._list, self._more, None, spacing=14, margins=(22, 6, 22, 20), on=self._cards)
        self._area.setWidget(self._cards)
        self._cards.setAutoFillBackground(False)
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
        needs: dict[object, AskView | AccessView | RunView] = {
            (run.id, run.pause, run.reason): run for run in runs.stuck()
        }
        needs |= {ask.id: ask for ask in runs.asks}
        needs |= {refusal: refusal for refusal in runs.live_refusals()}
        listed = dict(list(needs.items())[: self._most])
        if list(listed) != list(self._items):
            self._replace_items(listed)
        self._count.setText(f"{len(needs):,} waiting, the oldest first" if needs else "")
        self._more.setText(f"Show more ({len(needs) - len(listed):,} wait)")
        self._more.setVisible(len(needs) > len(listed))
        self._empty.setVisible(not needs)
        self._area.setVisible(bool(needs))

    def _replace_items(self, listed: dict[object, AskView | AccessView | RunView]) -> None:
        if list(listed)[: len(self._items)] != list(self._items):
            self._cards.note_shift()
        earlier = self._items
        self._items = {}
        for key in earlier.keys() - listed.keys():
            self._list.removeWidget(earlier[key])
            discard(earlier[key])
        for position, (key, need) in enumerate(listed.items()):
            self._items[key] = earlier.get(key) or self._item_for(need)
            if key not in earlier:
                self._list.insertWidget(position, self._items[key])

    def _item_for(self, need: AskView | AccessView | RunView) -> QWidget:
        services = self._services
        item = QWidget()
        if isinstance(need, AskView):
            agent_id = need.agent_id
            trail = self._trail(need)
            since = f"since {formatting.moment(need.created_at)}"
            card: QWidget = AskCard(services, need)
        elif isinstance(need, AccessView):
            agent_id = need.run_id
            trail = services.runs.by_id[need.run_id].name
            since = f"since {formatting.moment(need.at)}"
            card = AccessCard(services, need)
        else:
            assert need.pause is not None
            agent_id = need.id
            trail = need.name
            since = ""
            card = PauseCard(services, need, need.pause)
        place = ElidingLabel(trail, "small", Tone.MUTED)
        when = Label(since, "small", Tone.MUTED)
        opening = Button("Open", lambda: services.go_to.agent.emit(agent_id), "link", small=True)
        column(row(place, None, when, opening, spacing=10, margins=(2, 0, 2, 0)), card, spacing=4, on=item)
        return item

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
