"""A reply while it streams, in pieces, so that new words cost the same however many came before."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desktop_app.ui.text.markdown_view import MarkdownView
from desktop_app.ui.widgets import clear, column, discard

_PIECE = 500  # characters, after which a piece ends with its block
_LONGEST_PIECE = 2500  # and after which it ends with its line, or within it
_FIRST_PIECES = 5  # shown of a reply that is already long
_MOST_PIECES = 60
_FENCE = re.compile(r"( {0,3})(`{3,}(?=[^`]*$)|~{3,})(.*)")


class Splitter:
    """Cuts a growing text into pieces that each render by themselves as they would in the whole."""

    def __init__(self) -> None:
        self._read = 0
        self._piece = ""
        self._fence: re.Match[str] | None = None  # the line that opened the code block it is in

    def take(self, text: str) -> tuple[list[str], str]:
        """Read the new text. Return the pieces that are newly finished, and the one that is still growing."""
        finished = []
        while (end := self._line_end(text)) is not None:
            line = text[self._read : end]
            self._read = end
            if len(self._piece) >= (_PIECE if self._starts_block(line) else _LONGEST_PIECE) and not self._closes(line):
                finished.append(self._piece)
                self._piece = f"{self._fence[0][:200]}\n" if self._fence else ""
            self._piece += line
            if self._fence is None:
                self._fence = _FENCE.match(line)
            elif self._closes(line):
                self._fence = None
        return finished, self._piece + text[self._read :]

    def _line_end(self, text: str) -> int | None:
        limit = self._read + _LONGEST_PIECE
        if end := text.find("\n", self._read, limit) + 1:
            return end
        return (text.rfind(" ", self._read, limit) + 1 or limit) if len(text) > limit else None

    def _starts_block(self, line: str) -> bool:
        return self._fence is None and self._piece.endswith("\n\n") and not line[0].isspace()

    def _closes(self, line: str) -> bool:
        mark = self._fence[2] if self._fence else ""
        return bool(mark) and line.lstrip(" ").startswith(mark) and not line.strip().strip(mark[0])


def ending(text: str, is_enough: Callable[[str], bool]) -> str:
    """Return the fewest last blocks that are enough, or else the whole."""
    finished, end = Splitter().take(text)
    while finished and not is_enough(end):
        end = finished.pop() + end
    return end if text.endswith(end) else text  # a long code block has its first line repeated in each piece


class StreamedText(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._text = ""
        self._splitter = Splitter()
        self._views: list[MarkdownView] = []  # the last one grows
        self._box = column(spacing=8, margins=(4, 3, 4, 0), on=self)
        self.hide()

    def show_text(self, text: str) -> None:
        if text == self._text:
            return
        if not text.startswith(self._text):  # it is finished, or is being tried again
            clear(self._box)
            self._splitter = Splitter()
            self._views = []
        self._text = text
        self.setVisible(bool(text))
        if not text:
            return
        finished, growing = self._splitter.take(text)
        if len(finished) > _FIRST_PIECES:  # the rest is there to read once the reply is stored
            clear(self._box)
            self._views = []
            finished = ["…", *finished[-_FIRST_PIECES:]]
        for number, piece in enumerate([*finished, growing]):
            if number or not self._views:
                self._views.append(MarkdownView())
                self._box.addWidget(self._views[-1])
            self._views[-1].set_markdown(piece)
        while len(self._views) > _MOST_PIECES:
            discard(self._views.pop(0))
