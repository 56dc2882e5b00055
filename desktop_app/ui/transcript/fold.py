"""A line that unfolds to show more."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QFont, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from desktop_app.client.views import Status
from desktop_app.ui.core import theme
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Card, column, discard, show_context_menu

Remark = tuple[str, Tone]
_HEIGHT = 25
_GAP = 7


class FoldLine(QAbstractButton):
    """The clickable line of a fold. It is painted in one piece, since a transcript holds many."""

    def __init__(self, title: str, summary: str, *, mono: bool) -> None:
        super().__init__()
        self._title = formatting.one_line(title, 60)
        self._mono = mono
        self._summary = formatting.one_line(summary)
        self._status: Status | None = None
        self._remarks: Sequence[Remark] = ()
        self.setCheckable(True)
        self.setAccessibleName(self._title)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._describe()

    def set_summary(self, summary: str) -> None:
        self._summary = formatting.one_line(summary)
        self._describe()

    def show_state(self, status: Status | None, remarks: Sequence[Remark]) -> None:
        if (status, remarks) != (self._status, self._remarks):
            self._status = status
            self._remarks = remarks
            self._describe()

    def sizeHint(self) -> QSize:
        return QSize(120, _HEIGHT)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        show_context_menu(self, event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        room = QRectF(self.rect()).adjusted(4, 0, -6, 0)
        middle = self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() or self.hasFocus():
                painter.setPen(theme.colour(Tone.ACCENT) if self.hasFocus() else theme.soft_colour(Tone.MUTED))
                painter.setBrush(theme.soft_colour(Tone.MUTED))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            chevron = "chevron-down" if self.isChecked() else "chevron-right"
            theme.paint_icon(painter, QRectF(room.left(), middle - 5.5, 11, 11), chevron, Tone.MUTED)
            room.setLeft(room.left() + 11 + _GAP)
            if self._status is not None:
                theme.paint_status(painter, QRectF(room.right() - 12, middle - 6, 12, 12), self._status)
                room.setRight(room.right() - 12 - _GAP)
            for remark, tone in reversed(self._remarks):
                taken = theme.paint_text(painter, room, remark, theme.font(12), tone, Qt.AlignmentFlag.AlignRight)
                room.setRight(room.right() - taken - _GAP)
            taken = theme.paint_text(painter, room, self._title, theme.font(12, QFont.Weight.Medium), Tone.TEXT)
            room.setLeft(room.left() + taken + _GAP)
            theme.paint_text(painter, room, self._summary, theme.font(12, mono=self._mono), Tone.MUTED)

    def _describe(self) -> None:
        remarks = [remark for remark, _ in self._remarks]
        status = formatting.status_word(self._status) if self._status else ""
        self.setText(formatting.menu_text(" ".join([self._title, self._summary, *remarks]), 400))
        self.setAccessibleDescription(formatting.dotted(self._summary, *remarks, status))
        self.update()


class Fold(QWidget):
    """A line that unfolds to content, which is built only then."""

    def __init__(self, title: str, summary: str, build: Callable[[], QWidget], *, mono: bool = False) -> None:
        super().__init__()
        self._build = build
        self._card: Card | None = None
        self.toggle = FoldLine(title, summary, mono=mono)
        self._box = column(self.toggle, spacing=4, on=self)
        self.toggle.toggled.connect(self.rebuild)

    def set_summary(self, summary: str) -> None:
        self.toggle.set_summary(summary)

    def rebuild(self) -> None:
        if self._card is not None:
            discard(self._card)
        self._card = Card(Tone.MUTED) if self.toggle.isChecked() else None
        self._box.setContentsMargins(0, 0, 0, 4 if self._card else 0)
        if self._card is not None:
            self._card.body.addWidget(self._build())
            self._box.addWidget(self._card)
            self._card.show()
