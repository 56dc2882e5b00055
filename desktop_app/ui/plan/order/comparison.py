"""The written and the proposed order, side by side."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from desktop_app.client.plans.order_views import GraphView, OrderView
from desktop_app.client.views import StepView
from desktop_app.plans.ordering.choice import Gain
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan.graph.view import StepGraph
from desktop_app.ui.text import order as wording
from desktop_app.ui.widgets import Button, ElidingLabel, Label, column, row

WRITTEN = 2  # past QDialog's own results
PROPOSED = 3
_SHARE_OF_WINDOW = 0.88


class Comparison(QDialog):
    def __init__(self, parent: QWidget, backend: Backend, order: OrderView, steps: Sequence[StepView]) -> None:
        super().__init__(parent)
        assert order.proposed is not None
        self._backend = backend
        self._order = order
        self._steps = [step for step in steps if step.id in order.written.arrangement.after]
        self.graphs: list[StepGraph] = []
        self.setWindowTitle("The written and the proposed order")
        self.setAccessibleName(self.windowTitle())
        sides = row(self._side("Written", order.written), self._side("Proposed", order.proposed), spacing=24)
        sides.setStretch(0, 1)
        sides.setStretch(1, 2)
        hint = "The thick line is the critical path. Point at a line for its reason."
        buttons = row(
            ElidingLabel(hint, "small", Tone.MUTED),
            None,
            Button("Close", self.reject),
            Button("Use the written order", lambda: self.done(WRITTEN)),
            Button("Use the proposed order", lambda: self.done(PROPOSED), "primary"),
        )
        column(sides, buttons, spacing=12, margins=dialogs.MARGINS, on=self).setStretch(0, 1)
        self.resize(parent.window().size() * _SHARE_OF_WINDOW)

    def _side(self, title: str, order: GraphView) -> QVBoxLayout:
        gain = Gain(len(self._steps), self._order.written.length, order.length)
        graph = StepGraph(self._backend, is_preview=True)
        graph.setAccessibleName(f"{title} order")
        steps = [replace(step, after=tuple(order.arrangement.after[step.id])) for step in self._steps]
        graph.show_steps(self._order.plan_id, steps, None, order)
        self.graphs.append(graph)
        figures = Label(wording.summary(gain), "small", Tone.MUTED, wrap=True)
        side = column(Label(title, "title"), figures, graph, spacing=6)
        side.setStretch(2, 1)
        return side
