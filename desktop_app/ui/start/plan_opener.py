"""From dropped, opened or pasted plans to a run that awaits approval."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from desktop_app.client.plans import plan_views, plans
from desktop_app.client.runs import starting
from desktop_app.client.runs.starting import OpenedPlans
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.services import Services
from desktop_app.ui.start.workspaces import Workspaces

_PREFILLED_LENGTH = 200_000


class PlanOpener(QObject):
    began = Signal()
    started = Signal(str)  # a run's ID
    needs_prompt = Signal(list)  # plans with no steps to run, for a new conversation

    def __init__(self, services: Services, workspaces: Workspaces, window: QWidget) -> None:
        super().__init__(window)
        self._services = services
        self._backend = services.backend
        self._workspaces = workspaces
        self._window = window

    async def pick_files(self) -> None:
        if files := await dialogs.pick_files(self._window, "Open plans", self._workspaces.current):
            await self.open(files)

    async def pick_folder(self) -> None:
        if folder := await dialogs.pick_folder(self._window, "Open a folder of plans", self._workspaces.current):
            await self.open([folder])

    async def paste(self) -> None:
        copied = QApplication.clipboard().text()
        hint = "A checklist, numbered steps, or any text for an orchestrator to carry out."
        value = copied if len(copied) <= _PREFILLED_LENGTH else ""
        text = await dialogs.ask_text(self._window, "Paste a plan", hint, "Open", value=value)
        if text is not None:
            await self.open(text)

    async def open(self, source: Sequence[Path] | str) -> None:
        """Store files or a text as plans in the window's workspace, and show their run."""
        self.began.emit()
        folder = await self._workspace_for(source)
        if folder is None:
            return
        opened = await self._backend.write(starting.open_plans, self._backend.session, folder, source)
        self._workspaces.propose(folder)
        self._show(opened)

    async def store(self, source: Sequence[Path] | str, workspace: Path | None) -> list[str]:
        """Store files or a text as plans with no run, by default in the window's workspace. Return their IDs."""
        folder = workspace or await self._workspace_for(source)
        if folder is None:
            return []
        plan_ids = await self._backend.write(lambda: plans.store(plans.read(source, folder), folder))
        if workspace is None:
            self._workspaces.propose(folder)
        return plan_ids

    async def run_again(self, plan_id: str) -> None:
        folder = plan_views.plan(plan_id).workspace or await self._workspaces.require()
        if folder is None:
            return
        try:
            run_id = await self._backend.write(starting.start_steps, self._backend.session, folder, [plan_id])
        except starting.UnreadablePlanError as error:
            self._show(OpenedPlans([plan_id], error=str(error), unreadable_id=plan_id))
        else:
            self._show(OpenedPlans([plan_id], run_id))

    async def reopen(self, plan_id: str) -> None:
        """Run a plan again, from its file as it now reads if that is still there."""
        plan = plan_views.plan(plan_id)
        if plan.source and plan.workspace and plan.source.exists():
            session = self._backend.session
            self._show(await self._backend.write(starting.open_plans, session, plan.workspace, [plan.source]))
        else:
            await self.run_again(plan_id)

    async def relocate(self, run_id: str, folder: Path) -> None:
        self.started.emit(await self._backend.write(starting.relocate, self._backend.session, run_id, folder))

    async def _workspace_for(self, source: Sequence[Path] | str) -> Path | None:
        return await self._workspaces.require() if isinstance(source, str) else self._workspaces.for_file(source[0])

    def _show(self, opened: OpenedPlans) -> None:
        if opened.error:
            self._services.go_to.plan.emit(opened.unreadable_id)
            self._backend.failed.emit(opened.error)
        elif opened.run_id:
            self.started.emit(opened.run_id)
        else:
            self.needs_prompt.emit(opened.plan_ids)
