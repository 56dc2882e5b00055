"""Dialogs that are awaited. `exec()` inside a coroutine would stall every other task."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QPlainTextEdit, QWidget

from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ButtonKind, Label, column, restyle, row

PLAN_FILES = "Plans (*.md *.markdown *.txt *.json *.jsonl);;All files (*)"
MARGINS = (24, 22, 24, 20)
_FIRST_CHOICE = 2  # past QDialog's own Rejected and Accepted


async def open(dialog: QDialog) -> int:
    """Show a dialog, and return its result. It is deleted once the caller next waits."""
    finished: asyncio.Future[int] = asyncio.get_running_loop().create_future()
    dialog.finished.connect(lambda result: None if finished.done() else finished.set_result(result))
    dialog.open()
    try:
        return await finished
    finally:
        if shiboken6.isValid(dialog):
            dialog.hide()
            dialog.deleteLater()


def fit(dialog: QDialog) -> None:
    """Resize a dialog to its content. Qt sizes a dialog as if its wrapped text were narrower, which leaves gaps."""
    dialog.ensurePolished()
    width = max(dialog.minimumWidth(), dialog.sizeHint().width())
    dialog.resize(width, dialog.heightForWidth(width))


class Prompt(QDialog):
    """A heading, a sentence, perhaps a field, and a row of choices. The last is the default, unless it destroys."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        text: str,
        choices: Sequence[tuple[str, ButtonKind]],
        *,
        field: QWidget | None = None,
        cancel: str | None = "Cancel",
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Retinue")
        self.setAccessibleName(formatting.one_line(title))
        self.setMinimumWidth(440)
        buttons = [Button(cancel, self.reject)] if cancel else []
        for number, (name, kind) in enumerate(choices, _FIRST_CHOICE):
            button = Button(name, kind=kind)
            button.clicked.connect(lambda _=False, number=number: self.done(number))
            buttons.append(button)
        for button in buttons:
            button.setAutoDefault(True)  # or Enter would press the default, whichever has the focus
        default = buttons[0] if choices[-1][1] == "danger" else buttons[-1]
        heading = Label(title, "title", wrap=True)
        sentence = Label(text, tone=Tone.MUTED, wrap=True)
        column(heading, sentence, field or 0, 8, row(None, *buttons), spacing=10, margins=MARGINS, on=self)
        default.setDefault(True)
        (field or default).setFocus()
        fit(self)


async def choose(
    parent: QWidget, title: str, text: str, choices: Sequence[tuple[str, ButtonKind]], *, cancel: str = "Cancel"
) -> str | None:
    """Ask a question with buttons. Return the name of the one pressed, or None if cancelled."""
    result = await open(Prompt(parent, title, text, choices, cancel=cancel))
    return choices[result - _FIRST_CHOICE][0] if result >= _FIRST_CHOICE else None


async def confirm(parent: QWidget, title: str, text: str, action: str, *, danger: bool = False) -> bool:
    return await choose(parent, title, text, [(action, "danger" if danger else "primary")]) is not None


async def tell(parent: QWidget | None, title: str, text: str) -> None:
    await open(Prompt(parent, title, text, [("Close", "primary")], cancel=None))


async def ask_line(
    parent: QWidget, title: str, text: str, action: str, *, value: str = "", placeholder: str = ""
) -> str | None:
    field = QLineEdit(value, placeholderText=placeholder)
    field.setAccessibleName(title)
    field.selectAll()
    return field.text() if await open(Prompt(parent, title, text, [(action, "primary")], field=field)) else None


async def ask_text(parent: QWidget, title: str, text: str, action: str, *, value: str = "") -> str | None:
    field = QPlainTextEdit(value, tabChangesFocus=True)
    field.setAccessibleName(title)
    field.setMinimumSize(560, 280)
    restyle(field, look="mono")
    return field.toPlainText() if await open(Prompt(parent, title, text, [(action, "primary")], field=field)) else None


def show_text(parent: QWidget, title: str, text: str) -> None:
    """Open a dialog that shows any amount of text, to read and copy."""
    dialog = QDialog(parent.window())
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.resize(760, 560)
    view = QPlainTextEdit(formatting.broken_lines(text), readOnly=True)
    view.setAccessibleName(title)
    restyle(view, look="mono")
    column(view, row(None, Button("Close", dialog.accept, "primary")), spacing=12, margins=MARGINS, on=dialog)
    dialog.open()


async def pick_files(parent: QWidget, title: str, folder: Path | None = None, kinds: str = PLAN_FILES) -> list[Path]:
    dialog = QFileDialog(parent, title, str(folder or ""), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return await _picked(dialog)


async def pick_folder(parent: QWidget, title: str, folder: Path | None = None) -> Path | None:
    dialog = QFileDialog(parent, title, str(folder or ""))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(await _picked(dialog)), None)


async def pick_save_path(parent: QWidget, title: str, proposed: Path, kinds: str = PLAN_FILES) -> Path | None:
    dialog = QFileDialog(parent, title, str(proposed.parent), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(proposed.name)
    return next(iter(await _picked(dialog)), None)


async def _picked(dialog: QFileDialog) -> list[Path]:
    return [Path(name) for name in dialog.selectedFiles()] if await open(dialog) else []
