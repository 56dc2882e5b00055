"""The base of the cards that take one answer."""

from collections.abc import Callable

import shiboken6

from desktop_app.common.errors import RetinueError
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Card


class DecisionCard(Card):
    def __init__(self, backend: Backend) -> None:
        super().__init__(Tone.WARNING)
        self._backend = backend

    def submit(self, command: Callable[[], object]) -> None:
        """Send the answer, and disable the card at once. If the answer is refused, enable it again."""
        focused = self.focusWidget()
        holder = self.parentWidget()
        if focused and focused.hasFocus() and holder:
            holder.setFocus()  # Qt would drop the focus altogether
        self.setEnabled(False)
        self._backend.start(self._send(command))

    async def _send(self, command: Callable[[], object]) -> None:
        try:
            await self._backend.write(command)
        except RetinueError:
            if shiboken6.isValid(self):
                self.setEnabled(True)
            raise
