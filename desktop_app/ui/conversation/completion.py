"""Offers paths after `@`, and commands after a leading `/`, while a person writes."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop_app.client.input import composing, mentions
from desktop_app.client.input.places import Place
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Card
from desktop_app.ui.widgets.row_list import ListRow, RowList

_MOST_ROWS = 8
_WIDEST = 640
_PADDING = 4
_WORD = re.compile(r"(?<![^\s(\[])@(?:\\ |\S){0,200}\Z")
_COMMAND = re.compile(r"/[\w:.-]{0,100}")
_MOVES: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_TAKES = (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Completion(QObject):
    """A list over the window, beside `anchor`. The editor keeps the focus: Tab or Enter takes a row, Escape closes."""

    def __init__(
        self, backend: Backend, editor: QPlainTextEdit, anchor: QWidget, place: Callable[[], Place | None]
    ) -> None:
        super().__init__(editor)
        self._backend = backend
        self._editor = editor
        self._anchor = anchor
        self._place = place
        self._word = ""  # before the cursor, with its sign
        self._source: tuple[str, Place] | None = None  # what the names are for, until the word ends
        self._names: list[str] = []
        self._described: dict[str, ListRow] = {}
        self._offered: list[str] = []  # as each would be written
        self._popup: tuple[Card, RowList] | None = None
        editor.textChanged.connect(self._follow)
        editor.cursorPositionChanged.connect(self._follow)
        editor.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not self._offered or self._popup is None:
            return False
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide, QEvent.Type.Resize):
            self._close()
        elif not isinstance(event, QKeyEvent) or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        elif event.type() == QEvent.Type.ShortcutOverride and event.key() == Qt.Key.Key_Escape:
            event.accept()
            return True
        elif event.type() == QEvent.Type.KeyPress:
            return self._press(self._popup[1], event.key())
        return False

    def _press(self, rows: RowList, key: int) -> bool:
        chosen = self._offered[rows.currentRow()]
        # Enter must still send a message that ends in a whole path, or in a name such as @alice.
        is_meant = chosen != self._word and (rows.currentRow() > 0 or self._word[1:].casefold() in chosen.casefold())
        if key in _MOVES:
            rows.setCurrentRow((rows.currentRow() + _MOVES[key]) % rows.count())
        elif key == Qt.Key.Key_Escape:
            self._close()
        elif key in _TAKES and (key == Qt.Key.Key_Tab or is_meant):
            self._take(rows.currentRow())
        else:
            return False
        return True

    def _follow(self) -> None:
        word = self._word_at_cursor() if self._editor.hasFocus() else ""
        if word == self._word:
            return
        self._word = word
        place = self._place() if word else None
        if place is None:
            self._source = None
            self._close()
        elif self._source == (word[0], place):
            self._offer()
        else:
            self._source = word[0], place
            self._names = []
            self._close()
            self._backend.start(self._load(*self._source), owner=self)

    def _word_at_cursor(self) -> str:
        cursor = self._editor.textCursor()
        if cursor.hasSelection():
            return ""
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        before = cursor.selectedText()
        found = (cursor.position() == 0 and _COMMAND.fullmatch(before)) or _WORD.search(before[-300:])
        return found[0] if found else ""

    async def _load(self, sign: str, place: Place) -> None:
        backend = self._backend
        described = {}
        if self._source != (sign, place):  # the word has ended already
            return
        if sign == "@":
            names = await backend.run_git(composing.paths, backend.session, place)
        else:
            for command in await backend.run_git(composing.offered_commands, backend.session, place):
                hint = formatting.one_line(command.hint, 40)
                described[command.name] = ListRow(f"/{command.name}", command.description, hint)
            names = sorted(described)
        if self._source == (sign, place):
            self._names = names
            self._described = described
            self._offer()

    def _offer(self) -> None:
        names = mentions.matching(self._word[1:].replace("\\ ", " "), self._names, _MOST_ROWS)
        if not names or not self._editor.hasFocus():
            self._close()
            return
        is_path = self._word.startswith("@")
        self._offered = [mentions.written(name) if is_path else f"/{name}" for name in names]
        self._popup = self._popup or self._new_popup()
        card, rows = self._popup
        rows.show_rows([_path_row(name) if is_path else self._described[name] for name in names])
        rows.setCurrentRow(0)
        height = len(names) * rows.row_height + 2 * _PADDING + 4
        top = self._anchor.mapTo(self._anchor.window(), QPoint())
        below = top.y() + self._anchor.height() + _PADDING
        fits_below = below + height <= self._anchor.window().height() - rows.row_height
        y = below if fits_below else top.y() - height - _PADDING
        card.setGeometry(top.x(), y, min(self._anchor.width(), _WIDEST), height)
        card.raise_()
        card.show()

    def _new_popup(self) -> tuple[Card, RowList]:
        card = Card(parent=self._anchor.window())
        rows = RowList("Completions", stacked=False)
        rows.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        rows.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows.setMinimumHeight(rows.row_height)
        rows.clicked.connect(lambda index: self._take(index.row()))
        card.body.setContentsMargins(_PADDING, _PADDING, _PADDING, _PADDING)
        card.body.addWidget(rows)
        return card, rows

    def _take(self, position: int) -> None:
        chosen = self._offered[position]
        cursor = self._editor.textCursor()
        length = len(self._word.encode("utf-16-le")) // 2  # as Qt counts
        cursor.setPosition(cursor.position() - length, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(chosen if chosen.endswith("/") else f"{chosen} ")

    def _close(self) -> None:
        self._offered = []
        if self._popup is not None:
            self._popup[0].hide()


def _path_row(name: str) -> ListRow:
    folder = name.rstrip("/").rpartition("/")[0]
    return ListRow(name[len(folder) :].lstrip("/"), folder, "")
