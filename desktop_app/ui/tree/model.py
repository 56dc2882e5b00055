"""The tree's items. Rows are only added, changed or removed, so a view keeps its selection and scroll."""

from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel

from desktop_app.client.views import AgentView, Pause, RunView, Status
from desktop_app.ui import formatting
from desktop_app.ui.runs import Runs
from desktop_app.ui.theme import Tone

ID_ROLE = Qt.ItemDataRole.UserRole
_LOUD = {Status.FAILED: Tone.DANGER, Status.BLOCKED: Tone.WARNING, Status.PAUSED: Tone.WARNING}


@dataclass(frozen=True, slots=True)
class Row:
    run_id: str
    name: str
    status: Status
    detail: str
    clock_since: float | None = None  # the detail is then a running clock
    needs_you: bool = False  # somewhere in a run, which matters while it is folded

    @property
    def tone(self) -> Tone:
        return _LOUD.get(self.status, Tone.MUTED)


class ConversationModel(QStandardItemModel):
    branched = Signal(QModelIndex)  # a subagent's row has gained its first children

    def __init__(self, runs: Runs, parent: QObject) -> None:
        super().__init__(parent)
        self._runs = runs
        self._items: dict[str, QStandardItem] = {}
        self._rows: dict[str, Row] = {}
        self._shown: dict[str, dict[str, AgentView]] = {}  # by run, for those whose subtree is loaded
        self._update(set(runs.by_id))
        runs.updated.connect(self._update)

    def row_at(self, index: QModelIndex | QPersistentModelIndex) -> Row | None:
        return self._rows.get(index.data(ID_ROLE))

    def index_of(self, agent_id: str) -> QModelIndex:
        return self._items[agent_id].index() if agent_id in self._items else QModelIndex()

    def is_loaded(self, run_id: str) -> bool:
        return run_id in self._shown

    def load(self, run_id: str) -> None:
        if run_id in self._items and run_id not in self._shown:
            root = self._items[run_id]
            placeholders = root.rowCount()
            self._shown[run_id] = {}
            self._update_subtree(run_id)
            root.removeRows(0, placeholders)

    def _update(self, run_ids: set[str]) -> None:
        for run_id in run_ids - self._runs.by_id.keys():
            if run_id in self._items:
                for agent_id in self._shown.pop(run_id, {}).keys() - {run_id}:
                    del self._items[agent_id], self._rows[agent_id]
                del self._rows[run_id]
                self.removeRow(self._items.pop(run_id).row())
        asking = {ask.run_id for ask in self._runs.asks}
        for position, run in enumerate(self._runs.by_id.values()):
            if run.id not in self._items:
                self.insertRow(position, self._new_item(run.id, run.name))
            elif run.id not in run_ids:
                continue
            self._set_row(run.id, _run_row(run, run.id in asking))
            if run.id in self._shown:
                self._update_subtree(run.id)
            elif run.counts and not self._items[run.id].hasChildren():
                self._items[run.id].appendRow(QStandardItem())  # so that it can be unfolded, which loads it

    def _update_subtree(self, run_id: str) -> None:
        earlier, agents = self._shown[run_id], self._runs.agents(run_id)
        self._shown[run_id] = agents
        for agent in agents.values():
            if earlier.get(agent.id) is agent or not agent.children:
                continue
            had_children, added = self._items[agent.id].hasChildren(), []
            for child in agent.children:
                if child.id not in self._items:
                    added.append(self._new_item(child.id, child.name))
                if earlier.get(child.id) is not child:
                    self._set_row(child.id, _agent_row(child))
            if added:
                self._items[agent.id].appendRows(added)
                if not had_children:
                    self.branched.emit(self.index_of(agent.id))

    def _new_item(self, agent_id: str, name: str) -> QStandardItem:
        item = self._items[agent_id] = QStandardItem(formatting.one_line(name))
        item.setEditable(False)
        item.setData(agent_id, ID_ROLE)
        return item

    def _set_row(self, agent_id: str, row: Row) -> None:
        if self._rows.get(agent_id) != row:
            self._rows[agent_id] = row
            words = dict.fromkeys([formatting.status_word(row.status), row.detail, "needs you" * row.needs_you])
            self._items[agent_id].setData(formatting.dotted(*words), Qt.ItemDataRole.AccessibleDescriptionRole)


def _run_row(run: RunView, needs_you: bool) -> Row:
    if run.pause == Pause.INTERRUPTED:
        detail = "interrupted"
    elif run.counts and run.status not in (Status.BLOCKED, Status.PAUSED, Status.CANCELLED):
        detail = f"{run.counts.get(Status.COMPLETED, 0):,}/{sum(run.counts.values()):,}"
    else:
        detail = "" if run.status == Status.COMPLETED else formatting.status_word(run.status)
    return Row(run.id, formatting.one_line(run.name), run.status, detail, needs_you=needs_you)


def _agent_row(agent: AgentView) -> Row:
    detail, clock_since = formatting.status_word(agent.status), None
    if agent.merging:
        detail = "merging"
    elif agent.status == Status.RUNNING:
        clock_since = agent.started_at
    elif agent.status == Status.COMPLETED:
        detail = formatting.turn_time(agent) or "done"
    elif agent.status == Status.WAITING:
        detail = f"waiting on {sum(not child.status.settled for child in agent.children):,}"
    elif agent.status == Status.PENDING:
        detail = _awaited(agent)
    return Row(agent.run_id, formatting.one_line(agent.name), agent.status, detail, clock_since)


def _awaited(agent: AgentView) -> str:
    if not agent.waits_for:
        return "queued"
    first = agent.waits_for[0].partition(" ")[0] if agent.step_id else agent.waits_for[0]
    others = len(agent.waits_for) - 1
    return f"after {formatting.one_line(first, 12)}" + (f" +{others}" if others else "")
