"""Holds what a run needs from a person in sight, between the transcript and the composer."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop_app.client.views import AgentView, AskKind, AskView, RunView, Status
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.inbox.card_list import CardList, Need
from desktop_app.ui.inbox.pause_card import PAUSE_TITLES
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, column, row

_PAGE = 10


class Tray(QScrollArea):
    wanted = Signal()  # in full, while it is brief

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._shown: tuple[AgentView, RunView] | None = None
        self._most = _PAGE
        self._room = 300
        self._page = QWidget()
        self._cards = CardList(services, grows_upwards=True)
        self._cards.more_requested.connect(self._show_more)
        self._brief = _Brief(self.wanted.emit)
        self._box = column(self._cards, self._brief, on=self._page)
        self._brief.hide()
        self.setWidget(self._page)
        self._page.setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setAccessibleName("Needs you")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def show_needs(self, agent: AgentView, run: RunView) -> None:
        self._shown = agent, run
        # An agent's own launch is approved on its card, in the transcript.
        asks = [
            ask
            for ask in self._services.runs.asks
            if ask.run_id == run.id and not (ask.kind == AskKind.LAUNCH and ask.agent_id == agent.id)
        ]
        refusals = [refusal for refusal in self._services.runs.refusals if refusal.run_id == run.id]
        listed_asks = [ask for place, ask in enumerate(asks) if place < self._most or ask.agent_id == agent.id]
        listed: list[Need] = [*listed_asks, *refusals[: self._most]]
        paused = [run] if run.pause else []
        self._cards.show_needs([*paused, *listed], unlisted=len(asks) + len(refusals) - len(listed))
        self._brief.show_needs(asks, run)
        self.setVisible(bool(paused or listed))

    def set_brief(self, brief: bool) -> None:
        """Collapse the tray to one line, which leaves room for a table or a diff, or expand it."""
        if brief == self._brief.isHidden():
            self._cards.setVisible(not brief)
            self._brief.setVisible(brief)
            self._cards.guard_clicks()

    def reveal(self, ask_id: str) -> None:
        if card := self._cards.item_of(ask_id):
            self._box.activate()
            self.verticalScrollBar().setValue(card.y())

    def set_room(self, height: int) -> None:
        self._room = height
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self.widget() and event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self._fit()
        return super().eventFilter(watched, event)

    def _fit(self) -> None:
        box = self._box
        wanted = box.heightForWidth(self.viewport().width()) if box.hasHeightForWidth() else box.sizeHint().height()
        self.setFixedHeight(min(wanted, self._room))

    def _show_more(self) -> None:
        self._most += _PAGE
        if self._shown:
            self.show_needs(*self._shown)


class _Brief(Card):
    def __init__(self, show_all: Callable[[], None]) -> None:
        super().__init__(Tone.WARNING)
        self._icon = Icon()
        self._text = ElidingLabel()
        self.body.setContentsMargins(13, 4, 6, 4)
        self.body.addLayout(row(self._icon, self._text, None, Button("Show", show_all, small=True)))

    def show_needs(self, asks: Sequence[AskView], run: RunView) -> None:
        self._icon.show_status(Status.PAUSED if run.pause else Status.BLOCKED)
        if run.pause:
            self._text.setText(PAUSE_TITLES[run.pause])
        elif not asks:
            self._text.setText("The sandbox refused something that you can allow")
        elif len(asks) == 1:
            self._text.setText(f"{formatting.one_line(asks[0].agent_name, 60)} needs you")
        else:
            self._text.setText(f"{len(asks):,} requests need you")
