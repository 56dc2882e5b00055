"""Before a launch: where its agents will work, what their worktrees need, and what their commands may do."""

import asyncio
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from desktop_app.client.session import Session
from desktop_app.client.setup import briefing, preparation
from desktop_app.client.setup.briefing import BriefingView
from desktop_app.client.views import PlaceView, PreparationView, Status
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.launch.briefing import BriefingFold
from desktop_app.ui.launch.project_form import ProjectForm, ticked_paths
from desktop_app.ui.launch.untracked import UntrackedFiles
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Icon, Label, clear, column, row

_UNREAD = "Nothing has started: the proposed setup and check have only now appeared. Read them, and try again."


class _Findings(NamedTuple):
    place: PlaceView | None = None
    offer: PreparationView | None = None  # in a repository
    earlier_branch: str | None = None
    error: str = ""
    briefing: BriefingView | None = None


class WorkspacePanel(QWidget):
    def __init__(self, backend: Backend, workspace: Path | None, run_id: str | None = None) -> None:
        super().__init__()
        self._backend = backend
        self._workspace = workspace
        self._run_id = run_id
        self._form: ProjectForm | None = None
        self._inspecting = False
        self.has_looked = asyncio.Event()
        self._where = _Fact()
        self._no_sandbox = _Fact()
        self._form_box = column()
        self._network = QCheckBox("Allow any public host for the whole run")
        self._network.setAccessibleName(self._network.text())
        self._network.setToolTip(
            "Otherwise commands reach only this workspace's hosts, and you can allow others one by one"
        )
        self._unrecorded = _Fact()
        self._untracked: UntrackedFiles | None = None
        self._untracked_box = column()
        self._briefing: BriefingFold | None = None
        self._briefing_box = column()
        column(
            self._where,
            self._unrecorded,
            self._no_sandbox,
            self._untracked_box,
            self._briefing_box,
            self._form_box,
            self._network,
            spacing=7,
            on=self,
        )
        self._show(_Findings())

    @property
    def allows_network(self) -> bool:
        return self._network.isChecked() and not self._network.isHidden()

    @property
    def included(self) -> list[str]:
        """The untracked paths that are ticked."""
        return sorted(self._untracked.ticked) if self._untracked else []

    def show_workspace(self, workspace: Path | None) -> None:
        if workspace != self._workspace:
            self._workspace = workspace
            self.reset()

    def reset(self) -> None:
        """Clear the choices, since what was allowed for one run is not allowed for the next."""
        self._network.setChecked(False)
        self._show(_Findings())
        self._inspect_if_shown()

    async def accept(self) -> bool:
        """Store the answers. Return False if a proposal has only now appeared, since nobody has read its commands."""
        seen = self._form
        workspace = self._workspace
        await self._inspect()
        form = self._form
        if form is None or workspace is None:
            return True
        answers = form.answers
        if form is not seen and not answers.remembered and (answers.setup or answers.check or ticked_paths(answers)):
            self._backend.failed.emit(_UNREAD)
            return False
        if not answers.remembered or answers != form.offer:
            await self._backend.write(
                preparation.remember,
                workspace,
                copy=ticked_paths(answers),
                setup=answers.setup,
                check=answers.check,
                check_at=answers.check_at,
            )
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self._inspect_if_shown()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:  # a person may have switched branch, or ended a merge
            self._inspect_if_shown()
        return super().event(event)

    def _inspect_if_shown(self) -> None:
        if self.isVisible() and not self._inspecting:
            self._inspecting = True
            self._backend.start(self._inspect(), owner=self)

    async def _inspect(self) -> None:
        try:
            while (workspace := self._workspace) is not None:
                findings = await self._backend.run_git(
                    _inspect_workspace, self._backend.session, workspace, self._run_id
                )
                if workspace == self._workspace:
                    self._show(findings)
                    return
        finally:
            self._inspecting = False
            self.has_looked.set()

    def _show(self, findings: _Findings) -> None:
        place = findings.place
        offer = findings.offer
        if findings.error:
            self._where.show_fact(findings.error, Status.FAILED, Tone.DANGER)
        else:
            icon = "branch" if place and place.in_repository else "folder"
            self._where.show_fact(_location_text(self._workspace, findings), icon, Tone.MUTED)
        unrecorded = (
            place and place.unrecorded and f"The run's changes cannot be read or discarded here. {place.unrecorded}"
        )
        self._unrecorded.show_fact(unrecorded or "", "info", Tone.WARNING)
        self._show_untracked(place.untracked if place else ())
        self._show_briefing(findings.briefing if findings.briefing and findings.briefing.items else None)
        why = place.no_sandbox if place else None
        self._no_sandbox.show_fact(f"{why} Commands will ask first." if why else "", "info", Tone.WARNING)
        self._network.setVisible(place is not None and not why)
        if offer != (self._form.offer if self._form else None):
            clear(self._form_box)
            self._form = ProjectForm(offer) if offer else None
            if self._form is not None:
                self._form_box.addWidget(self._form)

    def _show_briefing(self, view: BriefingView | None) -> None:
        if view != (self._briefing.view if self._briefing else None):
            clear(self._briefing_box)
            self._briefing = BriefingFold(view) if view else None
            if self._briefing is not None:
                self._briefing_box.addWidget(self._briefing)

    def _show_untracked(self, files: tuple[str, ...]) -> None:
        if files != (self._untracked.files if self._untracked else ()):
            ticked = self.included
            clear(self._untracked_box)
            self._untracked = UntrackedFiles(files, ticked) if files else None
            if self._untracked is not None:
                self._untracked_box.addWidget(self._untracked)


class _Fact(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._icon = Icon()
        self._text = Label(look="small", wrap=True)
        row(column(self._icon, None, spacing=0), self._text, on=self).setStretchFactor(self._text, 1)

    def show_fact(self, sentence: str, icon: str, tone: Tone) -> None:
        self._icon.show_icon(icon, tone)
        self._text.setText(sentence)
        self._text.set_tone(tone)
        self.setVisible(bool(sentence))


def _inspect_workspace(session: Session, workspace: Path, run_id: str | None) -> _Findings:
    try:
        place = preparation.describe(session, workspace)
        given = briefing.describe(session, workspace, run_id)
        if not place.in_repository:
            return _Findings(place, briefing=given)
        earlier = run_id and preparation.earlier_branch(run_id)
        return _Findings(place, preparation.offer(session, workspace), earlier, briefing=given)
    except RetinueError as error:
        return _Findings(error=str(error))


def _location_text(workspace: Path | None, findings: _Findings) -> str:
    if workspace is None:
        return "Start asks for a workspace."
    folder = formatting.short_path(workspace)
    if findings.place is None:
        return f"Looking at {folder}…"
    if not findings.place.in_repository:
        recorded = "" if findings.place.unrecorded else " It is recorded first, so you can discard their changes."
        return f"Agents work in place in {folder}, so edits land in your files.{recorded}"
    branch = f"a new branch from {findings.place.checked_out or 'the checked-out commit'}"
    if findings.earlier_branch:
        branch = f"{findings.earlier_branch} if it has unapplied work, or else on {branch}"
    return f"Agents work on {branch}. Your files in {folder} stay as they are until you apply the result."
