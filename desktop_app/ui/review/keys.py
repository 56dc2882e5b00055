"""The review's keys: each is bound, hinted and listed from one entry."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.widgets import Button, Label, restyle, row

_COLUMNS = 2


class _Entry(NamedTuple):
    keys: tuple[str, ...]
    purpose: str


class KeyBar(QWidget):
    """A line with the main keys, and a way to all the others. They work while the focus is within `scope`."""

    def __init__(self, backend: Backend, scope: QWidget) -> None:
        super().__init__()
        self._backend = backend
        self._scope = scope
        self._entries: list[_Entry] = []
        self._hints = row(spacing=4)
        every_key = Button("All keys", self.show_all, "link", small=True)
        row(self._hints, None, _cap("?"), every_key, spacing=5, margins=(14, 5, 14, 5), on=self)
        self.setMinimumWidth(1)
        self.setObjectName("reviewKeys")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._bind("?", self.show_all)

    def add(self, purpose: str, actions: dict[str, Callable[[], object] | None], hint: str = "") -> None:
        """Bind keys. One with no action is only listed, since a widget handles it."""
        self._entries.append(_Entry(tuple(actions), purpose))
        for keys, action in actions.items():
            if action is not None:
                self._bind(keys, action)
        if hint:
            self._hints.addLayout(row(*map(_cap, actions), 1, Label(hint, "small", Tone.MUTED), 10, spacing=3))

    def show_all(self) -> None:
        sheet = QWidget()
        grid = QGridLayout(sheet)
        grid.setContentsMargins(0, 6, 0, 0)
        grid.setHorizontalSpacing(10)
        grid.setColumnMinimumWidth(2, 14)
        rows = -(-len(self._entries) // _COLUMNS)
        for place, entry in enumerate(self._entries):
            side, line = divmod(place, rows)
            grid.addLayout(row(None, *map(_cap, entry.keys), spacing=3), line, 3 * side)
            grid.addWidget(Label(entry.purpose), line, 3 * side + 1)
        text = "They work anywhere on this page, except while you type."
        prompt = dialogs.Prompt(self.window(), "Keys", text, [("Close", "primary")], field=sheet, cancel=None)
        self._backend.start(dialogs.open(prompt))

    def _bind(self, keys: str, action: Callable[[], object]) -> None:
        shortcut = QShortcut(QKeySequence(keys), self._scope)
        shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        shortcut.activated.connect(lambda: action())


def _cap(keys: str) -> Label:
    native = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
    words = {"Return": "Enter", "Down": "↓", "Up": "↑", "Left": "←", "Right": "→"}
    for word, sign in words.items():
        native = native.replace(word, sign)
    cap = Label(native)
    cap.setAlignment(Qt.AlignmentFlag.AlignCenter)
    cap.setFixedHeight(19)
    restyle(cap, key=True)
    return cap
