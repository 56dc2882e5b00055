"""Apply, Undo, Bring in my changes and Discard: they decide what becomes of a run's changes."""

from collections.abc import Awaitable, Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.changes import applying, discarding
from desktop_app.client.views import RunView, WorkView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ButtonKind, Choice, OutputView, row

_NAMED_FILES = 5
_Outcome = tuple[str, Tone] | None
_Decision = Callable[[RunView, WorkView], Awaitable[_Outcome]]


class ApplyButtons(QWidget):
    decided = Signal(str, str, object)  # the run's ID, a sentence on what happened, and its tone
    applied = Signal(str)  # the run's ID
    busy = Signal(bool)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._backend = services.backend
        self._shown: tuple[RunView, WorkView] | None = None
        self._apply_button = Button("Apply", lambda: self._begin(self._apply), "primary")
        self._apply_button.setToolTip("Merge these changes into your files, uncommitted")
        self._undo_button = Button("Undo Apply", lambda: self._begin(self._undo))
        self._undo_button.setToolTip("Take the latest Apply back out of your files")
        row(self._apply_button, self._undo_button, spacing=6, on=self)
        self.busy.connect(self.setDisabled)

    def show_work(self, run: RunView, work: WorkView) -> None:
        self._shown = run, work
        can_apply = not work.in_place and not work.discarded and not (work.applied and work.can_undo)
        self._apply_button.setVisible(can_apply)
        self._apply_button.setEnabled(bool(work.files) and not work.applied)
        self._undo_button.setVisible(work.can_undo and not can_apply)

    def menu_groups(self) -> list[list[Choice]]:
        """Give what has no button of its own."""
        if self._shown is None or self._shown[1].discarded:
            return []
        work = self._shown[1]
        merging: list[Choice] = []
        if work.can_undo and self._undo_button.isHidden():
            merging.append(("Undo Apply", lambda: self._begin(self._undo)))
        if not work.in_place:
            merging.append(("Bring in my changes", lambda: self._begin(self._update)))
        return [merging, [("Discard…", lambda: self._begin(self._discard))]]

    def _begin(self, decide: _Decision) -> None:
        if self._shown is not None:
            self.busy.emit(True)
            self._backend.start(self._carry_out(decide, *self._shown))

    async def _carry_out(self, decide: _Decision, run: RunView, work: WorkView) -> None:
        try:
            if outcome := await decide(run, work):
                self.decided.emit(run.id, *outcome)
        except applying.ChangedSinceError as error:
            self.decided.emit(run.id, str(error), Tone.WARNING)
        finally:
            self.busy.emit(False)

    async def _apply(self, run: RunView, work: WorkView) -> _Outcome:
        markers = False
        applied = await self._backend.run_git(applying.apply, run.id, shown=work.tip)
        if applied.conflicts:
            markers = await self._wants_markers(applied.conflicts, "Apply")
            if not markers:
                return f"Nothing was applied, because of conflicts in {_named(applied.conflicts)}.", Tone.WARNING
            applied = await self._backend.run_git(applying.apply, run.id, shown=work.tip, markers=True)
        if applied.unheld:
            if not await self._may_delete(applied.unheld):
                return f"Nothing was applied, since it would delete {_named(applied.unheld)}.", Tone.WARNING
            applied = await self._backend.run_git(
                applying.apply, run.id, shown=work.tip, markers=markers, may_delete=True
            )
        if applied.conflicts:
            start = "Applied, with conflicts for you to resolve" if markers else "Nothing was applied, for conflicts"
            return f"{start} in {_named(applied.conflicts)}.", Tone.WARNING
        self.applied.emit(run.id)
        if not applied.files:
            return "Your files already have these changes.", Tone.SUCCESS
        files = formatting.counted(len(applied.files), "file")
        folder = formatting.short_path(run.workspace)
        return f"Applied to {files} in {folder}, uncommitted.", Tone.SUCCESS

    async def _undo(self, run: RunView, work: WorkView) -> _Outcome:
        taken = await self._backend.run_git(applying.undo, run.id)
        if taken.conflicts:
            if not await self._wants_markers(taken.conflicts, "Undo"):
                return f"Nothing was taken back, because of conflicts in {_named(taken.conflicts)}.", Tone.WARNING
            taken = await self._backend.run_git(applying.undo, run.id, markers=True)
        if taken.conflicts:
            return f"Taken back, with conflicts for you to resolve in {_named(taken.conflicts)}.", Tone.WARNING
        return f"The Apply was taken back out of {formatting.counted(len(taken.files), 'file')}.", Tone.SUCCESS

    async def _wants_markers(self, conflicts: Sequence[str], action: str) -> bool:
        title = f"Your changes conflict in {formatting.counted(len(conflicts), 'file')}"
        text = "Nothing has changed yet. With markers, both versions are written into your files for you to resolve."
        return await self._confirm(
            title, text, "Files in conflict", conflicts, (f"{action} with conflict markers", "primary")
        )

    async def _may_delete(self, files: Sequence[str]) -> bool:
        title = f"Delete {formatting.counted(len(files), 'file')} that git does not hold?"
        text = "The run removed what is listed here, and you have not committed it. Undo Apply brings it back."
        return await self._confirm(title, text, "Files to delete", files, ("Apply and delete", "danger"))

    async def _confirm(
        self, title: str, text: str, name: str, lines: Sequence[str], choice: tuple[str, ButtonKind]
    ) -> bool:
        listing = OutputView(name, follows=False)
        listing.show_output("\n".join(lines))
        return bool(await dialogs.open(dialogs.Prompt(self.window(), title, text, [choice], field=listing)))

    async def _update(self, run: RunView, work: WorkView) -> _Outcome:
        updated = await self._backend.run_git(applying.update, run.id)
        if updated.conflicts:
            return f"Nothing was brought in, because of conflicts in {_named(updated.conflicts)}.", Tone.WARNING
        if not updated.files:
            return "The run's branch already has all of your changes.", Tone.SUCCESS
        return f"The run now has your changes to {_named(updated.files)}.", Tone.SUCCESS

    async def _discard(self, run: RunView, work: WorkView) -> _Outcome:
        if not run.finished:
            return "Stop the run before you discard its changes.", Tone.WARNING
        preview = await self._backend.run_git(discarding.preview, run.id)
        text = "This cannot be undone. Your own files, what you have applied and the transcripts stay."
        if preview.in_place:
            text = "What you changed before or after the run stays, and so do the transcripts."
        lines = [line for heading, names in preview.sections() for line in (heading, *(f"  {name}" for name in names))]
        if not await self._confirm("Discard this run's changes?", text, "What goes", lines, ("Discard", "danger")):
            return None
        done = await self._backend.run_git(discarding.discard, run.id, shown=preview.tip)
        if done.backup:
            return f"The files that this replaced are in {done.backup}.", Tone.SUCCESS
        if done.staying:
            return f"Your work and other runs' stays on {_named(done.staying)}.", Tone.SUCCESS
        return "", Tone.MUTED  # the page itself says so


def _named(paths: Sequence[str]) -> str:
    more = len(paths) - _NAMED_FILES
    return ", ".join(paths[:_NAMED_FILES]) + (f" and {more:,} more" if more > 0 else "")
