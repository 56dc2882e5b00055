"""Apply, Bring in my changes and Discard: the buttons that decide what becomes of a run's branch."""

from collections.abc import Awaitable, Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client import review
from desktop_app.client.views import RunView, WorkView
from desktop_app.ui import dialogs, formatting
from desktop_app.ui.services import Services
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import Button, ButtonKind, OutputView, row

_NAMED_FILES = 5
_Outcome = tuple[str, Tone] | None


class Decisions(QWidget):
    decided = Signal(str, str, object)  # the run's ID, a sentence on what happened, and its tone

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._backend = services.backend
        self._run: RunView | None = None
        self._apply_button = Button("Apply", lambda: self._begin(self._apply), "primary")
        self._apply_button.setToolTip("Merge these changes into your files, uncommitted")
        update = Button("Bring in my changes", lambda: self._begin(self._update))
        update.setToolTip("Merge what you have changed since into the run's branch")
        self._discard_button = Button("Discard…", lambda: self._begin(self._discard), "danger")
        row(self._apply_button, update, self._discard_button, None, spacing=6, on=self)

    def show_work(self, run: RunView, work: WorkView) -> None:
        self._run = run
        self._apply_button.setEnabled(bool(work.files) and not work.applied)
        self._discard_button.setEnabled(run.finished)
        self._discard_button.setToolTip("Remove the run's branches" if run.finished else "Stop the run first")

    def _begin(self, decide: Callable[[RunView], Awaitable[_Outcome]]) -> None:
        if self._run is not None:
            self.setEnabled(False)
            self._backend.start(self._carry_out(decide, self._run))

    async def _carry_out(self, decide: Callable[[RunView], Awaitable[_Outcome]], run: RunView) -> None:
        try:
            if outcome := await decide(run):
                self.decided.emit(run.id, *outcome)
        finally:
            self.setEnabled(True)

    async def _apply(self, run: RunView) -> _Outcome:
        applied = await self._backend.run_git(review.apply, run.id)
        if applied.conflicts:
            if not await self._wants_markers(applied.conflicts):
                return f"Nothing was applied, because of conflicts in {_named(applied.conflicts)}.", Tone.WARNING
            applied = await self._backend.run_git(review.apply, run.id, markers=True)
        if applied.conflicts:
            return f"Applied, with conflicts for you to resolve in {_named(applied.conflicts)}.", Tone.WARNING
        if not applied.files:
            return "Your files already have these changes.", Tone.SUCCESS
        files, folder = formatting.counted(len(applied.files), "file"), formatting.short_path(run.workspace)
        return f"Applied to {files} in {folder}, uncommitted.", Tone.SUCCESS

    async def _wants_markers(self, conflicts: Sequence[str]) -> bool:
        listing = OutputView("Files in conflict", follows=False)
        listing.show_output("\n".join(conflicts))
        title = f"Your changes conflict with the run's in {formatting.counted(len(conflicts), 'file')}"
        text = "Nothing has been applied. With markers, both versions are written into your files for you to resolve."
        choices: list[tuple[str, ButtonKind]] = [("Apply with conflict markers", "primary")]
        return bool(await dialogs.open(dialogs.Prompt(self.window(), title, text, choices, field=listing)))

    async def _update(self, run: RunView) -> _Outcome:
        updated = await self._backend.run_git(review.update, run.id)
        if updated.conflicts:
            return f"Nothing was brought in, because of conflicts in {_named(updated.conflicts)}.", Tone.WARNING
        if not updated.files:
            return "The run's branch already has all of your changes.", Tone.SUCCESS
        return f"The run's branch now has your changes to {_named(updated.files)}.", Tone.SUCCESS

    async def _discard(self, run: RunView) -> _Outcome:
        text = (
            f"This removes {run.branch}, its agents' branches and their worktrees, and cannot be undone. "
            "Your own files and the transcripts stay."
        )
        if not await dialogs.confirm(self.window(), "Discard this run's changes?", text, "Discard", danger=True):
            return None
        await self._backend.run_git(review.discard, run.id)
        return "", Tone.MUTED  # the tab itself says so


def _named(paths: Sequence[str]) -> str:
    more = len(paths) - _NAMED_FILES
    return ", ".join(paths[:_NAMED_FILES]) + (f" and {more:,} more" if more > 0 else "")
