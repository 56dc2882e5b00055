"""Shows a comparison, with a sign as well as a colour on each changed line."""

import itertools
from collections.abc import Sequence

from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor, QTextOption
from PySide6.QtWidgets import QTextEdit

from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs import syntax
from desktop_app.ui.diffs.lines import Mark, Row
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import restyle

_LINE_LENGTH = 2000
_STRESS_ALPHA = 60
TONES = {Mark.ADDED: Tone.SUCCESS, Mark.REMOVED: Tone.DANGER, Mark.HEADING: Tone.MUTED}


class DiffView(QTextEdit):
    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.rows: Sequence[Row] = ()
        self._drawn_in: theme.Colours | None = None
        self.setAccessibleName("Differences")
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.document().setDocumentMargin(0)
        restyle(self, look="mono")

    def show_rows(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        self._drawn_in = theme.colours()
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for number, row in enumerate(rows):
            if number:
                cursor.insertBlock()
            self._write(cursor, row)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._drawn_in not in (None, theme.colours()):
            self.show_rows(self.rows)

    def _write(self, cursor: QTextCursor, row: Row) -> None:
        tone = TONES.get(row.mark)
        indent = self.fontMetrics().horizontalAdvance("+ ")
        block = QTextBlockFormat()
        plain = QTextCharFormat()
        sign = QTextCharFormat()
        stressed = QTextCharFormat()
        block.setLeftMargin(indent)
        block.setTextIndent(-indent)
        if tone:
            block.setBackground(theme.soft_colour(tone))
            ink = theme.colour(tone)
            sign.setForeground(ink)
            ink.setAlpha(_STRESS_ALPHA)
            stressed.setBackground(ink)
        if row.mark in (Mark.SAME, Mark.HEADING):
            plain.setForeground(theme.colour(Tone.MUTED))
        cursor.setBlockFormat(block)
        cursor.insertText(f"{row.mark.value:2}", sign)
        text = formatting.shortened(row.text, _LINE_LENGTH)
        kinds = dict(row.tokens)
        kind = ""
        style = theme.colours().code_style
        for start, stop in itertools.pairwise(sorted({0, len(text), row.stressed.start, row.stressed.stop, *kinds})):
            kind = kinds.get(start, kind)
            look = QTextCharFormat(stressed if start in row.stressed else plain)
            if kind and (colour := syntax.ink(kind, style)):
                look.setForeground(QColor(colour))
            cursor.insertText(text[start:stop], look)
