"""Holds what a run needs from a person in sight, between the transcript and the composer."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop_app.client.runs.access import AccessView
from desktop_app.client.views import AgentView, AskKind, AskView, RunView, Status
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.inbox.access_card import AccessCard
from desktop_app.ui.inbox.ask_card import AskCard
from desktop_app.ui.inbox.card_list import ShiftingCards
from desktop_app.ui.inbox.pause_card import PAUSE_TITLES, PauseCard
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, ElidingLabel, Icon, column, discard, row

_PAGE = 10


class Tray(QScrollArea):
    wanted = Signal()  # in full, while it is brief

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._shown: tuple[AgentView, RunView] | None = None
        self._pause: PauseCard | None = None
        self._cards: dict[str | AccessView, Card] = {}  # an ask's is under its ID
        self._most = _PAGE
        self._room = 300
        self._page = QWidget()
        self._list = column()
        self._more = Button("", self._show_more, "link")
        self._full = ShiftingCards()
        self._brief = _Brief(self.wanted.emit)
        column(self._list, self._more, on=self._full)
        self._box = column(self._full, self._brief, on=self._page)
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
        self._show_pause(run)
        # An agent's own launch is approved on its card, in the transcript.
        asks = [
            ask
            for ask in self._services.runs.asks
            if ask.run_id == run.id and not (ask.kind == AskKind.LAUNCH and ask.agent_id == agent.id)
        ]
        refusals = [refusal for refusal in self._services.runs.refusals if refusal.run_id == run.id]
        listed: dict[str | AccessView, AskView | AccessView] = {
            ask.id: ask for place, ask in enumerate(asks) if place < self._most or ask.agent_id == agent.id
        }
        listed |= {refusal: refusal for refusal in refusals[: self._most]}
        if listed.keys() != self._cards.keys():
            self._full.note_shift()
        for key in self._cards.keys() - listed.keys():
            discard(self._cards.pop(key))
        for key, need in listed.items():
            if key not in self._cards:
                card = AskCard(self._services, need) if isinstance(need, AskView) else AccessCard(self._services, need)
                self._cards[key] = card
                self._list.addWidget(card)
        unlisted = len(asks) + len(refusals) - len(listed)
        self._more.setText(f"Show more ({unlisted:,} wait)")
        self._more.setVisible(unlisted > 0)
        self._brief.show_needs(asks, run)
        self.setVisible(bool(listed) or self._pause is not None)

    def set_brief(self, brief: bool) -> None:
        """Collapse the tray to one line, which leaves room for a table or a diff, or expand it."""
        if brief == self._brief.isHidden():
            self._full.setVisible(not brief)
            self._brief.setVisible(brief)
            self._full.note_shift()

    def reveal(self, ask_id: str) -> None:
        if card := self._cards.get(ask_id):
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

    def _show_pause(self, run: RunView) -> None:
        shown = self._pause.run if self._pause else None
        if self._pause and shown and (shown.id, shown.pause, shown.reason) == (run.id, run.pause, run.reason):
            self._pause.run = run
            return
        if self._pause or run.pause:
            self._full.note_shift()
        if self._pause is not None:
            discard(self._pause)
        self._pause = PauseCard(self._services, run, run.pause) if run.pause else None
        if self._pause is not None:
            self._list.insertWidget(0, self._pause)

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
