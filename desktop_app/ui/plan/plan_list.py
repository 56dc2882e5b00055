"""The sidebar's list of plans, each with how far it has got on its way to the Drive."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from desktop_app.client.plans import plan_views
from desktop_app.client.views import Changes, PlanState, PlanView
from desktop_app.ui.core import theme
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan.publication import StatePill, publish
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Label, column, copying, row, show_menu

_PAGE = 50
_TALLEST = 250


class PlanRow(QWidget):
    opened = Signal(str)
    deletion_requested = Signal(str)
    stepped = Signal(str, int)  # from this plan, so many rows down

    def __init__(self, backend: Backend, plan: PlanView) -> None:
        super().__init__()
        self._id = plan.id
        self._selected = False
        self.title = ElidingLabel()
        self.pill = StatePill()
        self.reason = ElidingLabel(look="small", tone=Tone.DANGER, elide=Qt.TextElideMode.ElideMiddle)
        self._failure = QWidget()
        retry = Button("Retry", lambda: publish(backend, plan.id), "link", small=True)
        row(self.reason, None, retry, spacing=4, margins=(0, 0, 6, 0), on=self._failure)
        column(row(self.title, None, self.pill, spacing=4), self._failure, spacing=1, margins=(8, 4, 6, 4), on=self)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_plan(self, plan: PlanView) -> None:
        self.title.setText(plan.title)
        self.pill.show_plan(plan)
        self.reason.setText(plan.error or "")
        self._failure.setVisible(plan.state == PlanState.FAILED)
        self.setAccessibleName(formatting.dotted(self.title.text(), self.pill.text()))

    def set_selected(self, selected: bool) -> None:
        self._selected = selected
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.opened.emit(self._id)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.opened.emit(self._id)
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(self._id, 1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.matches(QKeySequence.StandardKey.Delete):
            self.deletion_requested.emit(self._id)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        deleting = "Delete…", lambda: self.deletion_requested.emit(self._id)
        show_menu(self, event.globalPos(), [copying("Copy ID", self._id)], [deleting])

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._selected or self.underMouse() or self.hasFocus():
            with QPainter(self) as painter:
                theme.paint_highlight(painter, self.rect(), selected=self._selected, focused=self.hasFocus())


class PlanList(QScrollArea):
    """The list of plans, as tall as its rows up to a limit."""

    plan_opened = Signal(str)
    deletion_requested = Signal(str)

    def __init__(self, backend: Backend, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._backend = backend
        self.rows: dict[str, PlanRow] = {}  # from the top
        self._selected: str | None = None
        self._most = _PAGE
        hint = "No plans yet. Drop a plan file on the window, or open one from the Drive."
        self.empty = Label(hint, "small", Tone.MUTED, wrap=True)
        self.empty.setContentsMargins(8, 4, 8, 4)
        self._older = Button("Show older plans", self._show_older, "quiet", small=True)
        self._box = column(spacing=1)
        self._content = QWidget()
        column(self.empty, self._box, self._older, None, spacing=1, on=self._content)
        self.setWidget(self._content)
        self._content.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Plans")
        backend.changed.connect(self._follow)
        self._refresh()

    def select(self, plan_id: str | None) -> None:
        self._selected = plan_id
        for each, plan_row in self.rows.items():
            plan_row.set_selected(each == plan_id)
        if plan_id in self.rows:
            self.ensureWidgetVisible(self.rows[plan_id], 0, 0)

    def sizeHint(self) -> QSize:
        return QSize(200, min(_TALLEST, self._content.sizeHint().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(120, min(90, self.sizeHint().height()))

    def _follow(self, changes: Changes) -> None:
        if changes.plan_ids:
            self._refresh()

    def _refresh(self) -> None:
        every = plan_views.every_plan()
        earlier = self.rows
        self.rows = {}
        for position, plan in enumerate(every[: self._most]):
            self.rows[plan.id] = earlier.pop(plan.id) if plan.id in earlier else self._add_row(plan, position)
            self.rows[plan.id].show_plan(plan)
        for plan_row in earlier.values():
            self._box.removeWidget(plan_row)
            plan_row.deleteLater()
        self.empty.setVisible(not every)
        self._older.setVisible(len(every) > self._most)
        self.updateGeometry()

    def _add_row(self, plan: PlanView, position: int) -> PlanRow:
        plan_row = PlanRow(self._backend, plan)
        plan_row.opened.connect(self._open)
        plan_row.deletion_requested.connect(self.deletion_requested)
        plan_row.stepped.connect(self._step)
        plan_row.set_selected(plan.id == self._selected)
        self._box.insertWidget(position, plan_row)
        plan_row.show()
        return plan_row

    def _show_older(self) -> None:
        self._most += _PAGE
        self._refresh()

    def _open(self, plan_id: str) -> None:
        self.select(plan_id)
        self.plan_opened.emit(plan_id)

    def _step(self, plan_id: str, by: int) -> None:
        order = list(self.rows)
        target = self.rows[order[max(0, min(len(order) - 1, order.index(plan_id) + by))]]
        target.setFocus()
        self.ensureWidgetVisible(target, 0, 0)
