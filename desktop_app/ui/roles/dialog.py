"""A dialog that lists a workspace's roles, and makes, edits and deletes their files."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QWidget

from desktop_app.client.setup import roles
from desktop_app.client.setup.roles import RoleView
from desktop_app.common.errors import RetinueError
from desktop_app.instructions.roles import BUILT_IN, WORKER
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.roles.editor import RoleEditor
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ButtonKind, Label, column, row
from desktop_app.ui.widgets.notes import Note
from desktop_app.ui.widgets.row_list import ListRow, RowList

_PURPOSE = "A role gives an agent its instructions, tools and model. A change applies to runs that start after it."


class RolesDialog(QDialog):
    def __init__(self, services: Services, workspace: Path | None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._backend = services.backend
        self._workspace = workspace
        self._views: list[RoleView] = []
        self._list = RowList("Roles", stacked=True)
        self._editor = RoleEditor()
        self._failure = Note(Tone.DANGER)
        self._list.setFixedWidth(270)
        self._delete = Button("Delete…", lambda: self._do(self._confirm_delete))
        self._revert = Button("Revert", lambda: self._do(self._reload))
        self._save = Button("Save", lambda: self._do(self._store), "primary")
        new = Button("New from this…", lambda: self._do(self._create))
        heading = column(Label("Roles", "title"), Label(_PURPOSE, "small", Tone.MUTED, wrap=True), spacing=2)
        buttons = row(new, self._delete, None, self._revert, self._save, Button("Close", self.reject))
        body = row(self._list, self._editor, spacing=16)
        column(heading, body, self._failure, buttons, spacing=12, margins=dialogs.MARGINS, on=self).setStretch(1, 1)
        self.setWindowTitle("Roles")
        self.setAccessibleName("Roles")
        self.resize(900, 600)
        QShortcut(QKeySequence.StandardKey.Save, self).activated.connect(self._save.click)
        self._list.currentRowChanged.connect(lambda number: self._do(lambda: self._switch(number)))
        self._editor.edited.connect(self._offer)
        self._offer()
        self._do(self._reload)

    def reject(self) -> None:
        if self._editor.is_modified:
            self._do(self._leave)
        else:
            super().reject()

    def _do(self, action: Callable[[], Awaitable[None]]) -> None:
        async def reporting() -> None:
            self._failure.say(None)
            try:
                await action()
            except RetinueError as error:
                self._failure.say(str(error))
            self._mark_shown()

        self._backend.start(reporting(), owner=self)

    def _offer(self) -> None:
        self._delete.setEnabled(bool(self._editor.view and self._editor.view.path))
        self._save.setEnabled(self._editor.is_modified)
        self._revert.setEnabled(self._editor.is_modified)

    def _mark_shown(self) -> None:
        if self._editor.view in self._views:
            with QSignalBlocker(self._list):
                self._list.setCurrentRow(self._views.index(self._editor.view))

    async def _reload(self, path: Path | None = None) -> None:
        path = path or (self._editor.view.path if self._editor.view else None)
        self._views = await in_thread(roles.listing, self._workspace)
        with QSignalBlocker(self._list):
            self._list.show_rows([self._row(view) for view in self._views])
        self._editor.show_role(next((view for view in self._views if view.path == path), self._views[0]))

    def _row(self, view: RoleView) -> ListRow:
        in_project = view.path and self._workspace and view.path.is_relative_to(self._workspace)
        origin = "built in" if view.path is None else "project" if in_project else "yours"
        remark = "broken" if view.role is None else "replaced" if view.replaced else origin
        return ListRow(view.name, view.role.description if view.role else view.problems[0], remark)

    async def _may_drop_text(self) -> bool:
        if not self._editor.is_modified:
            return True
        choices: list[tuple[str, ButtonKind]] = [("Discard", "danger"), ("Save", "primary")]
        choice = await dialogs.choose(self, "Save this role?", "Its text has changes that are not saved.", choices)
        if choice == "Save":
            await self._store()
        return choice is not None

    async def _switch(self, number: int) -> None:
        if number >= 0 and await self._may_drop_text():
            self._editor.show_role(self._views[min(number, len(self._views) - 1)])

    async def _leave(self) -> None:
        if await self._may_drop_text():
            self.done(QDialog.DialogCode.Rejected)

    async def _store(self) -> None:
        self._editor.save()
        await self._reload()

    async def _create(self) -> None:
        if not await self._may_drop_text():
            return
        like = (self._editor.view and self._editor.view.role) or BUILT_IN[WORKER]
        name = QLineEdit(placeholderText="Name")
        everywhere = QCheckBox("For all my projects")
        fields = QWidget()
        name.setAccessibleName("Name")
        everywhere.setAccessibleName(everywhere.text())
        everywhere.setChecked(self._workspace is None)
        everywhere.setEnabled(self._workspace is not None)
        column(name, everywhere, on=fields)
        fields.setFocusProxy(name)
        sentence = f"It starts as a copy of {formatting.one_line(like.name)}."
        if await dialogs.open(dialogs.Prompt(self, "A new role", sentence, [("Create", "primary")], field=fields)):
            await self._reload(roles.create(name.text(), None if everywhere.isChecked() else self._workspace, like))
            self._editor.focus_text()

    async def _confirm_delete(self) -> None:
        view = self._editor.view
        if view is None or view.path is None:
            return
        sentence = f"This deletes {view.path}. Agents that have the role keep it."
        if await dialogs.confirm(self, f"Delete {view.name}?", sentence, "Delete", danger=True):
            roles.delete(view.path)
            await self._reload()
