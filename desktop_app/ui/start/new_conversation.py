"""The page on which a conversation begins. Nothing is spent until Start."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from desktop_app.client.input import composing
from desktop_app.client.input.places import Place
from desktop_app.client.runs import starting
from desktop_app.ui.conversation.composer import Composer
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.launch.workspace_panel import WorkspacePanel
from desktop_app.ui.settings.model_form import ModelDialog
from desktop_app.ui.start.centred import CentredPage
from desktop_app.ui.start.workspaces import Workspaces
from desktop_app.ui.widgets import Label

_ORCHESTRATOR = "An orchestrator does the work, and asks you before it launches subagents."
_PLANNER = "A planner reads the workspace, asks what it must, and writes a plan for you to run. It changes no file."


class NewConversationPage(CentredPage):
    started = Signal(str)  # the run's ID

    def __init__(self, services: Services, workspaces: Workspaces) -> None:
        super().__init__(640)
        self._backend = services.backend
        self._go_to = services.go_to
        self._workspaces = workspaces
        self._plan_first = QCheckBox("Plan first")
        self._plan_first.setAccessibleName("Plan first")
        self.composer = Composer("Start", self._backend, self._place, least_lines=4, option=self._plan_first)
        self.composer.editor.setPlaceholderText("Describe the task, or drop plans here. @ names a file, / a command.")
        self._how = Label(tone=Tone.MUTED, wrap=True)
        self._workspace_panel = WorkspacePanel(self._backend, workspaces.current)
        for widget in (Label("What should be done?", "hero"), self._how):
            self.body.addWidget(widget)
        self.body.addSpacing(6)
        self.body.addWidget(self.composer)
        self.body.addWidget(self._workspace_panel)
        self.composer.submitted.connect(self._submit)
        self._plan_first.toggled.connect(self._explain)
        workspaces.changed.connect(self._explain)
        self._explain()

    def _explain(self) -> None:
        plan_first = self._plan_first.isChecked()
        self._how.setText(f"{_PLANNER if plan_first else _ORCHESTRATOR} Nothing is spent until you press Start.")
        self._workspace_panel.show_workspace(self._workspaces.current)
        self._workspace_panel.setVisible(not plan_first)

    def _place(self) -> Place | None:
        return Place(self._workspaces.current) if self._workspaces.current else None

    def _submit(self, prompt: str, plan_ids: list[str]) -> None:
        self.composer.setEnabled(False)
        self._backend.start(self._start(prompt, plan_ids))

    async def _start(self, prompt: str, plan_ids: list[str]) -> None:
        session = self._backend.session
        plan_first = self._plan_first.isChecked()
        try:
            folder = await self._workspaces.require()
            if folder is None:
                return
            if not session.settings.model and not await dialogs.open(ModelDialog(self._backend, self)):
                return
            if not plan_first and not await self._workspace_panel.accept():
                return
            task = await self._backend.write(composing.compose, session, Place(folder), prompt, self.composer.images)
            run_id = await self._backend.write(
                starting.start_run,
                session,
                folder,
                plan_ids=plan_ids,
                prompt=task.text,
                images=task.images,
                model=task.model,
                plan_first=plan_first,
                network=not plan_first and self._workspace_panel.allows_network,
                included=self._workspace_panel.included,
            )
        finally:
            self.composer.setEnabled(True)
            self.composer.setFocus()
        self.composer.set_draft("")
        self.started.emit(run_id)
        self._workspace_panel.reset()
        for warning in task.warnings:
            self._go_to.warning.emit(warning)
