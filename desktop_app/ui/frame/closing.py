"""What becomes of the runs when the window closes."""

import asyncio

from PySide6.QtWidgets import QWidget

from desktop_app.client.runs import steering
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.text import formatting

_PATIENCE_SECONDS = 3
_CANCEL = "Cancel the work"
_PAUSE = "Pause"
_KEEP = "Keep running"


async def confirm_close(services: Services, window: QWidget) -> bool:
    """Ask what should become of the active runs, and do it. Return False if the window should stay open."""
    active = services.runs.active()
    if not active:
        return True
    title = f"{formatting.counted(len(active), 'conversation')} {'is' if len(active) == 1 else 'are'} still at work"
    text = "Agents can go on, and spend, with the window closed. A paused run waits until you resume it."
    choice = await dialogs.choose(
        window, title, text, [(_CANCEL, "danger"), (_PAUSE, "plain"), (_KEEP, "primary")], cancel="Stay"
    )
    if choice in (None, _KEEP):
        return choice == _KEEP
    command = steering.pause if choice == _PAUSE else steering.cancel
    try:
        writes = [services.backend.write(command, run.id) for run in services.runs.active()]
        await asyncio.wait_for(asyncio.gather(*writes), _PATIENCE_SECONDS)
    except TimeoutError:
        text = "Another program has locked the database. If you close now, the runs go on once it lets go."
        return await dialogs.confirm(window, "That could not be recorded yet", text, "Close anyway", danger=True)
    return True
