"""Opens a folder in the person's terminal, editor or file manager."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.workspace.shipping import own_programs

START_SECONDS = 1.5  # a program that has not failed by then has opened
_FOLDER = "{folder}"
# Each starts in the current folder, but for those that hand over to a running instance.
_TERMINALS = {
    "xdg-terminal-exec": (),
    "ptyxis": ("--new-window", "--working-directory", _FOLDER),
    "gnome-terminal": ("--working-directory", _FOLDER),
    "konsole": ("--workdir", _FOLDER),
    "x-terminal-emulator": (),
    **dict.fromkeys(("kgx", "xfce4-terminal", "ghostty", "kitty", "alacritty", "foot", "xterm"), ()),
}
_EDITORS = ("code", "cursor", "zed", "codium", "subl", "idea", "kate")
_NEED_A_TERMINAL = ("vi", "vim", "nvim", "nano", "pico", "micro", "hx", "kak", "ed", "joe", "mg")


def open_terminal(folder: Path) -> None:
    known = [
        [name, *(str(folder) if word == _FOLDER else word for word in words)] for name, words in _TERMINALS.items()
    ]
    if sys.platform == "darwin":
        known = [["open", "-a", "Terminal", str(folder)]]
    elif sys.platform == "win32":
        known = [["wt", "-d", str(folder)], ["cmd", "/c", "start", "cmd"]]
    _open("terminal", "Set TERMINAL to yours.", [_words("TERMINAL"), *known], folder)


def open_editor(folder: Path) -> None:
    own = [
        words for words in map(_words, ("VISUAL", "EDITOR")) if words and Path(words[0]).name not in _NEED_A_TERMINAL
    ]
    commands = ([*words, str(folder)] for words in (*own, *([name] for name in _EDITORS)))
    _open("editor", "Set VISUAL to one that has its own window.", commands, folder)


def open_folder(folder: Path) -> None:
    program = {"darwin": ["open"], "win32": ["cmd", "/c", "start", ""]}.get(sys.platform, ["xdg-open"])
    _open("file manager", "", [[*program, str(folder)]], folder)


def _words(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise RetinueError(f"{variable} cannot be read as a command: {error}.") from None


def _open(kind: str, advice: str, commands: Iterable[Sequence[str]], folder: Path) -> None:
    """Start the first that is installed. The folder's own programs are not on its PATH, since agents wrote them."""
    if not folder.is_dir():
        raise RetinueError(f"The folder {folder} is gone.")
    search_path = own_programs.search_path(folder)
    for name, *arguments in filter(None, commands):
        if program := shutil.which(name, path=search_path):
            if complaint := _start([os.path.abspath(program), *arguments], folder, search_path):  # noqa: PTH100
                raise RetinueError(f"No {kind} opened {folder}. {name} said: {complaint}")
            return
    raise RetinueError(f"No {kind} was found to open {folder}. {advice}".strip())


def _start(arguments: Sequence[str], folder: Path, search_path: str) -> str | None:
    """Return its complaint, if it fails at once."""
    with tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                arguments,
                cwd=folder,
                env=own_programs.environment() | {"PATH": search_path, "PWD": str(folder)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                start_new_session=True,
            )
        except OSError as error:
            return error.strerror
        waiter = threading.Thread(target=process.wait, name="opened", daemon=True)
        waiter.start()
        waiter.join(START_SECONDS)
        if not process.returncode:
            return None
        errors.seek(0)
        lines = errors.read().decode(errors="replace").strip().splitlines()
        return lines[-1] if lines else f"exit code {process.returncode}"
