"""The composer's button that moves one agent to another model."""

import functools

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from desktop_app.client.runs import models
from desktop_app.client.views import AgentView, AskKind
from desktop_app.common.errors import RetinueError
from desktop_app.config.endpoints import PRESETS, provider_of
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.services import Services
from desktop_app.ui.settings.model_fields import ModelFields
from desktop_app.ui.settings.model_form import FormDialog
from desktop_app.ui.text import formatting
from desktop_app.ui.text.model_names import short_model_name
from desktop_app.ui.widgets import Button, column, row

_LONGEST_NAME = 28
_MOST_OFFERED = 8


class ModelButton(Button):
    def __init__(self, services: Services) -> None:
        super().__init__("Model", self._open_menu, "quiet", small=True, icon="chevron-down", icon_last=True)
        self._backend = services.backend
        self._runs = services.runs
        self._agent: AgentView | None = None

    def show_agent(self, agent: AgentView) -> None:
        self._agent = agent
        model = agent.model or self._runs_own(agent)
        self.setText(formatting.shortened((model or "").partition(":")[2] or "No model", _LONGEST_NAME))
        self.setAccessibleName("Model of this agent")
        self.setEnabled(provider_of(model) in PRESETS)
        hint = "\nClick to choose another for this agent's next request." if self.isEnabled() else ""
        self.setToolTip(formatting.tooltip(f"{model}{hint}" if model else ""))

    def _runs_own(self, agent: AgentView) -> str | None:
        if any(ask.kind == AskKind.LAUNCH and ask.run_id == agent.run_id for ask in self._runs.asks):
            return models.once_approved(self._backend.session, agent.run_id)
        run = self._runs.by_id.get(agent.run_id)
        return run.model if run else None

    def _open_menu(self) -> None:
        agent = self._agent
        if agent is None:
            return
        runs_own = self._runs_own(agent)
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        in_use = (other.model for other in self._runs.agents(agent.run_id).values())
        known = dict.fromkeys([runs_own, agent.model, self._backend.session.settings.model, *in_use])
        for model in [model for model in known if provider_of(model) in PRESETS][:_MOST_OFFERED]:
            name = formatting.dotted(short_model_name(model), "the run's own" if model == runs_own else "")
            action = menu.addAction(formatting.menu_text(name))
            action.setCheckable(True)
            action.setChecked(model == (agent.model or runs_own))
            action.triggered.connect(functools.partial(self._pick, agent, None if model == runs_own else model))
        menu.addSeparator()
        menu.addAction("Another model…", lambda: self._backend.start(self._ask(agent)))
        size = menu.sizeHint()  # the button is in the window's lower right corner
        menu.popup(self.mapToGlobal(QPoint(self.width() - size.width(), -size.height())))

    def _pick(self, agent: AgentView, model: str | None, _checked: bool = False) -> None:
        settings = self._backend.session.settings
        base_url = settings.base_url if model == settings.model else None  # which may have been set since the run began
        self._backend.start(self._backend.write(models.change, agent.id, model, base_url))

    async def _ask(self, agent: AgentView) -> None:
        await dialogs.open(_AgentModelDialog(self._backend, self, agent))


class _AgentModelDialog(FormDialog):
    def __init__(self, backend: Backend, parent: QWidget, agent: AgentView) -> None:
        super().__init__(parent.window())
        self._backend = backend
        self._agent_id = agent.id
        settings = models.settings_of(agent.run_id)
        form = QWidget()
        self._fields = ModelFields(backend, settings, agent.model or settings.model, own_address=False)
        self._use = Button("Use this model", lambda: backend.start(self._change(), owner=self), "primary")
        column(self._fields, row(None, Button("Cancel", self.reject), self._use), spacing=12, on=form)
        form.setFocusProxy(self._fields)
        self._fields.submitted.connect(self._use.click)
        hint = "It keeps its history and changes at its next request. Agents that it launches later follow it."
        self.lay_out("Change this agent's model", hint, form)

    async def _change(self) -> None:
        self._use.setEnabled(False)
        try:
            model, base_url = self._fields.choice()
            await self._fields.store_key()
            await self._backend.write(models.change, self._agent_id, model, base_url or "")
        except RetinueError as error:
            self._fields.show_problem(error)
            self._use.setEnabled(True)
        else:
            self.accept()
