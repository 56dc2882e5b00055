"""The range of a history that has widgets. It grows and shrinks at both ends."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QVBoxLayout

from desktop_app.client.queries import reading, transcripts
from desktop_app.client.views import Entry, EntryKind
from desktop_app.ui.transcript.calls import CallFold
from desktop_app.ui.transcript.entries import EntryRow, likely_height
from desktop_app.ui.widgets import discard


class LoadedRows:
    """The range of a history that has widgets. A result shares its call's row, and the opening prompt has none."""

    def __init__(self, agent_id: str, box: QVBoxLayout, make_row: Callable[[Entry, QSize | None], EntryRow]) -> None:
        self._agent_id = agent_id
        self._box = box
        self._make_row = make_row
        self.rows: list[EntryRow] = []
        self.open_calls: dict[str, CallFold] = {}
        self.opening: Entry | None = None
        self.has_earlier = True
        self.has_later = False
        self._before: int | None = None  # the next entry to read upwards is before this one; None for the last of all
        self._after = 0
        self._find_opening()

    def restart_at(self, entry_id: int | None) -> None:
        """Drop all rows, and start again just below that entry, or at the end."""
        for each in self.rows:
            discard(each)
        self.rows = []
        self.open_calls = {}
        self._before = None if entry_id is None else entry_id + 1
        self._after = entry_id or 0
        self.has_earlier = True
        self.has_later = entry_id is not None

    def grow_up(self, height: int, width: int) -> None:
        results: dict[str | None, Entry] = {}
        from_end = self._before is None
        for entry in transcripts.before(self._agent_id, self._before):
            if self._is_opening(entry):
                self._after = max(self._after, entry.id)
                break
            if height <= 0:
                return
            self._before = entry.id
            self._after = max(self._after, entry.id)
            if entry.kind == EntryKind.RESULT:
                results[entry.call_id] = entry
                continue
            room = QSize(width, height) if from_end else None
            height -= likely_height(entry, width)
            for call_id, fold in self._add(0, entry, room).calls.items():
                if result := results.get(call_id) or transcripts.result_of(self._agent_id, call_id):
                    fold.show_result(result)
                else:
                    self.open_calls[call_id] = fold
        self.has_earlier = False

    def grow_down(self, height: int, width: int) -> bool:
        """Add later entries until they fill `height`. Return whether there were any."""
        began_at = self._after
        self.has_later = False
        for entry in transcripts.after(self._agent_id, self._after):
            if entry.kind == EntryKind.RESULT:
                if fold := self.open_calls.pop(entry.call_id or "", None):
                    fold.show_result(entry)
            elif height <= 0:
                self.has_later = True
                break
            elif not self._is_opening(entry):
                height -= likely_height(entry, width)
                self.open_calls |= self._add(len(self.rows), entry).calls
            self._after = entry.id
        return self._after != began_at

    def drop_first(self) -> None:
        self._drop(0)
        self._before = self.rows[0].entry.id
        self.has_earlier = True

    def drop_last(self) -> None:
        self._after = self._drop(-1).id - 1
        self.has_later = True

    def _find_opening(self) -> None:
        first = reading.first_entry(self._agent_id)
        self.opening = first if first is not None and first.kind == EntryKind.PROMPT else None

    def _is_opening(self, entry: Entry) -> bool:
        if self.opening is None and entry.kind == EntryKind.PROMPT:
            self._find_opening()
        return self.opening is not None and entry.id == self.opening.id

    def _add(self, position: int, entry: Entry, room: QSize | None = None) -> EntryRow:
        row = self._make_row(entry, room)
        self.rows.insert(position, row)
        self._box.insertWidget(position, row)
        row.show()
        row.take_height()
        return row

    def _drop(self, position: int) -> Entry:
        row = self.rows.pop(position)
        for call_id in row.calls:
            self.open_calls.pop(call_id, None)
        self._box.removeWidget(row)
        discard(row)
        return row.entry
