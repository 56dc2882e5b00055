"""The Drive's or the database's address, with its password in a field of its own, and a test of both."""

import asyncio
import dataclasses
from typing import Any

from PySide6.QtWidgets import QLineEdit

from desktop_app.client.setup.addresses import SplitAddress, try_database, try_drive
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.settings.fields import Field
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Label, column, restyle, row

_LONGEST_TEST = 10.0


class AddressField(Field):
    def __init__(self, backend: Backend, settings: Settings, key: str, noun: str, explanation: str) -> None:
        super().__init__(settings, key, f"{noun[0].upper()}{noun[1:]} address", explanation)
        self._noun = noun
        self._backend = backend
        self._seconds = min(_LONGEST_TEST, settings.publish_timeout)
        self._given = SplitAddress.of(self.stored or "")
        self._trial: asyncio.Future[Any] | None = None
        self._address = QLineEdit(self._given.shown, placeholderText="A file in the data folder")
        if key == "drive" and settings.cluster_url:
            self._address.setPlaceholderText("The cluster's database")
        restyle(self._address, look="mono")
        self._password = QLineEdit(self._given.password, echoMode=QLineEdit.EchoMode.Password)
        self._password.setPlaceholderText("Password, if the server needs one")
        self._password.setAccessibleName(self.title.replace("address", "password"))
        self._password.setEnabled(not self.locked)
        self._test = Button("Test", self._start_test)
        self._test.setAccessibleName(f"Test the {noun}")
        self._verdict = Label(look="small", wrap=True)
        self._address.textEdited.connect(self._take_address)
        self._password.textEdited.connect(self.changed)
        self.changed.connect(self._forget_test)
        parts = row(self._address, self._test), self._password, self._verdict
        self._lay_out(self._address, below=column(*parts, spacing=6))
        self._forget_test()

    def value(self) -> str:
        return self._typed().url

    def _typed(self) -> SplitAddress:
        return dataclasses.replace(self._given, shown=self._address.text().strip(), password=self._password.text())

    def _take_address(self, text: str) -> None:
        """Move a password that was pasted or typed into the address to the password field."""
        given = SplitAddress.of(text.strip())
        if given.password or given.key_password:
            self._given = given
            self._address.setText(given.shown)
            self._password.setText(given.password or self._password.text())
        self.changed.emit()

    def _forget_test(self) -> None:
        if self._trial is not None:
            self._trial.cancel()
        self._verdict.hide()
        self._password.setVisible(self._typed().is_server)

    def _start_test(self) -> None:
        self._forget_test()
        if self.check():
            self._say(f"Asking the {self._noun}…", Tone.MUTED)
            self._trial = self._backend.start(self._run_test(), owner=self)

    async def _run_test(self) -> None:
        try:
            verdict = await in_thread(self._try, self.value())
        except RetinueError as error:
            self._say(str(error), Tone.DANGER)
        else:
            self._say(verdict, Tone.SUCCESS)

    def _try(self, url: str) -> str:
        if self.key == "database":
            return try_database(url)
        address, plans = try_drive(url or self._backend.session.settings.cluster_url or "", self._seconds)
        return f"The Drive at {address} answers, and holds {formatting.counted(plans, 'plan')}."

    def _say(self, sentence: str, tone: Tone) -> None:
        self._verdict.set_tone(tone)
        self._verdict.show_text(sentence)
