"""Makes an ordinary branch of a run's changes."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit

from desktop_app.client.shipping import committing
from desktop_app.client.shipping.committing import HookRefusedError, HooksNeedTrustError, HookUse, Options, Preview
from desktop_app.client.views import Status
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.shipping.work_dialog import WorkDialog
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Label, OutputView, restyle

_NAMED = 4


class CommitDialog(WorkDialog):
    title = "Commit the run"
    about = "This makes a branch of yours, under your name. Your checkout stays as it is."
    action = "Commit"

    def __init__(self, services: Services, run_id: str) -> None:
        super().__init__(services, run_id, self.title)
        self.preview: Preview | None = None
        self.is_done = False
        self._is_shipping = False
        self._previews = 0
        self.form = QFormLayout(horizontalSpacing=12, verticalSpacing=8)
        self.branch = self.add_line("Branch")
        restyle(self.branch, look="mono")
        self.add_fields()
        self._single = QCheckBox("One commit for all steps")
        self.form.addRow("", self._single)
        self._message = self.add_line("Message", "The run's name, and a list of its steps")
        self.form.setRowVisible(self._message, False)
        self._count = Label(look="section", tone=Tone.MUTED)
        self._commits = OutputView("The commits", most_lines=5, follows=False)
        self._notes = Label(look="small", tone=Tone.MUTED, wrap=True)
        self._skip = Button("Skip the hooks", lambda: self._ship(HookUse.SKIPPED))
        self._trust = Button("Run unsandboxed", lambda: self._ship(HookUse.TRUSTED), "warning")
        self._trust.setToolTip("Run your hooks on the agents' work with your own rights, outside the sandbox")
        self._go = Button(self.action, lambda: self._ship(HookUse.SANDBOXED), "primary")
        self._go.setDefault(True)
        about = Label(self.about, tone=Tone.MUTED, wrap=True)
        parts = about, self.form, self._count, self._commits, self._notes
        self.lay_out(*parts, buttons=(self._skip, self._trust, *self.more_buttons(), self._go))
        for widget in (self._count, self._commits, self._notes, self._skip, self._trust):
            widget.hide()
        self._single.toggled.connect(self._toggle_single)
        self.branch.editingFinished.connect(self._look_at_branch)
        self.begin(self._start())

    def add_line(self, name: str, placeholder: str = "") -> QLineEdit:
        field = QLineEdit(placeholderText=placeholder)
        field.setAccessibleName(name)
        self.form.addRow(Label(name), field)
        return field

    def add_fields(self) -> None:
        """Add more rows to the form, below the branch."""

    def more_buttons(self) -> tuple[Button, ...]:
        return ()

    async def more_notes(self, preview: Preview) -> list[str]:
        return []

    async def ship(self, options: Options) -> str:
        """Do it, and return a sentence on what was done."""
        return str(await self.call(committing.commit, self.run_id, self.branch.text(), options, self.progress))

    def show_state(self) -> None:
        for field in self.findChildren(QLineEdit):
            field.setReadOnly(self._is_shipping or self.is_done)
        for box in self.findChildren(QCheckBox):
            box.setEnabled(not self._is_shipping and not self.is_done)
        self._go.setVisible(not self.is_done)
        self._go.setEnabled(not self._is_shipping and self._previews > 0)

    def look_again(self) -> None:
        if not self._is_shipping and not self.is_done:
            self.begin(self._show_preview())

    def _look_at_branch(self) -> None:
        if self.branch.isModified() and not self.is_closed:
            self.branch.setModified(False)
            self.look_again()

    def _toggle_single(self, single: bool) -> None:
        self.form.setRowVisible(self._message, single)
        self.look_again()

    def _options(self) -> Options:
        single = self._single.isChecked()
        return Options(single, self._message.text() if single else "")

    async def _start(self) -> None:
        self.say("Reading the run's changes.")
        name = await self.call(committing.proposed_name, self.run_id)
        if not self.branch.text():
            self.branch.setText(name)
            self.branch.setFocus()
        await self._show_preview()

    async def _show_preview(self) -> None:
        number = self._previews = self._previews + 1
        problem: RetinueError | None = None
        preview = None
        notes: list[str] = []
        try:
            preview = await self.call(committing.preview, self.run_id, self.branch.text(), self._options())
            notes = await self.more_notes(preview)
        except RetinueError as error:
            problem = error
        if number != self._previews or self._is_shipping or self.is_done:
            return
        self.preview = preview
        subjects = preview.subjects if preview else ()
        if preview and preview.left_out:
            notes.append(f"Your uncommitted work stays out: {some_of(preview.left_out)}.")
        self._count.show_text(formatting.counted(len(subjects), "commit") if subjects else None)
        self._commits.setVisible(bool(subjects))
        self._commits.show_output("\n".join(subjects))
        self._notes.show_text("\n".join(notes))
        if preview and not subjects and not problem:
            self.say(f"{preview.branch} already has all of the run's changes.", Status.COMPLETED)
        else:
            self.say_error(problem or "")

    def _ship(self, hooks: HookUse) -> None:
        self._is_shipping = True
        self._previews += 1  # so that no earlier look covers the outcome
        self._skip.hide()
        self._trust.hide()
        self.begin(self._carry_through(hooks))

    async def _carry_through(self, hooks: HookUse) -> None:
        options = replace(self._options(), hooks=hooks, shown=self.preview.source if self.preview else None)
        self.say("Committing.")
        try:
            sentence = await self.ship(options)
        except committing.ChangedSinceError as error:
            self._is_shipping = False
            await self._show_preview()
            self.say_error(error, Status.BLOCKED)
            return
        except (HooksNeedTrustError, HookRefusedError) as error:
            self._skip.show()
            self._trust.setVisible(hooks != HookUse.TRUSTED)
            if self.is_closed or isinstance(error, HookRefusedError):
                raise
            self.say_error(error, Status.BLOCKED)
            return
        finally:
            self._is_shipping = False
        self.is_done = True
        self.show_state()
        self.close_button.setDefault(True)
        self.say(sentence, Status.COMPLETED)
        if self.is_closed:
            self.services.go_to.notice.emit(sentence)


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _NAMED
    return ", ".join(formatting.one_line(name, 80) for name in names[:_NAMED]) + f" and {more:,} more" * (more > 0)
