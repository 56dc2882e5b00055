"""A plan's versions: compare any two, and restore one."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from desktop_app.client.plans import plans
from desktop_app.client.views import PlanView, VersionView
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.diffs.lines import Comparison, Mark, Row, compare
from desktop_app.ui.diffs.view import DiffView
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Label, column, row
from desktop_app.ui.widgets.notes import Placeholder
from desktop_app.ui.widgets.row_list import ListRow, RowList

_MOST_ROWS = 2000
_VISIBLE_VERSIONS = 5


class HistoryTab(QWidget):
    restored = Signal(str, int)  # a plan's ID and its new version

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._plan_id = ""
        self._history: list[VersionView] = []
        self._shown: tuple[str, int, int] | None = None
        self._refresher = Refresher(backend, self._load)
        self.versions = RowList("Versions", stacked=False)
        self.versions.currentRowChanged.connect(self._offer_bases)
        self.base = QComboBox()
        self.base.setAccessibleName("Compare with")
        self.base.currentIndexChanged.connect(lambda: self._refresher.request())
        self._added = Label(look="small", tone=Tone.SUCCESS)
        self._removed = Label(look="small", tone=Tone.DANGER)
        self._restore = Button("Restore", self._restore_selected)
        self._restore.setToolTip("Add the selected version's text as a new version")
        self._controls = QWidget()
        row(self.base, 2, self._added, self._removed, None, self._restore, spacing=6, on=self._controls)
        self.diff = DiffView()
        self._placeholder = Placeholder()
        self._stack = QStackedWidget()
        self._stack.addWidget(self._placeholder)
        self._stack.addWidget(self.diff)
        column(self.versions, self._controls, self._stack, margins=(0, 10, 0, 0), on=self).setStretch(2, 1)

    def show_plan(self, plan: PlanView) -> None:
        history = plans.history(plan.id)
        if (plan.id, history) == (self._plan_id, self._history):
            return
        selected = self._selected() if plan.id == self._plan_id else None
        base = self.base.currentData()
        self._plan_id = plan.id
        self._history = history
        with QSignalBlocker(self.versions):
            self.versions.show_rows([_version_row(version) for version in history])
        self.versions.setFixedHeight(self.versions.row_height * min(len(history), _VISIBLE_VERSIONS) + 2)
        self._controls.setVisible(len(history) > 1)
        if selected and not selected.current:
            self.compare(base, selected.number)
        else:
            self.compare(None, plan.version)

    def compare(self, old: int | None, new: int) -> None:
        """Compare version `new` with `old`, or by default with the one before."""
        self.versions.setCurrentRow([version.number for version in self._history].index(new))
        self._offer_bases()
        if old and (position := self.base.findData(old)) >= 0:
            self.base.setCurrentIndex(position)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresher.request()

    def _selected(self) -> VersionView | None:
        return self._history[self.versions.currentRow()] if self.versions.currentRow() >= 0 else None

    def _offer_bases(self) -> None:
        selected = self._selected()
        if selected is None:
            return
        self.base.clear()
        for version in self._history:
            if version is not selected:
                self.base.addItem(f"Against v{version.number}", version.number)
        self.base.setCurrentIndex(min(self.versions.currentRow(), self.base.count() - 1))
        self._restore.setEnabled(not selected.current)
        self._restore.setText("Restore" if selected.current else f"Restore v{selected.number}")
        self._refresher.request()

    def _wanted(self) -> tuple[str, int, int] | None:
        selected = self._selected()
        base = self.base.currentData()
        return (self._plan_id, min(base, selected.number), max(base, selected.number)) if selected and base else None

    async def _load(self) -> None:
        wanted = self._wanted()
        if wanted is None:
            self._shown = None
            self._say("One version so far", "Each save, by a person or an agent, adds a version to compare or restore.")
        elif wanted != self._shown and self.isVisible():
            if self._shown is None or self._shown[0] != wanted[0]:
                self._say("Comparing…", "")
            comparison = await in_thread(_compare_versions, *wanted)
            if wanted == self._wanted():
                self._shown = wanted
                self._show(comparison, *wanted[1:])

    def _show(self, comparison: Comparison, old: int, new: int) -> None:
        self._added.setText(f"+{comparison.added:,}")
        self._removed.setText(f"−{comparison.removed:,}")
        if not comparison.rows:
            self._say("No difference", f"Versions {old} and {new} have the same lines.")
            return
        first, *rest = comparison.rows
        ending = [Row(Mark.HEADING, f"Only the first {_MOST_ROWS:,} lines are shown.")] if comparison.cut else []
        self.diff.show_rows([first._replace(text=f"v{old} → v{new} · {first.text}"), *rest, *ending])
        self._stack.setCurrentWidget(self.diff)

    def _say(self, heading: str, sentence: str) -> None:
        self._placeholder.say("file", heading, sentence)
        self._stack.setCurrentWidget(self._placeholder)

    def _restore_selected(self) -> None:
        if selected := self._selected():
            self._backend.start(self._restore_version(self._plan_id, selected.number))

    async def _restore_version(self, plan_id: str, number: int) -> None:
        current = await self._backend.write(plans.restore, plan_id, number)
        self.restored.emit(plan_id, current)
        if plan_id == self._plan_id:
            self.compare(None, current)


def _version_row(version: VersionView) -> ListRow:
    remark = formatting.dotted("current" if version.current else "", formatting.moment(version.saved_at))
    return ListRow(f"v{version.number}", version.author, remark)


def _compare_versions(plan_id: str, old: int, new: int) -> Comparison:
    return compare(plans.text(plan_id, old), plans.text(plan_id, new), _MOST_ROWS)
