"""A dialog that lists what each run and plan takes on disk, and deletes several at once."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from desktop_app.client.queries.filters import has_words
from desktop_app.client.storage import sizes
from desktop_app.client.views import PlanView, RunView
from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.ui.core import dialogs, theme
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.storage import question
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Label, column, row
from desktop_app.ui.widgets.notes import Note

_COLUMNS = {"Name": 0, "What": 250, "Date": 130, "Size": 90}
_NAME, _WHAT, _DATE, _SIZE = range(len(_COLUMNS))
_ORDER = Qt.ItemDataRole.UserRole
_KEY = Qt.ItemDataRole.UserRole + 1


class _Cell(QTableWidgetItem):
    def __init__(self, text: str, order: str | float) -> None:
        super().__init__(formatting.one_line(text))
        self.setData(_ORDER, order)

    def __lt__(self, other: QTableWidgetItem) -> bool:
        return bool(self.data(_ORDER) < other.data(_ORDER))


class StorageDialog(QDialog):
    def __init__(self, services: Services, parent: QWidget) -> None:
        super().__init__(parent)
        self._services = services
        self._listed: dict[str, tuple[RunView | PlanView, int]] = {}
        self._is_deleting = False
        self._total = ElidingLabel("Measuring…", "small", Tone.MUTED, Qt.TextElideMode.ElideMiddle)
        self._filter = QLineEdit(placeholderText="Filter by name, status or workspace", clearButtonEnabled=True)
        self._filter.setAccessibleName("Filter")
        self.table = _table()
        self._failure = Note(Tone.DANGER)
        self._chosen = ElidingLabel(look="small", tone=Tone.MUTED)
        self._delete = Button("Delete…", self._start_deleting, "danger")
        heading = column(Label("Storage", "title"), self._total, spacing=2)
        select_all = Button("Select all", self.table.selectAll)
        buttons = row(select_all, self._chosen, None, self._delete, Button("Close", self.reject))
        parts = heading, self._filter, self._failure, self.table, buttons
        column(*parts, spacing=12, margins=dialogs.MARGINS, on=self).setStretchFactor(self.table, 1)
        self.setWindowTitle("Storage")
        self.resize(820, 540)
        self._filter.textChanged.connect(self._fill)
        self.table.itemSelectionChanged.connect(self._show_choice)
        self._show_choice()
        services.backend.start(self._measure(), owner=self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete):
            self._delete.click()
        else:
            super().keyPressEvent(event)

    async def _measure(self) -> None:
        found = await in_thread(sizes.measure, self._services.backend.session)
        measured: list[tuple[RunView | PlanView, int]] = [*found.runs, *found.plans]
        self._listed = {each.id: (each, size) for each, size in measured}
        self._total.setText(f"{sizes.in_words(found.total)} in {formatting.short_path(paths.data_folder())}")
        self._fill()

    def _fill(self) -> None:
        words = self._filter.text().casefold().split()
        lines = [_cells(each, size) for each, size in self._listed.values()]
        lines = [cells for cells in lines if has_words(words, cells[_NAME].text(), cells[_WHAT].text())]
        self.table.clearSelection()
        self.table.setSortingEnabled(False)  # or rows would move while they are filled
        self.table.setRowCount(len(lines))
        for number, cells in enumerate(lines):
            for place, cell in enumerate(cells):
                self.table.setItem(number, place, cell)
        self.table.setSortingEnabled(True)

    def _selected(self) -> list[tuple[RunView | PlanView, int]]:
        return [self._listed[index.data(_KEY)] for index in self.table.selectionModel().selectedRows(_NAME)]

    def _show_choice(self) -> None:
        chosen = self._selected()
        room = sizes.in_words(sum(size for _, size in chosen))
        self._chosen.setText(f"{len(chosen):,} selected, {room}" if chosen else "Ctrl or Shift selects several.")
        self._delete.setEnabled(bool(chosen) and not self._is_deleting)

    def _start_deleting(self) -> None:
        self._services.backend.start(self._delete_selected(), owner=self)

    async def _delete_selected(self) -> None:
        chosen = [each for each, _ in self._selected()]
        run_ids = [each.id for each in chosen if isinstance(each, RunView)]
        plan_ids = [each.id for each in chosen if isinstance(each, PlanView)]
        self._failure.hide()
        self._is_deleting = True
        self._show_choice()
        has_changed = True
        try:
            has_changed = await question.delete(self._services, self, run_ids, plan_ids)
        except RetinueError as error:
            self._failure.say(str(error))
        if has_changed:
            await self._measure()
        self._is_deleting = False
        self._show_choice()


def _table() -> QTableWidget:
    table = QTableWidget(0, len(_COLUMNS))
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setAccessibleName("Runs and plans")
    table.setHorizontalHeaderLabels(list(_COLUMNS))
    table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(32)
    header = table.horizontalHeader()
    header.setHighlightSections(False)
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
    for place, width in enumerate(_COLUMNS.values()):
        table.setColumnWidth(place, width)
    header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
    header.setSortIndicator(_SIZE, Qt.SortOrder.DescendingOrder)
    return table


def _cells(listed: RunView | PlanView, size: int) -> list[_Cell]:
    folder = listed.workspace.name if listed.workspace else ""
    if isinstance(listed, RunView):
        name = listed.name
        what = formatting.dotted(listed.origin or "run", listed.status, "archived" * listed.archived, folder)
        at = listed.created_at
    else:
        name = listed.title
        what = formatting.dotted("plan", formatting.counted(listed.version, "version"), folder)
        at = listed.updated_at
    cells = [
        _Cell(name, formatting.natural_order(name)),
        _Cell(what, what),
        _Cell(formatting.moment(at), at),
        _Cell(sizes.in_words(size), float(size)),
    ]
    cells[_NAME].setData(_KEY, listed.id)
    for place in (_WHAT, _DATE):
        cells[place].setForeground(theme.colour(Tone.MUTED))
    return cells
