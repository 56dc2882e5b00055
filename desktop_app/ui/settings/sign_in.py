"""The line under an MCP server's address: how its sign-in stands, and the button that changes that."""

import asyncio
import concurrent.futures
import contextlib
from collections.abc import Coroutine
from typing import Any, TypeVar, cast

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QWidget

from desktop_app.client.setup import sign_ins
from desktop_app.client.setup.keys import NoKeyringError
from desktop_app.client.setup.sign_ins import Server, SignIn
from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Button, Label, Pill, column, row

_LOOKS = {
    SignIn.SIGNED_IN: ("Signed in", Tone.SUCCESS),
    SignIn.EXPIRED: ("Sign-in expired", Tone.WARNING),
    SignIn.SIGNED_OUT: ("Not signed in", Tone.MUTED),
}
_NO_KEYRING = "No system keyring can keep it, but it can go in a file that only you can read."
_Result = TypeVar("_Result")


class SignInLine(QWidget):
    _link_ready = Signal(str)  # from the sign-in's thread

    def __init__(self, backend: Backend, server: Server) -> None:
        super().__init__()
        self._backend = backend
        self._server = server
        self._task: asyncio.Future[Any] | None = None
        self._link = ""
        self._state = Pill()
        self._problem = Label(look="small", tone=Tone.DANGER, wrap=True)
        self._in = Button("Sign in…", lambda: self._start(self._sign_in()), small=True)
        self._out = Button("Sign out", lambda: self._start(self._sign_out()), small=True)
        self._copy = Button("Copy the link", lambda: QGuiApplication.clipboard().setText(self._link), small=True)
        self._cancel = Button("Cancel", lambda: self._start(self._refresh()), small=True)
        self._in.setAccessibleName(f"Sign in to {server.name}")
        self._out.setAccessibleName(f"Sign out of {server.name}")
        self._cancel.setAccessibleName(f"Cancel signing in to {server.name}")
        self._buttons = self._in, self._out, self._copy, self._cancel
        column(row(self._state, *self._buttons, None), self._problem, spacing=4, on=self)
        self._show(*_LOOKS[SignIn.SIGNED_OUT], self._in)
        self._link_ready.connect(self._open)
        self._start(self._refresh())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._task is not None:
            self._task.cancel()
        self._problem.hide()
        self._task = self._backend.start(self._reporting(work), owner=self)
        self._task.add_done_callback(lambda _: work.close())  # a task that is cancelled at once never starts it

    async def _reporting(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except RetinueError as error:
            self._problem.show_text(str(error))

    def _show(self, words: str, tone: Tone, *buttons: Button) -> None:
        had_focus = any(button.hasFocus() for button in self._buttons)
        self._state.show_state(words, tone)
        for button in self._buttons:
            button.setVisible(button in buttons)
        if had_focus:
            buttons[-1].setFocus()

    async def _refresh(self) -> None:
        state = await _on_own_loop(self._server.state())
        self._show(*_LOOKS[state], self._out if state == SignIn.SIGNED_IN else self._in)

    async def _sign_in(self) -> None:
        try:
            await in_daemon_thread(sign_ins.prepare_storage)
        except NoKeyringError:
            if not await dialogs.confirm(
                self.window(), "Keep the sign-in in a file?", _NO_KEYRING, "Use a private file"
            ):
                return
            await in_daemon_thread(sign_ins.prepare_storage, in_file=True)
        self._show("Asking the server", Tone.WARNING, self._cancel)
        try:
            await _on_own_loop(self._server.sign_in(self._link_ready.emit))
        except RetinueError as error:
            self._problem.show_text(str(error))
        await self._refresh()

    def _open(self, url: str) -> None:
        self._link = url
        self._show("Go on in your browser", Tone.WARNING, self._copy, self._cancel)
        QDesktopServices.openUrl(QUrl(url))

    async def _sign_out(self) -> None:
        await _on_own_loop(self._server.sign_out())
        await self._refresh()


async def _on_own_loop(work: Coroutine[Any, Any, _Result]) -> _Result:
    """Run a coroutine on another thread, where its imports, keyring and network cannot stall the window."""
    abandoned: concurrent.futures.Future[None] = concurrent.futures.Future()

    async def until_abandoned() -> _Result | None:
        task = asyncio.create_task(work)
        asyncio.wrap_future(abandoned).add_done_callback(lambda _: task.cancel())
        with contextlib.suppress(asyncio.CancelledError):
            return await task
        return None

    try:
        return cast(_Result, await in_daemon_thread(asyncio.run, until_abandoned()))
    except asyncio.CancelledError:
        abandoned.set_result(None)
        raise
