"""Asks before runs and plans are deleted, and deletes them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from desktop_app.client.storage import deleting
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.widgets import ButtonKind

_KEEP = "Delete, keep the branch"


async def delete(services: Services, parent: QWidget, run_ids: Sequence[str], plan_ids: Sequence[str] = ()) -> bool:
    """Return whether the person agreed."""
    backend = services.backend
    stakes = await backend.run_git(deleting.stakes, run_ids, plan_ids)
    choices: list[tuple[str, ButtonKind]] = [("Delete", "danger")]
    if stakes.has_unapplied_work:
        choices = [(_KEEP, "plain"), ("Delete and discard", "danger")]  # which makes Cancel the default
    choice = await dialogs.choose(parent, f"Delete {stakes.subject}?", "\n\n".join(stakes.sentences()), choices)
    if choice is None:
        return False
    for run_id in stakes.runs:
        services.go_to.away.emit(run_id)
    staying = await backend.run_git(deleting.delete, stakes, discard=choice != _KEEP)
    left = f" Still in git: {deleting.listed(staying)}." if staying else ""
    services.go_to.notice.emit(f"Deleted {stakes.subject}.{left}")
    return True
