"""Moves through the diff by line, change, file, comment and text, and says what the cursor is on."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QWidget

from desktop_app.client.changes.comments import Place
from desktop_app.client.changes.diffs import FileDiff, Hunk
from desktop_app.ui.review.diff import text
from desktop_app.ui.review.diff.canvas import Canvas
from desktop_app.ui.review.diff.rows import Kind, Line
from desktop_app.ui.review.diff.scroller import Spot
from desktop_app.ui.review.diff.section import HEADER, Section

_MORE_LINES = 20
_ALL_LINES = 10**9


class CursorCanvas(Canvas):
    moved = Signal(object)  # to this FileDiff

    def here(self) -> Spot | None:
        """Give the cursor's spot. If it has been scrolled out of sight, it comes to the top of what is in sight."""
        if self.cursor_spot is None or not self.is_in_sight(self.cursor_spot):
            self.cursor_spot = self.spot_at(HEADER if self.pinned() else 0)
            self.anchor = None
        return self.cursor_spot

    def go_to(self, spot: Spot, *, at: int | None = None, selecting: bool = False) -> None:
        earlier = self.cursor_spot
        if not (selecting and earlier and earlier.section is spot.section):
            self.anchor = None
        elif self.anchor is None:
            self.anchor = earlier.row
        self.cursor_spot = spot
        self.reveal(spot, at=at)
        self.setAccessibleDescription(self._spoken(spot))
        self.moved.emit(spot.section.file)

    def go_to_file(self, file: FileDiff) -> None:
        for section in self.sections:
            if section.file == file:
                self.go_to(Spot(self.laid_out(section), -1), at=0)

    def go_to_inset(self, widget: QWidget) -> None:
        for section in self.sections:
            if any(inset.widget is widget for inset in section.insets):
                self.fold(section, False)
                rows = self.laid_out(section).rows
                self.go_to(Spot(section, next(place for place, row in enumerate(rows) if row.widget is widget)))

    def step(self, direction: int, *, selecting: bool = False) -> None:
        is_placed = self.cursor_spot is not None and self.cursor_spot == self.here()
        spot = next(self._onward(direction), None) if is_placed else self.here()
        if spot and not (selecting and self.cursor_spot and (spot.section is not self.cursor_spot.section)):
            self.go_to(spot, selecting=selecting)

    def next_file(self, direction: int) -> None:
        if spot := self.here():
            place = self.sections.index(spot.section) + (direction if direction > 0 or spot.row < 0 else 0)
            if 0 <= place < len(self.sections):
                self.go_to_file(self.sections[place].file)

    def next_change(self, direction: int) -> None:
        def starts_one(section: Section, place: int) -> bool:
            before = next((row for row in reversed(section.rows[:place]) if row.kind is not Kind.INSET), None)
            return not (before and before.is_change)

        def is_one(spot: Spot) -> bool:
            row = spot.section.rows[spot.row]
            return starts_one(*spot) if row.is_change else row.kind in (Kind.LARGE, Kind.REMARK) and row.hunk is None

        self._seek(direction, is_one, lambda section: not section.is_folded)

    def next_comment(self, direction: int) -> None:
        self._seek(direction, lambda spot: spot.section.rows[spot.row].kind is Kind.INSET, lambda it: bool(it.insets))

    def find_text(self, wanted: str, direction: int = 1) -> bool:
        """Go to the next line with this text, around the end if need be. Tell whether there is one."""
        wanted = wanted.casefold()

        def has_it(spot: Spot) -> bool:
            return any(line and wanted in line.text.casefold() for line in spot.section.rows[spot.row].lines)

        return self._seek(direction, has_it, lambda section: wanted in section.file.text.casefold(), around=True)

    def fold(self, section: Section, folded: bool) -> None:
        if folded != section.is_folded:
            is_pinned = (self.pinned() or (None,))[0] is section
            with self.keeping_place():
                section.is_folded = folded
                section.forget_layout()
            if is_pinned:
                self.reveal(Spot(section, -1), at=0)

    def show_large(self, section: Section) -> None:
        with self.keeping_place():
            section.is_held_back = False
            section.forget_layout()

    def expand(self, section: Section, gap: int | None = None) -> None:
        """Show more of the lines before a hunk, or with no gap the whole file."""
        self.backend.start(self._expand(section, gap), owner=self)

    def hunk_at(self, spot: Spot) -> Hunk | None:
        place = spot.section.rows[spot.row].hunk if spot.row >= 0 else None
        return spot.section.hunks[place] if place is not None and place < len(spot.section.hunks) else None

    def chosen_lines(self) -> list[Line]:
        rows = self.cursor_spot.section.rows if self.cursor_spot else []
        chosen = [rows[place].lines for place in self.chosen_rows if place >= 0 and rows[place].lines]
        own = [line for lines in chosen if (line := lines[min(self.column, len(lines) - 1)])]
        return own or [line for lines in chosen for line in lines if line]

    def chosen_place(self) -> Place:
        lines = self.chosen_lines()
        if not lines:
            return Place()
        removed = lines[-1].new is None
        numbered = {line.old if removed else line.new: line.text for line in lines}
        last = (lines[-1].old if removed else lines[-1].new) or 1
        first = next(number for number in range(last, -1, -1) if number - 1 not in numbered)  # not across a gap
        return Place(last, removed, tuple(numbered[number] for number in range(first, last + 1)))

    def copy(self) -> None:
        if spot := self.cursor_spot:
            lines = [line.text for line in self.chosen_lines()]
            QApplication.clipboard().setText("\n".join(lines) if lines else spot.section.file.path)

    async def _expand(self, section: Section, gap: int | None) -> None:
        await self.read_content(section)
        with self.keeping_place():
            section.is_folded = False
            section.is_held_back = False
            for place in range(len(section.hunks) + 1) if gap is None else [gap]:
                section.opened[place] = section.opened.get(place, 0) + (_ALL_LINES if gap is None else _MORE_LINES)
            section.forget_layout()

    def _onward(self, direction: int) -> Iterator[Spot]:
        """List the spots after the cursor, or before it, as far as the next file's first."""
        if self.cursor_spot:
            section, row = self.cursor_spot
            if -1 <= row + direction < len(section.rows):
                yield Spot(section, row + direction)
            elif 0 <= (place := self.sections.index(section) + direction) < len(self.sections):
                section = self.laid_out(self.sections[place])
                yield Spot(section, -1 if direction > 0 else len(section.rows) - 1)

    def _seek(
        self, direction: int, fits: Callable[[Spot], bool], may_hold: Callable[[Section], bool], *, around: bool = False
    ) -> bool:
        start = self.here()
        if start is None:
            return False
        order = self.sections[::direction]
        first = order.index(start.section)
        for turn, section in enumerate(order[first:] + (order[: first + 1] if around else [])):
            if not may_hold(section):
                continue
            self.fold(section, False)
            if around and section.is_held_back:
                self.show_large(section)
            for place in range(len(self.laid_out(section).rows))[::direction]:
                if (turn or (place - start.row) * direction > 0) and fits(Spot(section, place)):
                    is_near = self.viewport().rect().adjusted(0, HEADER, 0, -3 * HEADER)
                    is_in_sight = is_near.contains(self.area_of(Spot(section, place)))
                    self.go_to(Spot(section, place), at=None if is_in_sight else self.viewport().height() // 3)
                    return True
        return False

    def _spoken(self, spot: Spot) -> str:
        words = {"+": "added line", "-": "removed line", " ": "line"}
        lines = self.chosen_lines()[-1:]
        said = [f"{words[line.mark]} {line.new or line.old}: {text.shown(line.text)}" for line in lines]
        return ", ".join([spot.section.file.path, *said])
