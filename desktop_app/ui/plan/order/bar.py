"""The line above the graph: how long the order is, and the choice between the written and a proposed one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.plans.order_views import OrderView
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import order as wording
from desktop_app.ui.widgets import Button, Label, column, row
from desktop_app.ui.widgets.notes import Note


class OrderBar(QWidget):
    chosen = Signal(bool)  # whether the proposed order is
    proposal_requested = Signal()
    stop_requested = Signal()
    orderer_opened = Signal()
    comparison_requested = Signal()
    edits_undone = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._written = Button("Written", lambda: self.chosen.emit(False), small=True)
        self._proposed = Button("Proposed", lambda: self.chosen.emit(True), small=True)
        self._written.setCheckable(True)
        self._proposed.setCheckable(True)
        compare = Button("Compare…", self.comparison_requested.emit, "link", small=True)
        self._switch = QWidget()
        row(self._written, self._proposed, 4, compare, None, spacing=4, on=self._switch)
        self.sentence = Label(look="small", tone=Tone.MUTED, wrap=True)
        self._ask = Button("Propose an order", self.proposal_requested.emit, "link", small=True)
        self._open = Button("Open", self.orderer_opened.emit, "link", small=True)
        self._open.setToolTip("Open the conversation in which the order is worked out")
        self._stop = Button("Stop", self.stop_requested.emit, "link", small=True)
        self._undo = Button("Undo my edits", self.edits_undone.emit, "link", small=True)
        self.refusal = Note(Tone.WARNING, closable=True)
        line = row(self.sentence, self._ask, self._open, self._stop, self._undo, spacing=10)
        line.setStretch(0, 1)
        column(self._switch, line, self.refusal, spacing=4, on=self)
        self.hide()

    def show_order(self, order: OrderView | None, *, editable: bool, is_edited: bool) -> None:
        self.setVisible(order is not None and order.gain.steps > 1)
        if order is None or not editable:
            self.refusal.hide()
        if order is None:
            return
        self._switch.setVisible(editable and order.proposed is not None)
        if order.proposed is not None:
            self._written.setText(f"Written · {order.written.length:,}")
            self._proposed.setText(f"Proposed · {order.proposed.length:,}")
            self._written.setToolTip(f"As written, {order.written.length:,} steps run one after another")
            self._proposed.setToolTip(f"As proposed, {order.proposed.length:,} steps run one after another")
        self._written.setChecked(not order.is_proposed)
        self._proposed.setChecked(order.is_proposed)
        failed = order.failure is not None and order.can_ask and order.proposed is None
        if order.is_under_way:
            self.sentence.setText(f"{wording.UNDER_WAY}…")
        else:
            self.sentence.setText("No order was proposed." if failed else wording.summary(order.gain))
        self.sentence.setToolTip("The steps in a row are the critical path, which the graph draws with a thick line")
        self._ask.setText("Propose again" if order.proposed or failed else "Propose an order")
        self._ask.setVisible(editable and order.can_ask and not order.is_under_way)
        self._open.setVisible(order.is_under_way or failed)
        self._stop.setVisible(editable and order.is_under_way)
        self._undo.setVisible(editable and is_edited)
