"""An agent's children as rows that can be sorted."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from desktop_app.client.views import AgentView, Status
from desktop_app.ui.core import marks
from desktop_app.ui.results.actions import outcome
from desktop_app.ui.results.files import ChangedFiles, listing
from desktop_app.ui.text import formatting

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_TOP = QModelIndex()
_BY_NEED = (  # of a person's attention
    Status.FAILED,
    Status.BLOCKED,
    Status.PAUSED,
    Status.RUNNING,
    Status.WAITING,
    Status.PENDING,
    Status.CANCELLED,
    Status.SKIPPED,
    Status.COMPLETED,
)


class Column(IntEnum):
    AGENT = 0
    STATUS = 1
    RESULT = 2
    MACHINE = 3
    TIME = 4
    TOKENS = 5
    COST = 6
    FILES = 7

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if self >= Column.TIME else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


class ResultsModel(QAbstractTableModel):
    def __init__(self, files: ChangedFiles, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[AgentView] = []
        self._files = files
        self._children: Sequence[AgentView] = ()
        self._sorted_by: Column | None = None
        self._descending = False
        self._keys: dict[str, tuple[AgentView, Any]] = {}  # by agent ID, with the view that each was made from

    def show_children(self, children: Sequence[AgentView]) -> None:
        if self._children and (not children or children[0].id != self._children[0].id):
            self.beginResetModel()
            self.rows = []
            self._keys = {}
            self.endResetModel()
        self._children = children
        if len(children) > len(self.rows):  # a parent only ever gains children, at the end
            self.beginInsertRows(_TOP, len(self.rows), len(children) - 1)
            self.rows += children[len(self.rows) :]
            self.endInsertRows()
        self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by = Column(column) if column >= 0 else None
        self._keys = {}
        self._descending = order == Qt.SortOrder.DescendingOrder
        self._arrange()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.TextAlignmentRole:
            return Column(section).alignment
        return Column(section).name.capitalize() if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (_Role.DisplayRole, _Role.AccessibleTextRole, _Role.ToolTipRole):
            return None
        agent = self.rows[index.row()]
        column = Column(index.column())
        if role != _Role.ToolTipRole:
            return self.text(agent, column)
        spent = agent.usage
        tips = {
            Column.AGENT: agent.name,
            Column.STATUS: agent.verification.note or "\n".join(agent.verification.findings),
            Column.RESULT: outcome(agent),
            Column.TOKENS: f"{spent.input_tokens:,} in ({spent.cached_tokens:,} cached), {spent.output_tokens:,} out",
            Column.FILES: listing(self._files.of(agent) or ()),
        }
        return formatting.tooltip(tips.get(column, ""))

    def text(self, agent: AgentView, column: Column) -> str:
        match column:
            case Column.AGENT:
                return formatting.one_line(agent.name)
            case Column.STATUS:
                return marks.of_agent(agent).word
            case Column.RESULT if agent.awaited:
                return formatting.one_line(agent.awaited)
            case Column.RESULT:
                return formatting.one_line(outcome(agent).lstrip("# \n"), 200).replace("`", "").replace("**", "")
            case Column.MACHINE:
                return agent.machine or ""
            case Column.TIME:
                return formatting.agent_time(agent)
            case Column.TOKENS:
                spent = _tokens(agent)
                return formatting.tokens(spent) if spent else ""
            case Column.COST:
                return formatting.cost(agent.usage.cost)
            case Column.FILES:
                paths = self._files.of(agent)
                return f"{len(paths):,}" if paths else ""

    def _arrange(self) -> None:
        rows = list(self._children)
        if self._sorted_by is not None:
            rows.sort(key=self._kept_key, reverse=self._descending)
        if all(new.id == old.id for new, old in zip(rows, self.rows, strict=True)):
            changed = [place for place, agent in enumerate(rows) if agent is not self.rows[place]]
            self.rows = rows
            if changed:
                self.dataChanged.emit(self.index(changed[0], 0), self.index(changed[-1], len(Column) - 1))
            return
        self.layoutAboutToBeChanged.emit()
        places = {agent.id: place for place, agent in enumerate(rows)}
        held = self.persistentIndexList()
        moved = [self.index(places[self.rows[index.row()].id], index.column()) for index in held]
        self.rows = rows
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()

    def _kept_key(self, agent: AgentView) -> Any:
        if self._sorted_by in (Column.TIME, Column.FILES):  # these change while the agent's view stays the same
            return self._key(agent)
        if agent.id not in self._keys or self._keys[agent.id][0] is not agent:
            self._keys[agent.id] = agent, self._key(agent)
        return self._keys[agent.id][1]

    def _key(self, agent: AgentView) -> Any:
        match self._sorted_by:
            case Column.STATUS:
                return _BY_NEED.index(agent.status), marks.of_agent(agent) == marks.VERIFIED
            case Column.TIME:
                return formatting.agent_seconds(agent) or 0
            case Column.TOKENS:
                return _tokens(agent)
            case Column.COST:
                return agent.usage.cost or 0
            case Column.FILES:
                return len(self._files.of(agent) or ())
            case column:
                return formatting.natural_order(self.text(agent, column or Column.AGENT))


def _tokens(agent: AgentView) -> int:
    return agent.usage.input_tokens + agent.usage.output_tokens
