"""The form that saves the model, its server and its key."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from desktop_app.client.runs import models
from desktop_app.client.views import RunView
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.settings.model_fields import ModelFields, captioned
from desktop_app.ui.widgets import Button, Label, column, row

_MOST_AT_ONCE = 10_000
_NOUNS = {"base_url": "server address", "model": "model name", "limit": "number of agents"}


class ModelForm(QWidget):
    """The model's form, filled from the settings or a paused run. An embedded one's owner calls `store`."""

    saved = Signal(str, str)  # the model, and its server's address unless that is the provider's own

    def __init__(
        self, backend: Backend, run: RunView | None = None, *extra_buttons: Button, embedded: bool = False
    ) -> None:
        super().__init__()
        self._backend = backend
        self._embedded = embedded
        settings = backend.session.settings
        model = models.model_that_paused(run.id) if run else settings.model
        self._saves_model = run is None or model == run.model  # a step's own model is no default for later runs
        self._fields = ModelFields(backend, models.settings_of(run.id) if run else settings, model)
        notes = [Label(note, "small", Tone.WARNING, wrap=True) for note in self._overrides()]
        body = column(self._fields, *notes, spacing=12, on=self)
        self.setFocusProxy(self._fields)
        if embedded:
            return
        self._limit = QSpinBox(minimum=1, maximum=max(_MOST_AT_ONCE, min(settings.limit, 2**31 - 1)))
        self._limit.setValue(min(settings.limit, self._limit.maximum()))
        self._limit.setFixedWidth(96)
        self._save = Button("Save and resume" if run else "Save", self._submit, "primary")
        body.addLayout(
            row(captioned("Agents at once", self._limit), None, column(None, row(*extra_buttons, self._save)))
        )
        self._fields.submitted.connect(self._submit)

    @property
    def edited(self) -> bool:
        return self._fields.edited

    async def store(self) -> None:
        """Save the model and its key, or raise RetinueError. An embedded form that was not edited stores nothing."""
        if self._embedded and not self.edited:
            return
        session = self._backend.session
        model, base_url = self._fields.choice()
        await self._fields.store_key()
        typed: dict[str, object] = {"model": model, "base_url": base_url} if self._saves_model else {}
        if not self._embedded:
            typed["limit"] = self._limit.value()
        changes = {
            name: value
            for name, value in typed.items()
            # What a flag or a variable filled in was not typed, so it stays out of the file.
            if not (session.settings.overridden(name) and value == getattr(session.settings, name))
        }
        await self._backend.write(session.save_settings, changes)
        self._fields.note_saved()
        self.saved.emit(model, base_url or "")

    def _overrides(self) -> list[str]:
        settings = self._backend.session.settings
        keys = [key for key in _NOUNS if settings.overridden(key) and not (self._embedded and key == "limit")]
        return [f"{settings.overrider(key)} overrides the {_NOUNS[key]} that is saved here." for key in keys]

    def _submit(self) -> None:
        if self._save.isEnabled():
            self._save.setEnabled(False)
            self._backend.start(self._save_all(), owner=self)

    async def _save_all(self) -> None:
        try:
            await self.store()
        except RetinueError as error:
            self._fields.show_problem(error)
        self._save.setEnabled(True)


class FormDialog(QDialog):
    def lay_out(self, title: str, hint: str, form: QWidget) -> None:
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        heading = Label(title, "title"), Label(hint, tone=Tone.MUTED, wrap=True)
        column(*heading, 6, form, margins=dialogs.MARGINS, on=self)
        form.setFocus()
        dialogs.fit(self)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # Qt makes no room for wrapped text, such as a server's answer
            self.resize(self.width(), self.heightForWidth(self.width()))
        return super().event(event)


class ModelDialog(FormDialog):
    def __init__(self, backend: Backend, parent: QWidget, run: RunView | None = None) -> None:
        super().__init__(parent.window())
        self.chosen: dict[str, str] = {}
        form = ModelForm(backend, run, Button("Cancel", self.reject))
        form.saved.connect(self._finish)
        hint = "A hosted provider, or a server of your own. The key goes in the system keyring."
        self.lay_out("Change the model" if run else "Model settings", hint, form)

    def _finish(self, model: str, base_url: str) -> None:
        self.chosen = {"model": model, "base_url": base_url}
        self.accept()
