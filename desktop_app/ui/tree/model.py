"""The tree's items. A run's agents have items only while it is unfolded.

Rows are only added, changed or removed, so a view keeps its selection and scroll.
"""

import itertools

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel

from desktop_app.client.views import AgentView
from desktop_app.ui.core import marks
from desktop_app.ui.core.run_cache import RunCache
from desktop_app.ui.text import formatting
from desktop_app.ui.tree import lineage
from desktop_app.ui.tree.listing import Listing
from desktop_app.ui.tree.rows import Row, agent_row, run_row

ID_ROLE = Qt.ItemDataRole.UserRole
AGENT_HEIGHT = 28
RUN_HEIGHT = 46
_TOP = ""


class ConversationModel(QStandardItemModel):
    branched = Signal(QModelIndex)  # a row of an unfolded run has gained its first children
    appeared = Signal(QModelIndex)  # a run's row
    updated = Signal()

    def __init__(self, runs: RunCache, listing: Listing, parent: QObject) -> None:
        super().__init__(parent)
        self._runs = runs
        self._listing = listing
        self._items: dict[str, QStandardItem] = {}
        self._below: dict[str, list[str]] = {}  # the IDs of each item's rows
        self._rows: dict[str, Row] = {}
        self._loaded: dict[str, dict[str, AgentView]] = {}  # by run, as last shown
        self._sources: dict[str, tuple[str, ...]] = {}  # by run, the listed runs that it is forked from
        self._update(set())
        listing.changed.connect(self._update)

    def row_at(self, index: QModelIndex | QPersistentModelIndex) -> Row | None:
        return self._rows.get(index.data(ID_ROLE))

    def index_of(self, agent_id: str) -> QModelIndex:
        return self._items[agent_id].index() if agent_id in self._items else QModelIndex()

    def fork_depth(self, run_id: str) -> int:
        """Count the listed runs that a run descends from."""
        return len(self._sources.get(run_id, ()))

    def load(self, run_id: str) -> None:
        if run_id in self._items and run_id not in self._loaded:
            root = self._items[run_id]
            placeholders = root.rowCount()
            self._loaded[run_id] = {}
            self._update_subtree(run_id, placeholders)
            root.removeRows(0, placeholders)

    def unload(self, run_id: str) -> None:
        if self._loaded.pop(run_id, None) is not None:
            self._arrange(run_id, [])
            self._offer_unfolding(run_id)

    def _update(self, run_ids: set[str]) -> None:
        listed = self._listing.listed()
        asking = {ask.run_id for ask in self._runs.asks}
        was_loaded = set(self._loaded)
        added = self._arrange_runs(lineage.arranged(listed))
        for run in listed:
            if run.id in run_ids or run.id in added:
                root = self._runs.agents(run.id).get(run.id) if run.id in self._loaded else None
                is_auditing = root is not None and marks.of_agent(root) == marks.AUDITING
                self._set_row(run.id, run_row(run, run.id in asking, is_auditing=is_auditing))
                if run.id in self._loaded:
                    self._update_subtree(run.id)
                elif run.id in was_loaded:  # it has moved
                    self.load(run.id)
                else:
                    self._offer_unfolding(run.id)
        for run_id in added:
            self.appeared.emit(self.index_of(run_id))
        self.updated.emit()

    def _arrange_runs(self, sources: dict[str, tuple[str, ...]]) -> set[str]:
        """Give the top these rows. A fork whose source has come or gone has another place, so its row is made anew."""
        unmoved = [each for each in self._below.get(_TOP, []) if sources.get(each) == self._sources[each]]
        self._arrange(_TOP, unmoved)
        self._sources = sources
        return self._arrange(_TOP, list(sources))

    def _offer_unfolding(self, run_id: str) -> None:
        if self._runs.by_id[run_id].counts and not self._items[run_id].hasChildren():
            self._items[run_id].appendRow(QStandardItem())

    def _update_subtree(self, run_id: str, placeholders: int = 0) -> None:
        earlier = self._loaded[run_id]
        agents = self._runs.agents(run_id)
        passing = self._listing.passing(run_id)
        self._loaded[run_id] = agents
        for agent in agents.values():
            if not agent.children or agent.id not in self._items:
                continue
            shown = [child for child in agent.children if passing is None or child.id in passing]
            had_rows = bool(self._below.get(agent.id))
            skipped = placeholders * (agent.id == run_id)
            added = self._arrange(agent.id, [child.id for child in shown], skipped)
            for child in shown:
                if child.id in added or earlier.get(child.id) is not child:
                    self._set_row(child.id, agent_row(child))
            if added and not had_rows:
                self.branched.emit(self.index_of(agent.id))

    def _arrange(self, parent_id: str, wanted: list[str], skipped: int = 0) -> set[str]:
        """Give an item just these rows. Those that it has are already in this order. Returns the new ones."""
        present = self._below.get(parent_id, [])
        if present == wanted:
            return set()
        parent = self._items[parent_id] if parent_id else self.invisibleRootItem()
        for start, ids in reversed(_missing_spans(present, outside=set(wanted))):
            parent.removeRows(skipped + start, len(ids))
            for agent_id in ids:
                self._forget(agent_id)
        for start, ids in _missing_spans(wanted, outside=set(present)):
            items = [self._new_item(each, AGENT_HEIGHT if parent_id else RUN_HEIGHT) for each in ids]
            parent.insertRows(skipped + start, items)
        self._below[parent_id] = wanted
        return set(wanted).difference(present)

    def _forget(self, agent_id: str) -> None:
        del self._items[agent_id], self._rows[agent_id]
        self._loaded.pop(agent_id, None)
        for child_id in self._below.pop(agent_id, ()):
            self._forget(child_id)

    def _new_item(self, agent_id: str, height: int) -> QStandardItem:
        item = self._items[agent_id] = QStandardItem()
        item.setData(agent_id, ID_ROLE)
        item.setSizeHint(QSize(120, height))
        return item

    def _set_row(self, agent_id: str, row: Row) -> None:
        if self._rows.get(agent_id) != row:
            self._rows[agent_id] = row
            item = self._items[agent_id]
            item.setText(row.name)
            item.setAccessibleDescription(row.description)
            if row.facts:
                item.setAccessibleText(formatting.dotted(row.name, row.facts))
            item.emitDataChanged()  # the delegate paints more than the item holds


def _missing_spans(ids: list[str], outside: set[str]) -> list[tuple[int, list[str]]]:
    """Find the unbroken stretches of IDs that the set lacks, each with its position."""
    groups = itertools.groupby(enumerate(ids), lambda numbered: numbered[1] in outside)
    found = [list(group) for inside, group in groups if not inside]
    return [(group[0][0], [each for _, each in group]) for group in found]
