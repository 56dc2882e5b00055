"""The variables of the user's interactive shell, for a window that a launcher started without them."""

import os
import re
import secrets
import subprocess
import sys
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path

import psutil

from desktop_app.common.errors import RetinueError

ANSWER_SECONDS = 5.0
# These describe that one shell, or the desktop that the window is about to open on.
_NOT_TAKEN = re.compile(r"_|SHLVL|(OLD)?PWD|PS\d|PROMPT_COMMAND|TERM|(WAYLAND_)?DISPLAY|QT_.*")


def can_be_asked() -> bool:
    return sys.platform != "win32" and bool(os.environ.get("SHELL"))


def is_needed() -> bool:
    """Tell whether a launcher started this process. Then TERM is unset, or is the console's."""
    return can_be_asked() and os.environ.get("TERM", "") in ("", "linux")


class Inquiry:
    """Asks the user's shell for its variables. The shell starts at once, as in a terminal."""

    def __init__(self) -> None:
        self._shell = os.environ["SHELL"]
        self._process: psutil.Popen | None = None
        self._answer: Future[bytes] = Future()
        threading.Thread(target=self._ask, name="shell", daemon=True).start()

    def variables(self) -> dict[str, str]:
        try:
            listing = self._answer.result(ANSWER_SECONDS)
        except TimeoutError:
            self._end_shell()
            raise self._failure(f"took more than {ANSWER_SECONDS:g} s to start") from None
        entries = (entry.partition("=") for entry in os.fsdecode(listing).split("\0"))
        return {name: value for name, equals, value in entries if name and equals and not _NOT_TAKEN.fullmatch(name)}

    def _ask(self) -> None:
        # Start-up files print greetings, and leave daemons that keep the pipe open, so the answer is fenced in.
        fence = secrets.token_hex(16)
        login = ["-l"] if sys.platform == "darwin" else []
        try:
            self._process = shell = psutil.Popen(
                [self._shell, *login, "-i", "-c", f"echo {fence}; /usr/bin/env -0; echo {fence}"],
                cwd=Path.home() if Path.home().is_dir() else "/",  # a project's folder could load its own settings
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            self._answer.set_exception(self._failure(f"could not start ({error.strerror})"))
            return
        with shell:
            printed = bytearray()
            for line in shell.stdout:
                printed += line
                if line.endswith(f"\0{fence}\n".encode()):
                    self._answer.set_result(bytes(printed).split(f"{fence}\n".encode())[-2])
                    return
        self._answer.set_exception(self._failure("ended before it listed its variables"))

    def _end_shell(self) -> None:
        if self._process is not None:
            with suppress(psutil.Error):
                for process in (*self._process.children(recursive=True), self._process):
                    with suppress(psutil.Error):
                        process.kill()

    def _failure(self, problem: str) -> RetinueError:
        return RetinueError(
            f"Your shell, {self._shell}, {problem}, so a window opened from a launcher lacks its PATH and keys. "
            "Have its start-up file skip what needs a terminal when it has none, or start Retinue from a terminal."
        )
