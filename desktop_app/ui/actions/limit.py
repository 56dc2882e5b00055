"""Changing how many subagents run at once. The engine takes a new limit while they run."""

from PySide6.QtWidgets import QSpinBox, QWidget

from desktop_app.client.queries.status import overview
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services

_HIGHEST = 10**9


def step(services: Services, by: int) -> None:
    services.commands.submit(_step, services.backend.session, by)


async def ask(services: Services, window: QWidget) -> None:
    session = services.backend.session
    _refuse_if_fixed(session)
    field = QSpinBox(minimum=1, maximum=_HIGHEST, value=min(services.runs.overview.limit, _HIGHEST))
    field.setAccessibleName("Limit")
    field.selectAll()
    text = "Over all runs. It applies at once; with a lower limit, the agents at work finish first."
    if await dialogs.open(dialogs.Prompt(window, "Subagents running at once", text, [("Set", "primary")], field=field)):
        await services.backend.write(session.save_settings, {"limit": field.value()})


def _step(session: Session, by: int) -> None:
    """Add to the stored limit. It is read on the thread that writes it, so that quick clicks add up."""
    _refuse_if_fixed(session)
    limit = overview(session).limit if session.settings.cluster_url else session.settings.reloaded().limit
    session.save_settings({"limit": max(1, limit + by)})


def _refuse_if_fixed(session: Session) -> None:
    if session.settings.overridden("limit"):
        source = session.settings.overrider("limit")
        raise RetinueError(f"{source} sets the limit. Start Retinue without it to change the limit here.")
