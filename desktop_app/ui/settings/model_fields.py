"""The fields that pick a provider, its address, its key and one of its models."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QCompleter, QLayout, QLineEdit, QWidget

from desktop_app.client.runs import models
from desktop_app.client.setup.keys import variables_for
from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import COMPATIBLE, KEY_VARIABLE, PRESETS, Route, provider_of, route_to
from desktop_app.config.settings import Settings, validate
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.settings.keys import key_field, save_key
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Label, column, row

_ADDRESS_HINTS = {
    COMPATIBLE: "http://localhost:8000/v1",
    "azure": "https://NAME.openai.azure.com",
    "bedrock": "In the region of your AWS profile",
}


class _Names(QComboBox):
    wanted = Signal()

    def showPopup(self) -> None:
        if self.count():
            super().showPopup()
        else:
            self.wanted.emit()


class ModelFields(QWidget):
    """The fields for choosing a model. No server is contacted until the person asks for its list or for a test."""

    submitted = Signal()

    def __init__(self, backend: Backend, settings: Settings, model: str | None, *, own_address: bool = True) -> None:
        """Build the fields. Without `own_address`, the address of the provider of `settings.model` is fixed."""
        super().__init__()
        self._backend = backend
        self._settings = settings
        self._first_model = model
        self._own_address = own_address
        self._question: asyncio.Future[None] | None = None
        self._provider = QComboBox()
        self._address = QLineEdit()
        self._key = key_field("")
        self._names = _Names(editable=True)
        self._name = cast(QLineEdit, self._names.lineEdit())
        self._test = Button("Test", lambda: self._ask(self._try_out))
        self._test.setToolTip("Sends one short request, to see whether the model answers and calls tools.")
        self._status = Label(look="small", wrap=True)
        self._fill_providers()
        self._prepare_names()
        column(
            captioned("Provider", self._provider),
            captioned("Server address", self._address),
            captioned("Key", self._key),
            row(captioned("Model name", self._names), column(None, self._test)),
            self._status,
            spacing=12,
            on=self,
        )
        self._show_provider()
        self._first = self._typed()
        self.setFocusProxy(self._provider)
        self._provider.currentIndexChanged.connect(self._show_provider)
        self._names.activated.connect(self._forget_question)
        self._address.textChanged.connect(self._forget_server)
        for field in (self._address, self._key, self._name):
            field.returnPressed.connect(self.submitted)
            field.textEdited.connect(self._forget_question)

    @property
    def edited(self) -> bool:
        return self._typed() != self._first

    def choice(self) -> tuple[str, str | None]:
        """Return the model and its `base_url`. Raise RetinueError if either is missing."""
        provider, address, _, name = self._typed()
        base_url = validate({"base_url": address}).base_url
        if provider == COMPATIBLE and not (base_url and name):
            raise RetinueError("Give both the server's address and the model's name.")
        if not name:
            raise RetinueError("Give the model's name, or pick one from the list.")
        if provider == "azure":
            self._route()  # it has no address of its own
        return f"{provider}:{name}", base_url

    async def store_key(self) -> None:
        key = self._key.text().strip()
        if key and not self._route().address:
            raise RetinueError("A key belongs to one region: give its address, or set AWS_REGION.")
        if key and not await save_key(self._backend, self, self._route().address, key):
            raise RetinueError(f"Nothing was saved. Leave the key empty and set {self._variable()}, or use the file.")
        self._key.clear()

    def show_problem(self, error: RetinueError) -> None:
        self._forget_question()
        self._tell(str(error), Tone.DANGER)

    def note_saved(self) -> None:
        self._first = self._typed()
        self._forget_question()

    def _typed(self) -> tuple[str, str, str, str]:
        provider: str = self._provider.currentData()
        name = self._name.text().strip().removeprefix(f"{provider}:")
        return provider, self._address.text().strip(), self._key.text().strip(), name

    def _route(self) -> Route:
        provider, address, _, _ = self._typed()
        if provider == COMPATIBLE and not address:
            raise RetinueError("Give the server's address first.")
        return route_to(provider, validate({"base_url": address}).base_url)

    def _trial_settings(self) -> Settings:
        """Choose the settings for a request from here. A run's own hold no headers, since it stores none."""
        return self._backend.session.settings if self._backend.session.settings.headers else self._settings

    def _variable(self) -> str:
        return next(iter(variables_for(self._route(), [])), KEY_VARIABLE)

    def _fill_providers(self) -> None:
        for name, preset in PRESETS.items():
            self._provider.addItem(preset.title, name)
        with_keys = (
            name
            for name, preset in PRESETS.items()
            if not preset.local and any(map(os.environ.get, preset.key_variables))
        )
        first = provider_of(self._first_model) or next(with_keys, COMPATIBLE)
        if first not in PRESETS:
            self._provider.addItem("Outside agent" if first == "acp" else first.capitalize(), first)
        self._provider.setCurrentIndex(self._provider.findData(first))
        self._provider.setMaxVisibleItems(self._provider.count())

    def _prepare_names(self) -> None:
        self._names.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._names.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._names.setMaxVisibleItems(14)
        self._names.wanted.connect(lambda: self._ask(self._list))
        self._name.setAccessibleName("Model name")
        if completer := self._names.completer():  # a list can hold hundreds, so typing narrows it
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)

    def _show_provider(self) -> None:
        """Reset the fields for the chosen provider. What was typed for another, above all its key, never stays."""
        provider = self._provider.currentData()
        has_server = provider in PRESETS
        is_first = provider == provider_of(self._first_model)
        is_fixed = not self._own_address and provider == provider_of(self._settings.model)
        try:
            usual = route_to(provider).address
        except RetinueError as error:
            usual = "" if provider in _ADDRESS_HINTS else str(error)
        preset = PRESETS.get(provider)
        self._address.setPlaceholderText(usual or _ADDRESS_HINTS.get(provider, ""))
        self._name.setPlaceholderText(
            f"Such as {preset.example}" if preset and preset.example else "Type or choose one"
        )
        self._address.setText(self._settings.base_url_of(provider) or "")
        self._address.setEnabled(has_server and not is_fixed)
        self._key.clear()
        self._key.setEnabled(bool(preset and (preset.key_variables or not preset.sign_in)))
        self._test.setEnabled(has_server)
        self._forget_server()
        self._name.setText((self._first_model or "").partition(":")[2] if is_first else "")

    def _forget_server(self) -> None:
        self._show_names([])
        self._forget_question()
        try:
            variables = variables_for(self._route(), [self._settings.base_url or ""])
        except RetinueError:
            variables = []
        preset = PRESETS.get(self._provider.currentData())
        if variable := next(filter(os.environ.get, variables), None):
            hint = f"{variable} is set, and is tried first"
        elif preset and preset.sign_in:
            hint = "Optional: your cloud sign-in is used" if preset.key_variables else "Your cloud sign-in is used"
        elif self._provider.currentData() == provider_of(self._first_model):
            hint = "Leave empty to keep it"
        else:
            hint = "If the server needs one" if not preset or preset.local or not preset.address else "Your API key"
        self._key.setPlaceholderText(hint)

    def _show_names(self, names: list[str]) -> None:
        typed = self._name.text()
        self._names.clear()
        self._names.addItems(names)
        self._names.setCurrentIndex(self._names.findText(typed))
        self._name.setText(typed)

    def _forget_question(self) -> None:
        if self._question is not None:
            self._question.cancel()
        self._status.hide()

    def _ask(self, question: Callable[[], Awaitable[None]]) -> None:
        async def answer() -> None:
            try:
                await question()
            except RetinueError as error:
                self._tell(str(error), Tone.DANGER)

        self._forget_question()
        self._tell("Asking the server…")
        self._question = self._backend.start(answer(), owner=self)

    async def _list(self) -> None:
        names = await in_thread(models.listed, self._trial_settings(), self._route(), self._key.text())
        self._show_names(names)
        self._tell(f"The server lists {formatting.counted(len(names), 'model')}.")
        if names:
            self._names.showPopup()

    async def _try_out(self) -> None:
        name = self.choice()[0].partition(":")[2]
        trial = await in_thread(models.try_out, self._trial_settings(), self._route(), name, self._key.text())
        self._tell(trial.verdict, Tone.SUCCESS if trial.called_tool else Tone.WARNING)

    def _tell(self, text: str, tone: Tone = Tone.MUTED) -> None:
        self._status.set_tone(tone)
        self._status.show_text(text)


def captioned(caption: str, field: QWidget) -> QLayout:
    field.setAccessibleName(caption)
    return column(Label(caption, "small", Tone.MUTED), field, spacing=4)
