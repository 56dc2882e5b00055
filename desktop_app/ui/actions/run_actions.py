"""Renaming, archiving and deleting a conversation, with the questions that go before."""

from PySide6.QtWidgets import QWidget

from desktop_app.client.runs import housekeeping
from desktop_app.client.views import RunView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.text import formatting


def can_delete(services: Services, run: RunView) -> bool:
    return run.finished or services.runs.is_unstarted(run.id)


async def rename(services: Services, window: QWidget, run_id: str) -> None:
    old = formatting.one_line(services.runs.by_id[run_id].name)
    hint = "Its branch and its plan keep their names."
    name = await dialogs.ask_line(window, "Rename the conversation", hint, "Rename", value=old)
    if name is not None:
        await services.backend.write(housekeeping.rename, run_id, name)


async def toggle_archived(services: Services, run_id: str) -> None:
    run = services.runs.by_id[run_id]
    await services.backend.write(housekeeping.archive, run_id, not run.archived)
    if not run.archived:
        services.go_to.notice.emit(f"Archived {_quoted(run)}. The tree's filter lists it under Archived.")


async def delete(services: Services, window: QWidget, run_id: str) -> None:
    from desktop_app.ui.storage import question

    await question.delete(services, window, [run_id])


def _quoted(run: RunView) -> str:
    return f"“{formatting.one_line(run.name, 60)}”"
