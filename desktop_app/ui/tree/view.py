"""The tree as a widget: selecting, folding, and the context menu."""

from PySide6.QtCore import QEvent, QItemSelection, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QAbstractScrollArea, QMenu, QSizePolicy, QToolTip, QTreeView

from desktop_app.client.views import AgentView
from desktop_app.ui import formatting
from desktop_app.ui.commands import can_mark_done, can_retry
from desktop_app.ui.services import Services
from desktop_app.ui.tree.delegate import ROW_HEIGHT, RowDelegate, fold_area
from desktop_app.ui.tree.model import ID_ROLE, ConversationModel


class ConversationTree(QTreeView):
    agent_selected = Signal(str)

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._selecting = False
        self.conversations = ConversationModel(services.runs, self)
        self.setModel(self.conversations)
        self.setItemDelegate(RowDelegate(self.conversations))
        self.setAccessibleName("Conversations")
        self.setHeaderHidden(True)
        self.setIndentation(0)  # the delegate indents, so that a row's highlight spans the whole width
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QTreeView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizeAdjustPolicy(QAbstractScrollArea.SizeAdjustPolicy.AdjustToContents)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setStyleSheet("QTreeView { selection-background-color: transparent; }")
        self.expanded.connect(self._load)
        self.conversations.branched.connect(self.expand)
        self.conversations.rowsAboutToBeRemoved.connect(self._let_go)
        for signal in (self.expanded, self.collapsed, self.conversations.rowsInserted, self.conversations.rowsRemoved):
            signal.connect(self._fit)
        self.selectionModel().selectionChanged.connect(self._announce)
        services.runs.ticked.connect(self._repaint_clocks)

    def select(self, run_id: str | None, agent_id: str | None = None) -> None:
        self._selecting = True
        if run_id is None:
            self.selectionModel().clear()
        else:
            self.conversations.load(run_id)
            index = self.conversations.index_of(agent_id or run_id)
            if index != self.currentIndex() or not self.selectionModel().hasSelection():
                self.expand(self.conversations.index_of(run_id))
                self.setCurrentIndex(index)
                self.scrollTo(index)
        self._selecting = False

    def sizeHint(self) -> QSize:
        """As tall as its rows, so that the plans follow right below a short tree."""
        rows, index = 0, self.conversations.index(0, 0)
        while index.isValid() and rows * ROW_HEIGHT < self.window().height():
            rows, index = rows + 1, self.indexBelow(index)
        return QSize(200, rows * ROW_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, min(self.conversations.rowCount(), 3) * ROW_HEIGHT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        on_fold = index.isValid() and fold_area(self.visualRect(index), index).contains(event.position().toPoint())
        if on_fold and self.conversations.hasChildren(index):
            self.setExpanded(index, not self.isExpanded(index))
        else:
            newly_selected = index != self.currentIndex()
            super().mousePressEvent(event)
            if newly_selected and event.button() == Qt.MouseButton.LeftButton and not index.parent().isValid():
                self.expand(index)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (agent := self._agent_at(self.indexAt(event.pos()))):
            waits = f"after {', '.join(agent.waits_for)}" if agent.waits_for and not agent.status.settled else ""
            state = formatting.dotted(formatting.status_word(agent.status), waits, agent.error)
            QToolTip.showText(event.globalPos(), formatting.tooltip(f"{agent.name}\n{state}"), self)
            return True
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        index = self.currentIndex() if by_key else self.indexAt(event.pos())
        if (agent := self._agent_at(index)) is not None:
            below_row = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft())
            self._menu_for(agent).popup(below_row if by_key else event.globalPos())

    def _menu_for(self, agent: AgentView) -> QMenu:
        services, commands, menu = self._services, self._services.commands, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        message = "Continue…" if agent.status.settled else "Send a message…"
        menu.addAction(message, lambda: services.go_to.composer.emit(agent.id))
        if can_retry(agent):
            menu.addAction("Retry", lambda: commands.retry(agent.id))
            menu.addAction(
                "Retry on another model…", lambda: services.backend.start(commands.retry_on_another_model(agent.id))
            )
        if can_mark_done(agent):
            menu.addAction("Mark done", lambda: commands.mark_done(agent.id))
        menu.addSeparator()
        if commands.can_pause(agent.run_id):
            menu.addAction("Pause the run", lambda: commands.pause(agent.run_id))
        if services.runs.by_id[agent.run_id].pause:
            menu.addAction("Resume the run", lambda: commands.resume(agent.run_id))
        if any(not each.status.settled for each in agent.everyone()):
            menu.addAction("Cancel", lambda: commands.cancel(agent.id))
        return menu

    def _agent_at(self, index: QModelIndex) -> AgentView | None:
        row = self.conversations.row_at(index)
        return self._services.runs.agents(row.run_id).get(index.data(ID_ROLE)) if row else None

    def _load(self, index: QModelIndex) -> None:
        if row := self.conversations.row_at(index):
            self.conversations.load(row.run_id)

    def _let_go(self, parent: QModelIndex, first: int, last: int) -> None:
        """Qt would pass the selection of a deleted run on to its neighbour."""
        current = self.currentIndex()
        if current.isValid() and current.parent() == parent and first <= current.row() <= last:
            self.select(None)

    def _announce(self, selected: QItemSelection) -> None:
        if not self._selecting and selected.indexes() and (agent_id := selected.indexes()[0].data(ID_ROLE)):
            self.agent_selected.emit(agent_id)

    def _fit(self) -> None:
        self.updateGeometry()

    def _repaint_clocks(self) -> None:
        self.viewport().update()
