"""The form that names the model, its server and its key."""

import os

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QSpinBox, QWidget

from desktop_app.client.views import RunView
from desktop_app.errors import RetinueError
from desktop_app.settings import flag_name, validate, variable_name
from desktop_app.ui import dialogs
from desktop_app.ui.backend import Backend
from desktop_app.ui.settings.keys import key_field, save_key
from desktop_app.ui.settings.names import full_model_name, short_model_name
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import Button, Label, column, row

_KEY_VARIABLE = "RETINUE_API_KEY"
_MOST_AT_ONCE = 10_000


class ModelForm(QWidget):
    """Filled from the settings, or from a run whose model is to change."""

    saved = Signal(str, str)  # the model and its server's address

    def __init__(self, backend: Backend, run: RunView | None = None, *extra_buttons: Button) -> None:
        super().__init__()
        self._backend = backend
        settings = backend.session.settings
        self._address = QLineEdit((run or settings).base_url or "", placeholderText="http://localhost:11434/v1")
        self._model = QLineEdit(short_model_name((run or settings).model), placeholderText="As the server names it")
        self._key = key_field("Leave empty to keep it" if settings.model else "If the server needs one")
        self._limit = QSpinBox(minimum=1, maximum=max(_MOST_AT_ONCE, min(settings.limit, 2**31 - 1)))
        self._limit.setValue(min(settings.limit, self._limit.maximum()))
        self._limit.setFixedWidth(96)
        self._error = Label(look="small", tone=Tone.DANGER, wrap=True)
        self._save = Button("Save and resume" if run else "Save", self._submit, "primary")
        notes = [Label(note, "small", Tone.WARNING, wrap=True) for note in self._overrides()]
        column(
            _captioned("Server address", self._address),
            row(_captioned("Model name", self._model), _captioned("Agents at once", self._limit), spacing=10),
            _captioned("Key", self._key),
            *notes,
            self._error,
            row(None, *extra_buttons, self._save),
            spacing=12,
            on=self,
        )
        self._error.hide()
        self.setFocusProxy(self._address)
        for field in (self._address, self._model, self._key):
            field.returnPressed.connect(self._submit)

    def _overrides(self) -> list[str]:
        settings, notes = self._backend.session.settings, []
        for key, what in (("base_url", "server address"), ("model", "model name"), ("limit", "number of agents")):
            if settings.overridden(key):
                source = flag_name(key) if key in settings.flags else variable_name(key)
                notes.append(f"{source} overrides the {what} that is saved here.")
        if os.environ.get(_KEY_VARIABLE):
            notes.append(f"{_KEY_VARIABLE} overrides the key that is saved here.")
        return notes

    def _submit(self) -> None:
        if self._save.isEnabled():
            self._save.setEnabled(False)
            self._backend.start(self._save_all(), owner=self)

    async def _save_all(self) -> None:
        self._error.hide()
        try:
            await self._store()
        except RetinueError as error:
            self._error.show_text(str(error))
        self._save.setEnabled(True)

    async def _store(self) -> None:
        session = self._backend.session
        typed = {"base_url": self._address.text().strip(), "model": full_model_name(self._model.text())}
        checked = validate(typed | {"limit": self._limit.value()})
        if not checked.base_url or not checked.model:
            raise RetinueError("Give both the server's address and the model's name.")
        key = self._key.text().strip()
        if key and not await save_key(self._backend, self, checked.base_url, key):
            raise RetinueError(f"Nothing was saved. Leave the key empty and set {_KEY_VARIABLE}, or use the file.")
        changes = {
            name: value
            for name, value in checked.model_dump(include={"base_url", "model", "limit"}).items()
            # What a flag or a variable filled in was not typed, so it stays out of the file.
            if not (session.settings.overridden(name) and value == getattr(session.settings, name))
        }
        await self._backend.write(session.save_settings, changes)
        self._key.clear()
        self.saved.emit(checked.model, checked.base_url)


class ModelDialog(QDialog):
    def __init__(self, backend: Backend, parent: QWidget, run: RunView | None = None) -> None:
        super().__init__(parent.window())
        self.chosen: dict[str, str] = {}
        self.setWindowTitle("Model settings")
        self.setMinimumWidth(480)
        form = ModelForm(backend, run, Button("Cancel", self.reject))
        form.saved.connect(self._finish)
        hint = "Any server that speaks Chat Completions, hosted or on this machine. The key goes in the system keyring."
        heading = Label("Change the model" if run else "Model settings", "title")
        column(heading, Label(hint, tone=Tone.MUTED, wrap=True), 6, form, margins=dialogs.MARGINS, on=self)
        form.setFocus()
        dialogs.fit(self)

    def _finish(self, model: str, base_url: str) -> None:
        self.chosen = {"model": model, "base_url": base_url}
        self.accept()


def _captioned(caption: str, field: QWidget) -> QLayout:
    field.setAccessibleName(caption)
    return column(Label(caption, "small", Tone.MUTED), field, spacing=4)
