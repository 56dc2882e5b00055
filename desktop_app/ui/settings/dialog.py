"""The dialog that has every setting."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QFrame, QListWidget, QListWidgetItem, QScrollArea, QStackedWidget, QWidget

from desktop_app.client.views import Overview
from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.settings.fields import Field
from desktop_app.ui.settings.model_form import ModelForm
from desktop_app.ui.settings.pages import MODEL, Page, pages
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Label, column, row

_SIZE = QSize(820, 620)
_PAGE_ROW = QSize(100, 34)


class SettingsDialog(QDialog):
    """Edits the settings, and saves only those that changed, so that the rest of the file stays as written."""

    def __init__(self, services: Services, parent: QWidget, workspace: Path | None = None) -> None:
        super().__init__(parent.window())
        self._backend = backend = services.backend
        self._saving = False
        self._problem = Label(look="small", tone=Tone.DANGER, wrap=True)
        try:
            backend.session.settings = backend.session.settings.reloaded()  # the file may have been edited by hand
        except RetinueError as error:
            self._problem.setText(str(error))
        self._model = ModelForm(backend, embedded=True)
        self._pages = pages(backend, backend.session.settings, workspace)
        self.fields = [field for page in self._pages for field in page.fields]
        self._compare_with_engine(services.runs.overview)
        self._names = QListWidget()
        self._stack = QStackedWidget()
        for page in self._pages:
            QListWidgetItem(page.name, self._names).setSizeHint(_PAGE_ROW)
            self._stack.addWidget(self._scrolling(page))
        self._names.currentRowChanged.connect(self._stack.setCurrentIndex)
        self._names.setCurrentRow(0)
        self._lay_out()
        self.setWindowTitle("Settings")
        self.setAccessibleName("Settings")
        self.resize(_SIZE.boundedTo(self.screen().availableSize() - QSize(40, 70)))

    def accept(self) -> None:
        if self._saving:
            return
        self._problem.hide()
        if wrong := [field for field in self.fields if field.edited and not field.check()]:
            self._reveal(wrong[0])
        else:
            self._saving = True
            self._backend.start(self._save(), owner=self)

    def reject(self) -> None:
        if self._model.edited or any(field.edited for field in self.fields):
            self._backend.start(self._ask_to_discard(), owner=self)
        else:
            super().reject()

    def _compare_with_engine(self, overview: Overview) -> None:
        """Warn where the running engine has other limits, as when another client started it with a flag."""
        in_force = {"limit": overview.limit, "command_limit": overview.command_limit} if overview.engine_alive else {}
        for field in self.fields:
            if field.key in in_force and in_force[field.key] != getattr(self._backend.session.settings, field.key):
                field.warn(f"The engine that runs now uses {in_force[field.key]:,}.")

    async def _ask_to_discard(self) -> None:
        if await dialogs.confirm(self, "Discard your changes?", "They have not been saved.", "Discard", danger=True):
            self._discard()

    def _discard(self) -> None:
        self.done(QDialog.DialogCode.Rejected)

    async def _save(self) -> None:
        try:
            await self._save_model()
            if changes := {field.key: field.value() for field in self.fields if field.edited}:
                await self._backend.write(self._backend.session.save_settings, changes)
        except RetinueError as error:
            self._problem.show_text(str(error))
        else:
            self.done(QDialog.DialogCode.Accepted)
        finally:
            self._saving = False

    async def _save_model(self) -> None:
        try:
            await self._model.store()
        except RetinueError:
            self._names.setCurrentRow(0)
            raise

    def _reveal(self, field: Field) -> None:
        self._names.setCurrentRow(next(number for number, page in enumerate(self._pages) if field in page.fields))
        field.setFocus()

    def _scrolling(self, page: Page) -> QScrollArea:
        content = QWidget()
        area = QScrollArea(widgetResizable=True)
        heading = column(Label(page.name, "title"), Label(page.introduction, tone=Tone.MUTED, wrap=True), spacing=4)
        parts = [self._model, *page.fields] if page.name == MODEL else page.fields
        column(heading, *parts, None, spacing=20, margins=(28, 22, 28, 20), on=content)
        area.setWidget(content)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return area

    def _lay_out(self) -> None:
        self._names.setAccessibleName("Pages")
        self._names.setObjectName("settingsPages")
        sidebar = QFrame()
        footer = QFrame()
        sidebar.setObjectName("sidebar")
        sidebar.setFixedWidth(168)
        footer.setObjectName("dialogFooter")
        column(self._names, margins=(8, 16, 8, 8), on=sidebar)
        where = f"Saved in {formatting.short_path(paths.config_file())}"
        save = Button("Save", self.accept, "primary")
        save.setDefault(True)
        place = ElidingLabel(where, "small", Tone.MUTED, Qt.TextElideMode.ElideMiddle)
        buttons = row(place, None, Button("Cancel", self._discard), save)
        column(self._problem, buttons, margins=(20, 12, 20, 12), on=footer)
        column(row(sidebar, self._stack, spacing=0), footer, spacing=0, on=self)
        self._problem.setVisible(bool(self._problem.text()))
        self._names.setFocus()
