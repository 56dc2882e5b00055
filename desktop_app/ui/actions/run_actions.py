"""Renaming, archiving and deleting a conversation, with the questions that go before."""

from PySide6.QtWidgets import QWidget

from desktop_app.client.runs import housekeeping
from desktop_app.client.runs.housekeeping import Stakes, Work
from desktop_app.client.views import RunView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import ButtonKind

_DISCARD = "Delete and discard"
_BRANCH_OUTCOMES = {
    Work.NONE: "",
    Work.APPLIED: "Your files have all of its changes, so the branch {} goes too, unless you committed on it.",
    Work.UNAPPLIED: "It has changes that you have not applied. Keep {} to reach them with git, or discard them.",
    Work.IN_USE: "The branch {} stays, since another run has it or you have it checked out.",
    Work.UNREADABLE: "Its repository cannot be read, so the branch {} and its worktrees are left as they are.",
}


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
    title = f"Delete {_quoted(services.runs.by_id[run_id])}?"
    stakes = await services.backend.run_git(housekeeping.stakes, run_id)
    choices: list[tuple[str, ButtonKind]] = [("Delete", "danger")]
    if stakes.work == Work.UNAPPLIED:
        choices = [(_DISCARD, "danger"), ("Delete, keep the branch", "plain")]
    if choice := await dialogs.choose(window, title, _consequences(stakes), choices):
        services.go_to.away.emit(run_id)
        await services.backend.run_git(housekeeping.delete, run_id, discard=choice == _DISCARD)


def _consequences(stakes: Stakes) -> str:
    gone = "Its transcripts and results are removed, and that cannot be undone."
    if stakes.rescued:
        gone += f" So are the files in {stakes.rescued}, which no commit could hold."
    if stakes.ran_steps:
        gone += " Its plan stays, but its steps no longer count as done."
    return "\n\n".join(filter(None, [gone, _BRANCH_OUTCOMES[stakes.work].format(stakes.branch)]))


def _quoted(run: RunView) -> str:
    return f"“{formatting.one_line(run.name, 60)}”"
