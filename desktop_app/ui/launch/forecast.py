"""The line of a launch card that says what time and cost to expect."""

import asyncio
from collections.abc import Callable

from PySide6.QtCore import QTimer

from desktop_app.client.queries import forecasts
from desktop_app.client.queries.forecasts import Forecast
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Label

_RENEW_MS = 4000
_METHOD = (
    "The steps are played many times in their order and under the limit, with the times and costs of this "
    "workspace's earlier steps on the same model. Eight plays in ten end within the range."
)


class ForecastLine(Label):
    def __init__(self, backend: Backend) -> None:
        super().__init__(look="small", tone=Tone.MUTED, wrap=True)
        self._backend = backend
        self._read: Callable[[], Forecast | None] | None = None
        self._subject: object = None
        self._is_loading = False
        self.loading: asyncio.Future[None] | None = None
        self._timer = QTimer(self, interval=_RENEW_MS)
        self._timer.timeout.connect(self._renew_if_shown)
        self.setToolTip(formatting.tooltip(_METHOD))
        self.hide()

    def follow(self, subject: object, read: Callable[[], Forecast | None], *, is_live: bool = False) -> None:
        """Show what `read` gives on a thread: when `subject` changes, and every few seconds if it `is_live`."""
        self._read = read
        if not is_live:
            self._timer.stop()
        elif not self._timer.isActive():
            self._timer.start()
        if subject != self._subject:
            self._subject = subject
            self._renew()

    def clear_forecast(self) -> None:
        self._read = None
        self._subject = None
        self._timer.stop()
        self.show_text(None)

    def _renew_if_shown(self) -> None:
        if (card := self.parentWidget()) and card.isVisible():
            self._renew()

    def _renew(self) -> None:
        if not self._is_loading:
            self._is_loading = True
            self.loading = self._backend.start(self._load(), owner=self)

    async def _load(self) -> None:
        try:
            while read := self._read:
                subject = self._subject
                found = await in_thread(read)
                if subject == self._subject:
                    self.show_text(forecasts.in_words(found) if found else None)
                    self.set_tone(Tone.WARNING if found and found.passes_budget else Tone.MUTED)
                    return
        finally:
            self._is_loading = False
