"""What the selected step waits for, each with its reason."""

import functools

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.plans.order_views import GraphView
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan.graph import edges
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, ElidingLabel, Label, clear, column, row

_MOST_LISTED = 4
_ID_LENGTH = 14


class EdgeList(QWidget):
    removed = Signal(str, str)  # a step's ID, and that of the one which it is to wait for no longer
    removal_requested = Signal()  # of one that may not be listed
    addition_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._shown: object = None
        self._rows = column(spacing=1, on=self)

    def show_edges(self, order: GraphView | None, step_id: str, *, editable: bool) -> None:
        waits = list(order.arrangement.after[step_id]) if order and step_id in order.arrangement.after else None
        self.setVisible(waits is not None)
        if order is None or waits is None:
            return
        reasons = {earlier: edges.reason(order, step_id, earlier) for earlier in waits[-_MOST_LISTED:]}
        if self._shown == (step_id, waits, reasons, editable):  # so that a button keeps the focus
            return
        self._shown = step_id, waits, reasons, editable
        clear(self._rows)
        for earlier, reason in reasons.items():
            name = formatting.one_line(earlier, _ID_LENGTH)
            line = row(Label(f"After {name}", "small"), ElidingLabel(reason, "small", Tone.MUTED), None, spacing=6)
            if editable:
                remove = Button("Remove", functools.partial(self.removed.emit, step_id, earlier), "link", small=True)
                remove.setAccessibleName(f"Stop waiting for {name}")
                line.addWidget(remove)
            self._rows.addLayout(line)
        last = row(spacing=10)
        if len(waits) > len(reasons):
            more = f"{len(waits) - len(reasons):,} more"
            listing = Button(f"{more}…", self.removal_requested.emit, "link", small=True)
            last.addWidget(listing if editable else Label(f"And {more}.", "small", Tone.MUTED))
        elif not waits:
            last.addWidget(Label("It waits for no other step.", "small", Tone.MUTED))
        if editable:
            add = Button("Wait for…", self.addition_requested.emit, "link", small=True)
            add.setToolTip("Or press W in the graph, or click the other step with Shift. Delete removes one.")
            last.addWidget(add)
        last.addStretch(1)
        self._rows.addLayout(last)
