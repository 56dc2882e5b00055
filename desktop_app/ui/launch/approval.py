"""The part of the launch card that asks for approval."""

import asyncio
import dataclasses
import functools
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop_app.client.plans import plan_views, steps
from desktop_app.client.runs import approval_forecast, models, starting
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.client.setup import roles
from desktop_app.client.views import Child, LaunchKind, LaunchView, RunView
from desktop_app.plans import PlanError
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.launch.forecast import ForecastLine
from desktop_app.ui.launch.order_offer import OrderOffer
from desktop_app.ui.launch.workspace_panel import WorkspacePanel
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import full_model_name, short_model_name
from desktop_app.ui.transcript.fold import Fold
from desktop_app.ui.widgets import Button, Label, PlainText, column, row
from desktop_app.ui.widgets.deny_form import DenyForm
from desktop_app.ui.widgets.notes import Note

_LISTED = 8
_PATIENCE_SECONDS = 2  # for the order and the forecast of a very large plan


@dataclasses.dataclass(frozen=True, slots=True)
class _Readiness:
    agents: int
    sentence: str
    needs_model: bool = False


class Approval(QWidget):
    counted = Signal(int)  # how many agents would start

    def __init__(self, services: Services, launch: LaunchView, run: RunView) -> None:
        super().__init__()
        self._services = services
        self._launch = launch
        self._run = run
        self._plan_id = launch.plan_id if launch.kind == LaunchKind.PLAN else None
        self._sentence = Label(wrap=True)
        self._forecast = ForecastLine(services.backend)
        self._approve = Button("Approve", self._submit, "primary")
        self._set_model = Button("Set the model…", services.go_to.model_form.emit, "primary")
        self._choose = Button("Choose steps…", lambda: services.go_to.steps.emit(self._plan_id))
        self._deny_form = DenyForm("Decline", self._decline)
        self._role = QComboBox()
        self._model = QLineEdit()
        self._buttons = QWidget()
        row(
            self._approve,
            self._set_model,
            self._choose,
            Button("Decline…", self._deny_form.open),
            None,
            on=self._buttons,
        )
        self._deny_form.replaces(self._buttons)
        self._workspace_panel = WorkspacePanel(services.backend, run.workspace, run.id) if self._plan_id else None
        details = [self._workspace_panel] if self._workspace_panel else [self._requested_agents(), self._overrides()]
        see_text = Button("See the text", lambda: services.go_to.coverage.emit(self._plan_id), "link", small=True)
        self._left_out = Note(Tone.WARNING, see_text)
        parts = self._sentence, self._left_out, *details, self._forecast, self._buttons, self._deny_form
        body = column(*parts, spacing=10, on=self)
        self._choose.setVisible(self._plan_id is not None)
        self._order = OrderOffer(services, self._plan_id) if self._plan_id else None
        if self._order:
            body.insertWidget(2, self._order)
        self._model.textChanged.connect(self._reconsider)
        if self._workspace_panel and self._order:
            self._buttons.hide()
            services.backend.start(self._offer_buttons(self._workspace_panel, self._order), owner=self)

    async def _offer_buttons(self, panel: WorkspacePanel, order: OrderOffer) -> None:
        """Show the buttons once the card is whole, so that none moves from under a click or approves what is unseen."""
        await panel.has_looked.wait()
        if loading := [each for each in (order.loading, self._forecast.loading) if each]:
            await asyncio.wait(loading, timeout=_PATIENCE_SECONDS)
        self._buttons.show()

    def refresh(self, run: RunView) -> None:
        self._run = run
        self._reconsider()

    def _reconsider(self) -> None:
        ready = self._readiness()
        self._sentence.setText(ready.sentence)
        self._left_out.say(steps.left_out(self._plan_id) if self._plan_id else None)
        self._set_model.setVisible(ready.needs_model)
        self._approve.setVisible(ready.agents > 0 and not ready.needs_model)
        if self._order:
            self._order.refresh(self._choice(), has_model=not ready.needs_model)
        self.counted.emit(ready.agents)
        if ready.agents and not ready.needs_model:
            self._show_forecast()
        else:
            self._forecast.clear_forecast()

    def _show_forecast(self) -> None:
        session = self._services.backend.session
        choice = self._choice()
        version = plan_views.plan(self._plan_id).version if self._plan_id else None
        orderer = self._run.usage, self._run.busy  # which change as an order is proposed
        subject = choice, version, session.settings, self._services.runs.overview.limit, orderer
        self._forecast.follow(subject, functools.partial(approval_forecast.of_choice, session, self._launch.id, choice))

    def _readiness(self) -> _Readiness:
        choice = self._choice()
        count = len(self._launch.requested)
        if self._plan_id:
            try:
                found = steps.remaining(self._plan_id, parallel=choice.parallel)
            except PlanError as error:
                return _Readiness(0, f"{error} Edit the plan, then approve.")
            count = len(found if choice.chosen is None else choice.chosen)
            if not count:
                return _Readiness(0, "No step is open, so there is nothing to run. Choose done or optional ones.")
        settings = self._services.backend.session.settings
        model = choice.model or models.once_approved(self._services.backend.session, self._run.id)
        if not model or (model.startswith("compatible:") and not (settings.base_url or self._run.base_url)):
            return _Readiness(count, "No model is set yet. Set one, then approve the launch.", needs_model=True)
        if not self._plan_id:
            return _Readiness(count, "This agent asks to launch:")
        pace = f"on {short_model_name(model)}, at most {self._services.runs.overview.limit} at once"
        promise = "None starts" if self._run.usage.input_tokens else "Nothing is spent"  # a proposed order is paid for
        return _Readiness(count, f"One agent for each chosen step, {pace}. {promise} until you approve.")

    def _choice(self) -> LaunchChoice:
        if self._plan_id and self._workspace_panel:
            return dataclasses.replace(
                self._services.launch_choice(self._plan_id),
                network=self._workspace_panel.allows_network,
                included=self._workspace_panel.included,
            )
        model = full_model_name(self._model.text(), self._run.model)
        return LaunchChoice(role=self._role.currentData(), model=model)

    def _requested_agents(self) -> QWidget:
        listing = QWidget()
        requested = self._launch.requested
        folds = [_fold(child.name, _summary(child), child.prompt) for child in requested[:_LISTED]]
        if rest := requested[_LISTED:]:
            prompts = "\n\n".join(f"{child.name} ({_summary(child)})\n{child.prompt}" for child in rest)
            folds.append(_fold(f"{len(rest):,} more", "", prompts))
        column(*folds, spacing=0, on=listing)
        return listing

    def _overrides(self) -> QWidget:
        self._role.setAccessibleName("Role")
        self._role.addItem("As requested", None)
        for role in roles.names(Path(self._run.workspace)):
            self._role.addItem(role, role)
        self._model.setAccessibleName("Model")
        self._model.setPlaceholderText("As requested")
        fields = QWidget()

        row(
            Label("Role", "small", Tone.MUTED),
            self._role,
            6,
            Label("Model", "small", Tone.MUTED),
            self._model,
            on=fields,
        )
        return fields

    def _submit(self) -> None:
        self._buttons.setEnabled(False)
        self._services.backend.start(self._send_approval(), owner=self)

    async def _send_approval(self) -> None:
        backend = self._services.backend
        try:
            if self._workspace_panel is None or (
                await self._services.confirm_edits() and await self._workspace_panel.accept()
            ):
                await backend.write(starting.approve_launch, backend.session, self._launch.id, self._choice())
        except Exception:
            self._buttons.setEnabled(True)
            raise
        self._buttons.setEnabled(True)

    def _decline(self, reason: str) -> None:
        self._services.commands.submit(starting.decline_launch, self._services.backend.session, self._launch.id, reason)


def _summary(child: Child) -> str:
    after = f"after {', '.join(child.after)}" if child.after else ""
    return formatting.dotted(child.role, short_model_name(child.model), after)


def _fold(title: str, summary: str, prompt: str) -> Fold:
    return Fold(title, summary, lambda: PlainText(prompt))
