"""Commits a run, pushes that branch, and opens or updates its pull request."""

from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox

from desktop_app.client.queries import reading
from desktop_app.client.shipping import pull_requests
from desktop_app.client.shipping.committing import Options, Preview
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.shipping import actions
from desktop_app.ui.shipping.commit_dialog import CommitDialog, some_of
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Label, restyle, row


class PullRequestDialog(CommitDialog):
    def __init__(self, services: Services, run_id: str) -> None:
        self._url = reading.pull_request_of(run_id)
        self.title = "Update the pull request" if self._url else "Open a pull request"
        self.about = "This commits the run to a branch of yours, and pushes that branch alone."
        self.action = "Push and update" if self._url else "Push and open"
        super().__init__(services, run_id)

    def add_fields(self) -> None:
        self._remote = QComboBox()
        self._remote.setAccessibleName("Remote")
        self._remote.activated.connect(lambda: self.look_again())
        self.form.addRow(Label("Remote"), self._remote)
        self.form.setRowVisible(self._remote, False)
        self._base = self.add_line("Into", "As it is" if self._url else "")
        restyle(self._base, look="mono")
        name = formatting.one_line(self.services.runs.by_id[self.run_id].name)
        self._title = self.add_line("Title", "As it is" if self._url else name)
        report = Button("The run's report", lambda: self.begin(self._show_description()), "link")
        self.form.addRow(Label("Description"), row(report, None))
        self._draft = QCheckBox("Draft")
        self.form.addRow("", self._draft)
        self.form.setRowVisible(self._draft, not self._url)

    def more_buttons(self) -> tuple[Button, ...]:
        self._copy = Button("Copy the address", lambda: QApplication.clipboard().setText(self._url or ""))
        self._browse = Button("Open in the browser", lambda: actions.browse(self.services, self._url or ""), "primary")
        return self._copy, self._browse

    def show_state(self) -> None:
        super().show_state()
        self._copy.setVisible(self.is_done)
        self._browse.setVisible(self.is_done)

    async def more_notes(self, preview: Preview) -> list[str]:
        to = await self.call(pull_requests.destination, self.run_id, preview.base, self._remote.currentText())
        if not self._remote.count():
            self._remote.addItems(to.remotes)
            self._remote.setCurrentText(to.remote)
            self.form.setRowVisible(self._remote, len(to.remotes) > 1)
        if not self._url:
            self._base.setPlaceholderText(to.base or "The default branch")
        notes = [f"It goes to {to.url}, through {to.program}."]
        if to.unpushed:
            notes.append(f"Commits of yours that have not been pushed go along: {some_of(to.unpushed)}.")
        return notes

    async def ship(self, options: Options) -> str:
        request = pull_requests.Request(
            self._title.text(), self._base.text().strip(), self._remote.currentText(), self._draft.isChecked()
        )
        session = self.services.backend.session
        opened = await self.call(
            pull_requests.open_or_update, session, self.run_id, self.branch.text(), options, request, self.progress
        )
        self._url = opened.url
        return f"{'Opened' if opened.is_new else 'Updated'} {opened.url}"

    async def _show_description(self) -> None:
        text = await self.call(pull_requests.description, self.services.backend.session, self.run_id)
        if not self.is_closed:
            dialogs.show_text(self, "The pull request's description", text)
