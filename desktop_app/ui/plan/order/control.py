"""Keeps the order that the Steps tab shows up to date, and acts on what a person does to it."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox

from desktop_app.client.plans import order_views, ordering
from desktop_app.client.plans.order_views import GraphView, OrderView
from desktop_app.plans import PlanError
from desktop_app.plans.ordering.graph import EdgeKind
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.plan.graph import edges
from desktop_app.ui.plan.graph.view import StepGraph
from desktop_app.ui.plan.order import comparison
from desktop_app.ui.plan.order.bar import OrderBar
from desktop_app.ui.plan.order.edge_list import EdgeList
from desktop_app.ui.plan.steps.choices import Choices
from desktop_app.ui.plan.steps.snapshot import Snapshot
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import ButtonKind

_ITEM_LENGTH = 70


class OrderControl(QObject):
    loaded = Signal()
    edited = Signal()
    agent_opened = Signal(str)

    def __init__(self, backend: Backend, graph: StepGraph) -> None:
        super().__init__(graph)
        self._backend = backend
        self._graph = graph
        self._snapshot: Snapshot | None = None
        self._choices: Choices | None = None  # None while the steps run
        self._asked_for: object = None
        self._latest: OrderView | None = None
        self._refresher = Refresher(backend, self._load)
        self.bar = OrderBar()
        self.edge_list = EdgeList()
        self.bar.chosen.connect(self._choose)
        self.bar.stop_requested.connect(self._stop)
        self.bar.orderer_opened.connect(self._open_orderer)
        self.bar.comparison_requested.connect(lambda: backend.start(self._compare()))
        self.bar.edits_undone.connect(self._undo_edits)
        self.edge_list.removed.connect(self._toggle_edge)
        graph.edge_toggled.connect(self._toggle_edge)
        for signal in (graph.new_edge_requested, self.edge_list.addition_requested):
            signal.connect(lambda: backend.start(self._ask_what_to_wait_for()))
        for signal in (graph.edge_removal_requested, self.edge_list.removal_requested):
            signal.connect(lambda: backend.start(self._ask_what_to_remove()))

    @property
    def view(self) -> OrderView | None:
        """The order, once it has been read for the text on show."""
        order = self._latest
        shown = self._snapshot
        return order if order and shown and (order.plan_id, order.version) == (shown.plan_id, shown.version) else None

    @property
    def shown(self) -> GraphView | None:
        return self.view.shown if self.view else None

    def show_for(self, snapshot: Snapshot, choices: Choices | None) -> None:
        """Show the order of these steps. It is read apart from them, so that they appear first."""
        is_new = snapshot is not self._snapshot
        self._snapshot = snapshot
        self._choices = choices
        steps = [(step.chosen and choices is not None, step.agent_id) for step in snapshot.view.steps]
        choice = choices.launch_choice() if choices else None
        wanted = snapshot.plan_id, snapshot.version, steps, choice and (choice.chosen, choice.parallel, choice.order)
        has_started = snapshot.view.launch_id is None and any(step.agent_id for step in snapshot.view.steps)
        if wanted != self._asked_for or (is_new and not has_started) or (is_new and self._is_under_way):
            self._asked_for = wanted
            self._refresher.request()
        self.bar.show_order(self.view, editable=self._is_editable, is_edited=bool(choices and choices.has_edge_edits))

    def show_edges_of(self, step_id: str) -> None:
        self.edge_list.show_edges(self.shown, step_id, editable=self._is_editable)

    async def propose(self, plan_id: str, choices: Choices) -> None:
        choice = choices.launch_choice()
        await self._backend.write(ordering.propose, self._backend.session, plan_id, choice.chosen, choice.model)
        choices.proposed = None  # so it is used once there is one, and a failure leaves the written order
        choices.parallel = False
        self.edited.emit()

    @property
    def _is_under_way(self) -> bool:
        return self.view is not None and self.view.is_under_way

    @property
    def _is_editable(self) -> bool:
        if self._choices is None or self._snapshot is None:
            return False
        return any(map(self._choices.is_ticked, self._snapshot.view.steps))

    async def _load(self) -> None:
        snapshot = self._snapshot
        if snapshot is None:
            return
        try:
            if self._choices is not None and self._is_editable:
                choice = self._choices.launch_choice()
                asked = snapshot.plan_id, choice.chosen, choice.parallel, choice.order
                order: OrderView | None = await in_thread(order_views.of_choice, self._backend.session, *asked)
            else:
                order = await in_thread(order_views.of_latest_run, snapshot.plan_id)
        except PlanError:  # a version with no readable steps has just arrived
            order = None
        if order != self._latest:
            self._latest = order
            self.loaded.emit()

    def _choose(self, proposed: bool) -> None:
        if self._choices is not None:
            self._choices.proposed = proposed
            self._choices.parallel = False
            self.bar.refusal.hide()
            self.edited.emit()

    def _open_orderer(self) -> None:
        if self.view and self.view.orderer_id:
            self.agent_opened.emit(self.view.orderer_id)

    def _stop(self) -> None:
        if self._snapshot is not None:
            self._backend.start(self._backend.write(ordering.stop_proposing, self._snapshot.plan_id))

    async def _compare(self) -> None:
        order = self.view
        if order and order.proposed and self._snapshot:
            result = await dialogs.open(
                comparison.Comparison(self.bar, self._backend, order, self._snapshot.view.steps)
            )
            if result and self.view and self.view.plan_id == order.plan_id:
                self._choose(result == comparison.PROPOSED)

    def _undo_edits(self) -> None:
        if self._choices is not None:
            self._choices.undo_edge_edits()
            self.bar.refusal.hide()
            self.edited.emit()

    def _toggle_edge(self, later: str, earlier: str) -> None:
        """Remove an edge that is there, or else add it unless that would close a cycle."""
        order = self.shown
        if order is None or self._choices is None or not self._is_editable:
            return
        edge = order.arrangement.after.get(later, {}).get(earlier)
        refusal = None if edge else order.refusal(later, earlier)
        self.bar.refusal.say(refusal)
        if edge is not None:
            self._choices.remove_edge((later, earlier), is_by_hand=edge.kind == EdgeKind.HAND)
        elif refusal is None:
            self._choices.add_edge((later, earlier))
        self._graph.setFocus()  # the button that had it may go
        self.edited.emit()

    async def _ask_what_to_wait_for(self) -> None:
        step = self._graph.selected_step()
        after = self.shown.arrangement.after if self.shown and self._is_editable else {}
        if step and self._snapshot and step.id in after:
            others = (each for each in self._snapshot.view.steps if each.id in after and each.id != step.id)
            items = [(each.id, each.title) for each in others if each.id not in after[step.id]]
            await self._pick(
                step.id, "is to wait for", "It starts once that step's work is merged.", "Wait for it", items
            )

    async def _ask_what_to_remove(self) -> None:
        step = self._graph.selected_step()
        order = self.shown
        if step and order and self._is_editable:
            items = [(each, edges.reason(order, step.id, each)) for each in order.arrangement.after.get(step.id, ())]
            sentence = "It may then start without that step's work, and without what that one waits for."
            await self._pick(step.id, "is no longer to wait for", sentence, "Stop waiting", items)

    async def _pick(self, later: str, verb: str, sentence: str, action: str, items: Sequence[tuple[str, str]]) -> None:
        asked_of = self.view
        if not items or asked_of is None:
            return
        field = QComboBox()
        field.setAccessibleName("Step")
        for step_id, words in items:
            field.addItem(formatting.one_line(f"{step_id}  {words}", _ITEM_LENGTH), step_id)
        choices: list[tuple[str, ButtonKind]] = [(action, "primary")]
        title = f"{formatting.one_line(later, 40)} {verb}"
        is_agreed = await dialogs.open(dialogs.Prompt(self.bar, title, sentence, choices, field=field))
        if is_agreed and self.view and (self.view.plan_id, self.view.version) == (asked_of.plan_id, asked_of.version):
            self._toggle_edge(later, field.currentData())
