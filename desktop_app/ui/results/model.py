"""An agent's children as rows that can be sorted."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from desktop_app.client.views import AgentView
from desktop_app.ui import formatting, theme
from desktop_app.ui.results.actions import outcome, work_facts
from desktop_app.ui.theme import Tone

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_TOP = QModelIndex()


class Column(IntEnum):
    AGENT = 0
    STATUS = 1
    RESULT = 2
    TIME = 3
    TOKENS = 4
    COST = 5


class ResultsModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[AgentView] = []
        self._children: Sequence[AgentView] = ()
        self._sorted_by: Column | None = None
        self._descending = False

    def show_children(self, children: Sequence[AgentView]) -> None:
        if self._children and (not children or children[0].id != self._children[0].id):
            self.beginResetModel()
            self.rows = []
            self.endResetModel()
        self._children = children
        if len(children) > len(self.rows):  # a parent only ever gains children, at the end
            self.beginInsertRows(_TOP, len(self.rows), len(children) - 1)
            self.rows += children[len(self.rows) :]
            self.endInsertRows()
        self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by = Column(column) if column >= 0 else None
        self._descending = order == Qt.SortOrder.DescendingOrder
        self._arrange()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        return Column(section).name.capitalize() if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        agent, column = self.rows[index.row()], Column(index.column())
        if role == _Role.DisplayRole:
            return _text(agent, column)
        if role == _Role.DecorationRole and column == Column.AGENT:
            return theme.status_icon(agent.status)
        if role == _Role.ForegroundRole and column != Column.AGENT:
            return theme.status_colour(agent.status) if column == Column.STATUS else theme.colour(Tone.MUTED)
        if role == _Role.ToolTipRole and column in (Column.AGENT, Column.RESULT):
            return formatting.tooltip(_text(agent, column))
        return None

    def _arrange(self) -> None:
        rows = list(self._children)
        if (column := self._sorted_by) is not None:
            rows.sort(key=lambda agent: _sort_key(agent, column), reverse=self._descending)
        if [agent.id for agent in rows] == [agent.id for agent in self.rows]:
            self.rows = rows
            if rows:
                self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(Column) - 1))
            return
        self.layoutAboutToBeChanged.emit()
        places, held = {agent.id: place for place, agent in enumerate(rows)}, self.persistentIndexList()
        moved = [self.index(places[self.rows[index.row()].id], index.column()) for index in held]
        self.rows = rows
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()


def _text(agent: AgentView, column: Column) -> str:
    match column:
        case Column.AGENT:
            return formatting.one_line(agent.name)
        case Column.STATUS:
            return "merging" if agent.merging else formatting.status_word(agent.status)
        case Column.RESULT:
            return formatting.dotted(work_facts(agent), formatting.one_line(outcome(agent), 200).replace("`", ""))
        case Column.TIME:
            return formatting.turn_time(agent)
        case Column.TOKENS:
            return formatting.tokens(spent) if (spent := agent.usage.input_tokens + agent.usage.output_tokens) else ""
        case Column.COST:
            return formatting.cost(agent.usage.cost)


def _sort_key(agent: AgentView, column: Column) -> Any:
    match column:
        case Column.STATUS:
            return formatting.STATUS_ORDER.index(agent.status)
        case Column.TIME:
            return formatting.turn_seconds(agent) or 0
        case Column.TOKENS:
            return agent.usage.input_tokens + agent.usage.output_tokens
        case Column.COST:
            return agent.usage.cost or 0
        case _:
            return _text(agent, column).casefold()
