"""Draws a diff's headers and rows."""

import itertools

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs import syntax
from desktop_app.ui.diffs.syntax import Tokens
from desktop_app.ui.review.diff import text
from desktop_app.ui.review.diff.rows import Kind, Line, Row
from desktop_app.ui.review.diff.section import HEADER, LINE, SIGN, Section
from desktop_app.ui.text import formatting

MENU_WIDTH = 36
VIEWED_WIDTH = 80
_KEPT_LINES = 600
_TONES = {"+": Tone.SUCCESS, "-": Tone.DANGER}
_RIGHT = Qt.AlignmentFlag.AlignRight


def path_text(path: str) -> str:
    return formatting.revealed(path).replace("\n", "\\n").replace("\t", "\\t")


def _mixed(base: QColor, tint: QColor, share: float) -> QColor:
    parts = (base.red(), tint.red()), (base.green(), tint.green()), (base.blue(), tint.blue())
    red, green, blue = (round(own + (other - own) * share) for own, other in parts)
    return QColor(red, green, blue)


def _tinted(tone: Tone, alpha: int) -> QColor:
    colour = theme.colour(tone)
    colour.setAlpha(alpha)
    return colour


class Brushes:
    """The colours, fonts and laid-out lines of one theme."""

    def __init__(self) -> None:
        self.colours = theme.colours()
        self.mono = theme.font(12, mono=True)
        self.small = theme.font(12)
        self.strong = theme.font(13, QFont.Weight.DemiBold)
        metrics = QFontMetricsF(self.mono)
        self.character = metrics.horizontalAdvance("0" * 100) / 100
        self._baseline = round((LINE - metrics.height()) / 2 + metrics.ascent())
        self.surface = QColor(self.colours.surface)
        self._chrome = QColor(self.colours.chrome)
        self._border = QColor(self.colours.border)
        self._ink = theme.colour(Tone.TEXT)
        self._muted = theme.colour(Tone.MUTED)
        self._signs = {mark: theme.colour(tone) for mark, tone in _TONES.items()}
        self._fills = {mark: _mixed(self.surface, theme.soft_colour(tone), 0.75) for mark, tone in _TONES.items()}
        self._gutters = {mark: _mixed(self._fills[mark], self._signs[mark], 0.1) for mark in _TONES}
        self._words = {mark: _mixed(self._fills[mark], self._signs[mark], 0.22) for mark in _TONES}
        self._gap = _mixed(self.surface, theme.soft_colour(Tone.ACCENT), 0.45)
        self._looks: dict[tuple[str, str], QTextCharFormat] = {}
        self._laid_out: dict[tuple[Line, Tokens, int], list[tuple[QTextLayout, float]]] = {}
        self._option = QTextOption()
        self._option.setWrapMode(QTextOption.WrapMode.NoWrap)
        self._option.setTextDirection(Qt.LayoutDirection.LeftToRight)

    def paint_header(self, painter: QPainter, section: Section, area: QRect) -> None:
        file = section.file
        painter.fillRect(area, self._chrome)
        for y in (area.top() - 1, area.bottom()):
            painter.fillRect(0, y, area.width(), 1, self._border)
        chevron = "chevron-right" if section.is_folded else "chevron-down"
        theme.paint_icon(painter, QRect(12, area.top() + 11, 13, 13), chevron, Tone.MUTED)
        self.paint_menu(painter, area)
        room = area.adjusted(34, 0, -MENU_WIDTH, 0)
        if section.shown.is_viewed is not None:
            room.adjust(0, 0, -VIEWED_WIDTH, 0)
            self._paint_viewed(painter, QRect(room.right(), area.top(), VIEWED_WIDTH, HEADER), section.shown.is_viewed)
        for count, sign, tone in ((file.removed, "−", Tone.DANGER), (file.added, "+", Tone.SUCCESS)):
            if count:
                room.adjust(0, 0, -6, 0)
                room.adjust(0, 0, -theme.paint_text(painter, room, f"{sign}{count:,}", self.small, tone, _RIGHT), 0)
        room.adjust(0, 0, -12, 0)
        name = " → ".join(path_text(path) for path in (file.old_path, file.path) if path)
        tone = Tone.MUTED if section.shown.is_viewed else Tone.TEXT
        taken = theme.paint_text(painter, room, name, self.strong, tone, elide=Qt.TextElideMode.ElideLeft)
        note = formatting.dotted(*section.facts, section.shown.note)
        theme.paint_text(painter, room.adjusted(taken + 10, 1, 0, 0), note, self.small, Tone.MUTED)

    def paint_menu(self, painter: QPainter, area: QRect) -> None:
        middle = area.top() + min(area.height(), HEADER) // 2
        theme.paint_icon(painter, QRect(area.right() - MENU_WIDTH // 2 - 7, middle - 7, 14, 14), "more", Tone.MUTED)

    def paint_row(self, painter: QPainter, section: Section, row: Row, area: QRect) -> None:
        if row.kind is Kind.LINES:
            width = area.width() // len(row.lines)
            for column, line in enumerate(row.lines):
                cell = QRect(column * width, area.top(), area.width() - width if column else width, area.height())
                self._paint_line(painter, section, line, cell, column)
            if len(row.lines) == 2:
                painter.fillRect(width, area.top(), 1, area.height(), self._border)
        elif row.kind is Kind.GAP:
            self._paint_gap(painter, section, row, area)
        elif row.kind is not Kind.INSET:
            tone = Tone.ACCENT if row.kind is Kind.LARGE else Tone.MUTED
            left = 34 if row.hunk is None else section.gutter + SIGN
            theme.paint_text(painter, area.adjusted(left, 0, -8, 0), row.text, self.small, tone)

    def paint_choice(self, painter: QPainter, area: QRect, *, focused: bool) -> None:
        painter.fillRect(area, _tinted(Tone.ACCENT, 30 if focused else 14))
        painter.fillRect(area.left(), area.top(), 3, area.height(), _tinted(Tone.ACCENT, 255 if focused else 110))

    def paint_comment_button(self, painter: QPainter, left: int, top: int) -> None:
        self._paint_box(painter, QRect(left + 1, top + 2, 15, 15), "plus")

    def _paint_box(self, painter: QPainter, box: QRect, filled_with: str | None) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(self.colours.accent_fill if filled_with else self.colours.border_strong))
        painter.setBrush(QColor(self.colours.accent_fill if filled_with else self.colours.raised))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        if filled_with:
            theme.paint_icon_in(painter, box.adjusted(1, 1, -1, -1), filled_with, self.colours.on_accent)
        painter.restore()

    def _paint_viewed(self, painter: QPainter, area: QRect, is_viewed: bool) -> None:
        self._paint_box(
            painter, QRect(area.left() + 12, area.top() + 10, 15, 15), "control-tick" if is_viewed else None
        )
        theme.paint_text(painter, area.adjusted(33, 0, 0, 0), "Viewed", self.small, Tone.TEXT)

    def _paint_gap(self, painter: QPainter, section: Section, row: Row, area: QRect) -> None:
        painter.fillRect(area, self._gap)
        icon = QRect(section.gutter - 20, area.center().y() - 6, 14, 14)
        theme.paint_icon(painter, icon, "unfold", Tone.ACCENT)
        room = area.adjusted(section.gutter + SIGN, 0, -MENU_WIDTH, 0)
        words = "The rest of the file" if row.hidden is None else formatting.counted(row.hidden, "more line")
        taken = theme.paint_text(painter, room, words, self.small, Tone.ACCENT)
        theme.paint_text(painter, room.adjusted(taken + 14, 0, 0, 0), text.shown(row.text), self.mono, Tone.MUTED)
        if row.hunk is not None and row.hunk < len(section.hunks):
            self.paint_menu(painter, area)

    def _paint_line(self, painter: QPainter, section: Section, line: Line | None, cell: QRect, column: int) -> None:
        if line is None:
            painter.fillRect(cell, self._chrome)
            return
        left = cell.left()
        top = cell.top()
        painter.setFont(self.mono)
        if line.mark != " ":
            painter.fillRect(cell, self._fills[line.mark])
            painter.fillRect(left, top, section.gutter, cell.height(), self._gutters[line.mark])
            painter.setPen(self._signs[line.mark])
            painter.drawText(left + section.gutter + 5, top + self._baseline, "+" if line.mark == "+" else "−")
        both = line.old, line.new
        numbers = [both[column]] if section.columns == 2 else [line.old or line.new] if section.is_one_sided else both
        painter.setPen(self._muted)
        for place, number in enumerate(numbers):
            if number:
                digits = str(number)
                end = left + (place + 1) * section.number_width - 6
                painter.drawText(end - round(len(digits) * self.character), top + self._baseline, digits)
        painter.setPen(self._ink)
        tokens = section.colouring.tokens(line) if section.colouring else ()
        for place, (layout, ascent) in enumerate(self._pieces(line, tokens, section.wrap)):
            layout.draw(painter, QPointF(left + section.gutter + SIGN, top + place * LINE + self._baseline - ascent))

    def _pieces(self, line: Line, tokens: Tokens, wrap: int) -> list[tuple[QTextLayout, float]]:
        key = line, tokens, wrap
        if key not in self._laid_out:
            if len(self._laid_out) >= _KEPT_LINES:
                del self._laid_out[next(iter(self._laid_out))]
            shown = text.shown(line.text)
            spans = self._spans(line, shown, tokens)
            edges = itertools.pairwise([*text.breaks(shown, wrap), len(shown)])
            self._laid_out[key] = [self._piece(shown, start, stop, spans) for start, stop in edges]
        return self._laid_out[key]

    def _spans(self, line: Line, shown: str, tokens: Tokens) -> list[tuple[int, int, QTextCharFormat]]:
        spans = []
        if len(line.text) <= text.MOST_CHARACTERS:
            for (start, kind), (stop, _) in itertools.pairwise([*tokens, (len(shown), "")]):
                spans.append((start, stop, self._look(kind, "")))
        if line.other is not None:
            other = text.shown(line.other)
            words = text.changed_words(shown, other)[0] if line.mark == "-" else text.changed_words(other, shown)[1]
            spans += [(word.start, word.stop, self._look("", line.mark)) for word in words]
        return spans

    def _look(self, kind: str, mark: str) -> QTextCharFormat:
        if (kind, mark) not in self._looks:
            look = self._looks[kind, mark] = QTextCharFormat()
            if mark:
                look.setBackground(self._words[mark])
            elif ink := syntax.ink(kind, self.colours.code_style):
                look.setForeground(QColor(ink))
        return self._looks[kind, mark]

    def _piece(
        self, shown: str, start: int, stop: int, spans: list[tuple[int, int, QTextCharFormat]]
    ) -> tuple[QTextLayout, float]:
        def units(end: int) -> int:  # Qt counts in UTF-16
            return end - start if shown.isascii() else len(shown[start:end].encode("utf-16-le")) // 2

        formats = []
        for first, last, look in spans:
            if first < stop and last > start:
                span = QTextLayout.FormatRange()
                span.start = units(max(first, start))
                span.length = units(min(last, stop)) - span.start
                span.format = look
                formats.append(span)
        layout = QTextLayout(shown[start:stop], self.mono)
        layout.setCacheEnabled(True)
        layout.setTextOption(self._option)
        layout.setFormats(formats)
        layout.beginLayout()
        only = layout.createLine()
        layout.endLayout()
        return layout, only.ascent()
