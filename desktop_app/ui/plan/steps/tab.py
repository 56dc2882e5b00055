"""The graph of a plan's steps, and the choices for their launch."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from desktop_app.client.plans import plan_views, steps
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.client.views import Changes, PlanView, StepView
from desktop_app.config.settings import validate
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.loop import in_thread
from desktop_app.ui.core.refresh import Refresher
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan.graph.canvas import ZOOM_STEP
from desktop_app.ui.plan.graph.view import StepGraph
from desktop_app.ui.plan.order.control import OrderControl
from desktop_app.ui.plan.steps import step_model
from desktop_app.ui.plan.steps.choices import Choices
from desktop_app.ui.plan.steps.launch_options import LaunchOptions
from desktop_app.ui.plan.steps.snapshot import Snapshot, read_snapshot
from desktop_app.ui.plan.steps.step_panel import StepPanel
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import full_model_name
from desktop_app.ui.widgets import Button, ElidingLabel, IconButton, column, row
from desktop_app.ui.widgets.notes import Note, Placeholder


class StepsTab(QWidget):
    agent_opened = Signal(str)
    choice_changed = Signal(str)
    menu_requested = Signal(str, QPoint)  # of an agent, by its ID
    refreshed = Signal()
    edit_requested = Signal()
    coverage_requested = Signal()
    split_requested = Signal()

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._backend = backend
        self._plan: PlanView | None = None
        self.snapshot: Snapshot | None = None  # of the plan on show
        self._choices: dict[str, Choices] = {}
        self._unwatched: set[str] = set()  # plans whose steps may have run since they were last read
        self._refresher = Refresher(backend, self._load)
        self.graph = StepGraph(backend)
        self.order = OrderControl(backend, self.graph)
        self.panel = StepPanel(backend, self.order.edge_list)
        self.options = LaunchOptions()
        self._progress = ElidingLabel(look="small", tone=Tone.MUTED)
        self._fold = Button("Fold all", self.graph.fold_or_unfold_all, "quiet", small=True)
        self._all_warnings = Button("Show all", self._list_warnings, "link", small=True)
        self._see_text = Button("See the text", self.coverage_requested.emit, "link", small=True)
        self.warnings = Note(Tone.WARNING, self._see_text, self._all_warnings, closable=True)
        self.dropped = Note(Tone.WARNING, closable=True)
        self._edit = Button("Edit the plan", self.edit_requested.emit, small=True)
        self._split = Button("Split with a model…", self.split_requested.emit, small=True)
        self.placeholder = Placeholder(self._edit, self._split)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.placeholder)
        self._stack.addWidget(self._graph_page())
        column(self._stack, margins=(0, 6, 0, 0), on=self)
        self._connect()

    def _graph_page(self) -> QWidget:
        tools = row(
            self._progress,
            None,
            self._fold,
            IconButton("minus", "Zoom out (−)", lambda: self.graph.zoom_by(1 / ZOOM_STEP)),
            IconButton("plus", "Zoom in (+, or Ctrl and the wheel)", lambda: self.graph.zoom_by(ZOOM_STEP)),
            Button("Fit", self._fit_or_reset, "quiet", small=True),
            spacing=0,
        )
        page = QWidget()
        parts = tools, self.order.bar, self.warnings, self.dropped, self.graph, self.panel, self.options
        column(*parts, spacing=6, on=page).setStretchFactor(self.graph, 1)
        return page

    def _connect(self) -> None:
        self._backend.changed.connect(self._follow)
        self.graph.selection_changed.connect(self._show_selected)
        self.graph.folding_changed.connect(self._show_folding)
        self.graph.step_opened.connect(self._open_agent)
        self.graph.ticked.connect(self._tick)
        self.graph.prompt_requested.connect(self._ask_for_prompt)
        self.panel.prompt_requested.connect(self._ask_for_prompt)
        self.panel.prompt_reset.connect(self._reset_prompt)
        self.panel.model_requested.connect(lambda: self._backend.start(self._choose_model()))
        self.panel.agent_requested.connect(lambda: self._open_agent(self.graph.selected_step()))
        self.panel.steering.menu_requested.connect(self.menu_requested)
        self.panel.closed.connect(lambda: self.graph.select(None))
        self.options.all_ticked.connect(self._tick_all)
        self.options.edited.connect(self._take_options)
        self.order.loaded.connect(self._show)
        self.order.edited.connect(self._reorder)
        self.order.agent_opened.connect(self.agent_opened)
        self.order.bar.proposal_requested.connect(lambda: self.propose_order(self._plan.id) if self._plan else None)

    def show_plan(self, plan: PlanView | None) -> None:
        earlier = self._plan
        self._plan = plan
        if earlier is None or plan is None or earlier.id != plan.id:
            self._unwatched |= {earlier.id} if earlier else set()
            self.snapshot = None
            self.dropped.hide()
            self._show()
        self._refresher.request()

    def propose_order(self, plan_id: str) -> None:
        self.launch_choice(plan_id)  # which brings the choices up to the latest text
        self._backend.start(self.order.propose(plan_id, self._choices_of(plan_id)))

    def launch_choice(self, plan_id: str) -> LaunchChoice:
        choices = self._choices_of(plan_id)
        basis = choices.basis if choices.has_step_edits else None
        if basis and (plan_id in self._unwatched or basis.version != plan_views.plan(plan_id).version):
            # An approval cannot wait for the next refresh, or it would name steps by their old IDs.
            self._carry_over(read_snapshot(self._backend.session, plan_id, choices.parallel))
        return choices.launch_choice()

    @property
    def _usual_model(self) -> str | None:
        return self._backend.session.settings.model

    def _choices_of(self, plan_id: str) -> Choices:
        if plan_id not in self._choices:
            self._choices[plan_id] = Choices(*steps.role_and_model(plan_id))
        return self._choices[plan_id]

    def _open_choices(self) -> Choices | None:
        """Return the choices that can be edited: none while the steps are running, or have yet to be read."""
        return self._choices_of(self.snapshot.plan_id) if self.snapshot and not self.snapshot.running else None

    def _follow(self, changes: Changes) -> None:
        if changes.run_ids:
            self._unwatched |= self._choices.keys() - {self._plan.id if self._plan else ""}
        if self._plan and (changes.engine or self._plan.run_id in changes.run_ids):
            self._refresher.request()

    async def _load(self) -> None:
        plan = self._plan
        if plan is None:
            return
        choices = self._choices_of(plan.id)
        snapshot = await in_thread(read_snapshot, self._backend.session, plan.id, choices.parallel)
        if self._plan is None or self._plan.id != plan.id:
            return
        earlier = self.snapshot
        self.snapshot = snapshot
        before = choices.launch_choice()
        self._carry_over(snapshot)
        if earlier is None or earlier.view.warnings != snapshot.view.warnings:
            self._show_warnings(snapshot.view.warnings)
        self._show()
        if choices.launch_choice() != before:
            self.choice_changed.emit(plan.id)

    def _carry_over(self, snapshot: Snapshot) -> None:
        self._unwatched.discard(snapshot.plan_id)
        dropped = self._choices_of(snapshot.plan_id).follow(snapshot)
        if dropped and self._plan and self._plan.id == snapshot.plan_id:
            self.dropped.say(f"The text of {', '.join(dropped)} changed, so its edited prompt was dropped.")

    def _show(self) -> None:
        view = self.snapshot.view if self.snapshot else None
        self._edit.setVisible(view is not None)
        self._split.setVisible(view is not None and not view.error)
        self._see_text.setVisible(bool(view and view.uncovered))
        self._stack.setCurrentIndex(1 if view and view.steps else 0)
        if self.snapshot is None or view is None:
            self.placeholder.say("running", "Reading the steps…")
        elif view.error:
            self.placeholder.say("failed", "These steps cannot run", view.error, Tone.DANGER)
        elif not view.steps:
            sentence = (
                "Run hands the whole text to the orchestrator. For steps, write a checklist or numbered headings."
            )
            self.placeholder.say("file", "This plan has no steps", sentence)
        else:
            self._show_graph(self.snapshot)
        self.refreshed.emit()

    def _show_graph(self, snapshot: Snapshot) -> None:
        every = snapshot.view.steps
        choices = self._open_choices()
        self._progress.setText(f"{sum(step.done for step in every):,} of {len(every):,} done")
        self.options.setVisible(choices is not None)
        if choices:
            self.options.offer_roles(snapshot.roles)
            self.options.show_choices(choices, sum(map(choices.is_ticked, every)), self._usual_model)
        self.order.show_for(snapshot, choices)
        self.graph.show_steps(snapshot.plan_id, every, choices, self.order.shown)
        self._show_selected()

    def _show_warnings(self, warnings: Sequence[str]) -> None:
        self.warnings.say(warnings[0] if warnings else None)
        self._all_warnings.setText(f"Show all {len(warnings)} warnings")
        self._all_warnings.setVisible(len(warnings) > 1)

    def _list_warnings(self) -> None:
        if self.snapshot:
            dialogs.show_text(self, "Warnings", "\n\n".join(self.snapshot.view.warnings))

    def _show_folding(self) -> None:
        action = self.graph.folding_action()
        self._fold.setText(action)
        self._fold.setVisible(bool(action))

    def _show_selected(self) -> None:
        step = self.graph.selected_step()
        choices = self._open_choices()
        if step is None:
            self.panel.hide()
            return
        self.order.show_edges_of(step.id)
        if choices is None:
            self.panel.show_step(step, None)
        else:
            self.panel.show_step(step, choices.is_ticked(step), step.id in choices.prompts, choices.model_label(step))

    def _fit_or_reset(self) -> None:
        before = self.graph.zoom()
        self.graph.fit()
        if self.graph.zoom() == before:
            self.graph.zoom_to(1)

    def _open_agent(self, step: StepView | None) -> None:
        if step and step.agent_id:
            self.agent_opened.emit(step.agent_id)

    def _announce(self) -> None:
        self._show()
        if self._plan:
            self.choice_changed.emit(self._plan.id)

    def _reorder(self) -> None:
        self._refresher.request()  # Parallel may have been switched off
        self._announce()

    def _tick(self, which: Sequence[StepView], ticked: bool) -> None:
        if choices := self._open_choices():
            choices.tick(which, ticked)
            self._announce()

    def _tick_all(self, ticked: bool) -> None:
        self._tick(self.snapshot.view.steps if self.snapshot else (), ticked)

    def _take_options(self) -> None:
        if choices := self._open_choices():
            was_parallel = choices.parallel
            self.options.copy_to(choices, self._usual_model)
            if choices.parallel != was_parallel:
                self._refresher.request()
            self._announce()

    def _ask_for_prompt(self) -> None:
        step = self.graph.selected_step()
        if step and (choices := self._open_choices()):
            self._backend.start(self._edit_prompt(step, choices))

    async def _edit_prompt(self, step: StepView, choices: Choices) -> None:
        title = f"The prompt for {formatting.one_line(step.id, 40)}"
        sentence = "Its agent starts with this text, and the results of the steps that it waits for."
        basis = choices.basis
        current = choices.prompts.get(step.id, step.prompt)
        prompt = await dialogs.ask_text(self, title, sentence, "Use this prompt", value=current)
        if prompt is None or basis is None or choices.basis is None:
            return
        if choices.basis.digests.get(step.id) == basis.digests.get(step.id):
            choices.set_prompt(step, prompt)
            self._announce()
        else:
            self.dropped.say(f"The text of {step.id} changed meanwhile, so its edited prompt was dropped.")

    async def _choose_model(self) -> None:
        step = self.graph.selected_step()
        if not step or not (choices := self._open_choices()):
            return
        title = f"The model for {formatting.one_line(step.id, 40)}"
        basis = choices.basis
        answer = await step_model.ask(self, title, choices.models.get(step.id, ""), choices.efforts.get(step.id, ""))
        if answer is not None and basis and choices.basis and basis.version == choices.basis.version:
            typed, effort = answer
            model = validate({"model": full_model_name(typed, choices.model or self._usual_model)}).model
            choices.set_model(step, model, effort)
            self._announce()

    def _reset_prompt(self) -> None:
        step = self.graph.selected_step()
        if step and (choices := self._open_choices()):
            choices.set_prompt(step, "")
            self._announce()
