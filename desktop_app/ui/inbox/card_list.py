"""The list of cards for what needs a person, which the inbox and a conversation's tray both show."""

from collections.abc import Callable, Hashable, Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.runs.access import AccessView
from desktop_app.client.views import AskView, RunView
from desktop_app.ui.core.services import Services
from desktop_app.ui.inbox.access_card import AccessCard
from desktop_app.ui.inbox.ask_card import AskCard
from desktop_app.ui.inbox.pause_card import PauseCard
from desktop_app.ui.widgets import Button, column, discard

Need = AskView | AccessView | RunView  # a run needs a person while it is paused

_CLICK_GUARD_MS = 400


class CardList(QWidget):
    """Keeps one card for each need, so that what was typed in one survives changes around it.

    It takes no click just after its cards have moved, since one meant for a command must not allow another.
    """

    more_requested = Signal()

    def __init__(
        self,
        services: Services,
        *,
        spacing: int = 8,
        grows_upwards: bool = False,
        heading: Callable[[Need], QWidget] | None = None,
    ) -> None:
        super().__init__()
        self._services = services
        self._grows_upwards = grows_upwards
        self._heading = heading
        self._items: dict[Hashable, QWidget] = {}
        self._list = column(spacing=spacing)
        self._more = Button("", self.more_requested.emit, "link")
        column(self._list, self._more, spacing=spacing, on=self)
        self._click_guard = QTimer(self, singleShot=True, interval=_CLICK_GUARD_MS)
        self._click_guard.timeout.connect(self._take_clicks)

    def show_needs(self, needs: Sequence[Need], unlisted: int) -> None:
        """Show a card for each need, in order, and offer the `unlisted` others."""
        wanted = {_key(need): need for need in needs}
        if list(wanted) != list(self._items):
            only_appended = list(wanted)[: len(self._items)] == list(self._items)
            if self._grows_upwards or not only_appended:
                self.guard_clicks()
            self._replace_items(wanted)
        for key, need in wanted.items():
            if isinstance(need, RunView):
                for card in self._items[key].findChildren(PauseCard):
                    card.run = need  # its spending may have changed
        self._more.setText(f"Show more ({unlisted:,} wait)")
        self._more.setVisible(unlisted > 0)

    def item_of(self, ask_id: str) -> QWidget | None:
        return self._items.get(ask_id)

    def guard_clicks(self) -> None:
        """Ignore the mouse for a moment."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._click_guard.start()

    def _take_clicks(self) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)

    def _replace_items(self, wanted: dict[Hashable, Need]) -> None:
        earlier = self._items
        self._items = {}
        for key in earlier.keys() - wanted.keys():
            self._list.removeWidget(earlier[key])
            discard(earlier[key])
        for position, (key, need) in enumerate(wanted.items()):
            self._items[key] = earlier.get(key) or self._new_item(need)
            if key not in earlier:
                self._list.insertWidget(position, self._items[key])

    def _new_item(self, need: Need) -> QWidget:
        item = QWidget()
        headings = [self._heading(need)] if self._heading else []
        column(*headings, self._new_card(need), spacing=4, on=item)
        return item

    def _new_card(self, need: Need) -> QWidget:
        if isinstance(need, AskView):
            return AskCard(self._services, need)
        if isinstance(need, AccessView):
            return AccessCard(self._services, need)
        assert need.pause is not None
        return PauseCard(self._services, need, need.pause)


def _key(need: Need) -> Hashable:
    if isinstance(need, RunView):
        return need.id, need.pause, need.reason
    return need.id if isinstance(need, AskView) else need
