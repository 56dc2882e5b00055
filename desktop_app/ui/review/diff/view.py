"""The diff as a person uses it: clicks, the arrow keys and menus."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent

from desktop_app.client.changes.diffs import FileDiff, Hunk
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.review.diff.canvas import Reader
from desktop_app.ui.review.diff.cursor import CursorCanvas
from desktop_app.ui.review.diff.painting import MENU_WIDTH, VIEWED_WIDTH
from desktop_app.ui.review.diff.rows import Kind
from desktop_app.ui.review.diff.scroller import Spot
from desktop_app.ui.review.diff.section import HEADER, SIGN
from desktop_app.ui.widgets import Choice, copying, show_menu

Choices = Callable[[FileDiff, Hunk | None], Sequence[Sequence[Choice]]]
_Key = Qt.Key


class FilesDiff(CursorCanvas):
    comment_wanted = Signal(object, object)  # a FileDiff and a Place
    viewed_toggled = Signal(object)  # a FileDiff

    def __init__(self, backend: Backend, read: Reader) -> None:
        super().__init__(backend, read)
        self.takes_comments = False
        self.more_choices: Choices = lambda file, hunk: ()
        self._is_selecting = False
        self.setAccessibleName("Differences")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)

    def comment(self) -> None:
        if self.takes_comments and (spot := self.here()):
            row = spot.section.rows[spot.row] if spot.row >= 0 else None
            if row and row.widget:
                self.activate()
            else:
                self.comment_wanted.emit(spot.section.file, self.chosen_place())

    def activate(self) -> None:
        """Do what the cursor's row is for."""
        spot = self.here()
        if spot is None:
            return
        row = spot.section.rows[spot.row] if spot.row >= 0 else None
        if row is None:
            self.toggle_fold()
        elif row.kind is Kind.GAP:
            self.expand(spot.section, row.hunk)
        elif row.kind is Kind.LARGE:
            self.show_large(spot.section)
        elif row.widget is not None:
            row.widget.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.comment()

    def toggle_fold(self) -> None:
        if spot := self.here():
            self.fold(spot.section, not spot.section.is_folded)
            self.go_to(Spot(spot.section, -1))

    def expand_here(self, *, whole: bool = False) -> None:
        """Show more around the cursor's hunk, or the whole of its file."""
        spot = self.here()
        row = spot.section.rows[spot.row] if spot and spot.row >= 0 else None
        if spot and (whole or row is None or row.hunk is None):
            self.expand(spot.section)
        elif spot and row and row.hunk is not None:
            for gap in [row.hunk] if row.kind is Kind.GAP else [row.hunk, row.hunk + 1]:
                self.expand(spot.section, gap)

    def show_choices(self, at: QPoint | None = None) -> None:
        spot = self.here()
        if spot is None:
            return
        section = spot.section
        has_lines = bool(self.chosen_lines())
        own: list[Choice] = [("Copy", self.copy)] if has_lines else []
        if self.takes_comments:
            own.append(("Comment…" if has_lines else "Comment on the file…", self.comment))
        own.append(copying("Copy the path", section.file.path))
        if section.file.text and not section.is_one_sided:
            own.append(("Show the whole file", lambda: self.expand(section)))
        where = at or self.area_of(spot).bottomLeft() + QPoint(section.gutter, 0)
        show_menu(self, self.viewport().mapToGlobal(where), own, *self.more_choices(section.file, self.hunk_at(spot)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        bar = self.verticalScrollBar()
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            event.ignore()
        elif key in (_Key.Key_Down, _Key.Key_Up):
            self.step(1 if key == _Key.Key_Down else -1, selecting=shifted)
        elif key in (_Key.Key_Left, _Key.Key_Right):
            self.column = int(key == _Key.Key_Right)
            self.redraw()
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            self.activate()
        elif key == _Key.Key_Space:
            bar.setValue(self.top + bar.pageStep() * (-1 if shifted else 1))
        elif key in (_Key.Key_Home, _Key.Key_End):
            for _ in range(2):  # the end moves as the last files are laid out
                bar.setValue(0 if key == _Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        spot = self._spot_under(point)
        if spot is None or event.button() != Qt.MouseButton.LeftButton:
            return
        action = self._action_at(spot, point)
        keeps_selection = action == self.comment and self._is_chosen(spot)
        if not keeps_selection:
            self._choose(spot, point, selecting=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        self._is_selecting = action is None
        if action:
            action()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_under(event.position().toPoint())
        if spot and spot.row >= 0 and spot.section.rows[spot.row].kind is Kind.LINES:
            self.comment()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        spot = self._spot_under(point)
        if event.buttons() & Qt.MouseButton.LeftButton:
            if self._is_selecting and spot and spot.row >= 0 and spot.section is (self.cursor_spot or spot).section:
                self.go_to(spot, selecting=True)
            return
        clickable = spot is not None and self._action_at(spot, point) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor)
        self._hover((spot, self._column_at(spot, point)) if spot and self._has_line(spot, point) else None)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.Wheel):
            self._hover(None)
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        if by_mouse and (spot := self._spot_under(event.pos())) and not self._is_chosen(spot):
            self._choose(spot, event.pos())
        self.show_choices(event.pos() if by_mouse else None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.redraw()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.redraw()

    def _hover(self, hovered: tuple[Spot, int] | None) -> None:
        if self.takes_comments and hovered != self.hovered:
            self.hovered = hovered
            self.redraw()

    def _is_chosen(self, spot: Spot) -> bool:
        return (
            self.cursor_spot is not None and self.cursor_spot.section is spot.section and spot.row in self.chosen_rows
        )

    def _choose(self, spot: Spot, point: QPoint, *, selecting: bool = False) -> None:
        if spot.section.columns == 2 and not selecting:
            self.column = self._column_at(spot, point)
        if spot.row < 0 and self.area_of(spot).top() < 0:  # a pinned header, which must not scroll from under the click
            spot = Spot(spot.section, spot.section.row_at(HEADER - self.area_of(spot).top()))
            self.cursor_spot = spot
            self.anchor = None
        else:
            self.go_to(spot, at=self.area_of(spot).top(), selecting=selecting)

    def _spot_under(self, point: QPoint) -> Spot | None:
        pinned = self.pinned()
        return Spot(pinned[0], -1) if pinned and point.y() < pinned[1] + HEADER else self.spot_at(point.y())

    def _column_at(self, spot: Spot, point: QPoint) -> int:
        return int(spot.section.columns == 2 and point.x() >= self.viewport().width() // 2)

    def _has_line(self, spot: Spot, point: QPoint) -> bool:
        lines = spot.section.rows[spot.row].lines if spot.row >= 0 else ()
        return bool(lines and lines[self._column_at(spot, point)])

    def _action_at(self, spot: Spot, point: QPoint) -> Callable[[], object] | None:
        section = spot.section
        from_right = self.viewport().width() - point.x()
        kind = section.rows[spot.row].kind if spot.row >= 0 else None
        if from_right < MENU_WIDTH and kind is None:
            return lambda: self._show_file_choices(spot, point)
        if from_right < MENU_WIDTH and kind is Kind.GAP:
            return lambda: self.show_choices(point)
        if kind is None and section.shown.is_viewed is not None and from_right < MENU_WIDTH + VIEWED_WIDTH:
            return lambda: self.viewed_toggled.emit(section.file)
        if kind is None:
            return lambda: self.fold(section, not section.is_folded)
        if kind in (Kind.GAP, Kind.LARGE):
            return self.activate
        within = point.x() - self._column_at(spot, point) * (self.viewport().width() // 2) - section.gutter
        return self.comment if self.takes_comments and self._has_line(spot, point) and 0 <= within < SIGN else None

    def _show_file_choices(self, spot: Spot, point: QPoint) -> None:
        self.go_to(spot)
        self.show_choices(point)
