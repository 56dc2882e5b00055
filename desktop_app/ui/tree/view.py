"""The tree as a widget: selecting, folding, keys, and the context menu."""

from PySide6.QtCore import QEvent, QItemSelection, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractScrollArea, QSizePolicy, QToolTip, QTreeView

from desktop_app.client.views import AgentView
from desktop_app.ui.core.services import Services
from desktop_app.ui.text import formatting
from desktop_app.ui.tree import rows
from desktop_app.ui.tree.delegate import RowDelegate, fold_area
from desktop_app.ui.tree.listing import Listing
from desktop_app.ui.tree.model import ID_ROLE, RUN_HEIGHT, ConversationModel

_UNFOLDED_MATCHES = 4


class ConversationTree(QTreeView):
    agent_selected = Signal(str)
    deletion_requested = Signal()  # of the open conversation

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._selecting = False
        self._open_id: str | None = None
        self.listing = Listing(services.backend, services.runs, self)
        self.conversations = ConversationModel(services.runs, self.listing, self)
        self.setModel(self.conversations)
        self.setItemDelegate(RowDelegate(self.conversations))
        self.setAccessibleName("Conversations")
        self.setHeaderHidden(True)
        self.setIndentation(0)  # the delegate indents, so that a row's highlight spans the whole width
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setExpandsOnDoubleClick(False)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QTreeView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizeAdjustPolicy(QAbstractScrollArea.SizeAdjustPolicy.AdjustToContents)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setStyleSheet("QTreeView { selection-background-color: transparent; }")
        self.expanded.connect(self._load)
        self.collapsed.connect(self._unload)
        self.conversations.branched.connect(self.expand)
        self.conversations.appeared.connect(self._unfold_match)
        self.conversations.updated.connect(self._show_update)
        self.listing.filtered.connect(self._unfold_matches)
        for signal in (self.expanded, self.collapsed, self.conversations.rowsInserted, self.conversations.rowsRemoved):
            signal.connect(self._fit)
        self.selectionModel().selectionChanged.connect(self._announce)
        self.verticalScrollBar().valueChanged.connect(self._list_older, Qt.ConnectionType.QueuedConnection)
        services.runs.ticked.connect(self._repaint)

    def select(self, run_id: str | None, agent_id: str | None = None) -> None:
        """Mark the agent whose conversation is open."""
        self._open_id = None
        self.listing.set_open(run_id)
        self._open_id = agent_id or run_id
        if run_id is not None:
            self.conversations.load(run_id)
        index = self.conversations.index_of(self._open_id or "")
        if index != self.currentIndex() or not self.selectionModel().hasSelection():
            self.expand(self.conversations.index_of(run_id or ""))
            self._mark(index)

    def sizeHint(self) -> QSize:
        """Ask for the height of the rows, so that the plans follow right below a short tree."""
        height = 0
        index = self.conversations.index(0, 0)
        while index.isValid() and height < self.window().height():
            height = height + self.sizeHintForIndex(index).height()
            index = self.indexBelow(index)
        return QSize(200, height)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, min(self.conversations.rowCount(), 3) * RUN_HEIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        fold = fold_area(self.visualRect(index), index, self.conversations)
        on_fold = index.isValid() and fold.contains(event.position().toPoint())
        if on_fold and self.conversations.hasChildren(index):
            self.setExpanded(index, not self.isExpanded(index))
        elif index.isValid():
            newly_selected = index != self.currentIndex()
            super().mousePressEvent(event)
            if newly_selected and event.button() == Qt.MouseButton.LeftButton and not index.parent().isValid():
                self.expand(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        agent = self._agent_at(self.currentIndex())
        if agent and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._services.go_to.composer.emit(agent.id)
        elif agent and agent.id == agent.run_id == self._open_id and event.matches(QKeySequence.StandardKey.Delete):
            self.deletion_requested.emit()
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (agent := self._agent_at(self.indexAt(event.pos()))):
            area = self.visualRect(self.indexAt(event.pos()))
            QToolTip.showText(event.globalPos(), formatting.tooltip(rows.summary(agent)), self.viewport(), area)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from desktop_app.ui.tree.menu import AgentMenu

        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        agent = self._agent_at(index)
        if agent is not None:
            below_row = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())
            AgentMenu(self._services, agent, self).popup(below_row if by_key else event.globalPos())

    def _agent_at(self, index: QModelIndex) -> AgentView | None:
        row = self.conversations.row_at(index)
        return self._services.runs.agents(row.run_id).get(index.data(ID_ROLE)) if row else None

    def _load(self, index: QModelIndex) -> None:
        if row := self.conversations.row_at(index):
            self.conversations.load(row.run_id)

    def _unload(self, index: QModelIndex) -> None:
        current = self.conversations.row_at(self.currentIndex())
        if not index.parent().isValid() and not (current and current.run_id == index.data(ID_ROLE)):
            self.conversations.unload(index.data(ID_ROLE))

    def _list_older(self) -> None:
        bar = self.verticalScrollBar()
        if bar.maximum() and bar.value() > bar.maximum() - 2 * RUN_HEIGHT:
            self.listing.show_more()

    def _unfold_match(self, index: QModelIndex) -> None:
        if self.listing.filter.picks_agents and index.row() < _UNFOLDED_MATCHES:
            self._load(index)
            self.expand(index)

    def _unfold_matches(self) -> None:
        if self.listing.filter.picks_agents:
            for number in range(min(self.conversations.rowCount(), _UNFOLDED_MATCHES)):
                self._unfold_match(self.conversations.index(number, 0))
            self.scrollToTop()
        elif agent_id := self._open_id:
            self.agent_selected.emit(agent_id)  # whose row may have to be loaded again

    def _show_update(self) -> None:
        index = self.conversations.index_of(self._open_id or "")
        if index.isValid() and not self.selectionModel().hasSelection():  # a filter had left it out
            self._mark(index)

    def _mark(self, index: QModelIndex) -> None:
        self._selecting = True
        if index.isValid():
            self.setCurrentIndex(index)
            self.scrollTo(index)
        else:
            self.selectionModel().clear()
        self._selecting = False

    def rowsAboutToBeRemoved(self, parent: QModelIndex, first: int, last: int) -> None:  # type: ignore[override]
        """Clear the selection of a row that is being removed. Qt would pass it to a neighbour."""
        current = self.currentIndex()
        while current.isValid() and current.parent() != parent:
            current = current.parent()
        if current.isValid() and first <= current.row() <= last:
            self._mark(QModelIndex())
        super().rowsAboutToBeRemoved(parent, first, last)

    def _announce(self, selected: QItemSelection) -> None:
        if not self._selecting and selected.indexes() and (agent_id := selected.indexes()[0].data(ID_ROLE)):
            self.agent_selected.emit(agent_id)

    def _fit(self) -> None:
        self.updateGeometry()

    def _repaint(self) -> None:
        self.viewport().update()
