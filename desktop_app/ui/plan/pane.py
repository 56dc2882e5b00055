"""The pane that shows one plan."""

import asyncio
from collections.abc import Awaitable, Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from desktop_app.client.plans import plan_views
from desktop_app.client.runs.starting import LaunchChoice
from desktop_app.client.views import Changes, PlanView
from desktop_app.ui.core import dialogs
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.plan import files
from desktop_app.ui.plan.change_notice import ChangeNotice
from desktop_app.ui.plan.coverage.split_notice import SplitNotice
from desktop_app.ui.plan.coverage.tab import CoverageTab
from desktop_app.ui.plan.edit_tab import EditTab
from desktop_app.ui.plan.header import Header
from desktop_app.ui.plan.history_tab import HistoryTab
from desktop_app.ui.plan.publication import publish
from desktop_app.ui.plan.read_tab import ReadTab
from desktop_app.ui.plan.steps.tab import StepsTab
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import ButtonKind, Tabs, column
from desktop_app.ui.widgets.notes import Note, Placeholder

_NARROWEST = 340
_WRITTEN_SECONDS = 8
_SAVE = "Save"
_DISCARD = "Discard"
_IGNORE = "Use the saved version"


class PlanPane(QWidget):
    agent_opened = Signal(str)
    run_requested = Signal(str)
    choice_changed = Signal(str)

    def __init__(self, backend: Backend, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._backend = backend
        self._plan: PlanView | None = None
        self.header = Header()
        self.change_notice = ChangeNotice(backend)
        self.split = SplitNotice(backend)
        self.written = Note(Tone.SUCCESS, closable=True)
        self.read = ReadTab(backend)
        self.edit = EditTab(backend)
        self.steps = StepsTab(backend)
        self.coverage = CoverageTab(backend)
        self.history = HistoryTab(backend)
        self.tabs = Tabs()
        tabs = self.read, self.edit, self.steps, self.coverage, self.history
        for tab, name in zip(tabs, ("Read", "Edit", "Steps", "Coverage", "History"), strict=True):
            self.tabs.addTab(tab, name)
        empty = Placeholder()
        page = QWidget()
        empty.say("drop", "No plan is open", "Drop a plan file on the window, or pick one from the list.")
        parts = self.header, self.change_notice, self.split, self.written, self.tabs
        column(*parts, margins=(16, 14, 16, 12), on=page).setStretchFactor(self.tabs, 1)
        self._stack = QStackedWidget()
        self._stack.addWidget(empty)
        self._stack.addWidget(page)
        column(self._stack, on=self)
        self.setMinimumWidth(_NARROWEST)
        self.setAccessibleName("Plan")
        self._connect()

    def _connect(self) -> None:
        start = self._backend.start
        self._backend.changed.connect(self._follow)
        self.header.run_pressed.connect(lambda: start(self._run()))
        self.header.publish_pressed.connect(lambda: start(self._publish()))
        self.header.export_pressed.connect(lambda: start(self._write_out(files.export)))
        self.header.save_as_pressed.connect(lambda: start(self._write_out(files.save_as)))
        self.change_notice.comparison_requested.connect(self._compare)
        self.edit.comparison_requested.connect(self._compare)
        self.edit.unsaved_changed.connect(self._mark_unsaved)
        self.edit.saved.connect(self.change_notice.acknowledge)
        self.history.restored.connect(self.change_notice.acknowledge)
        self.coverage.saved.connect(self.change_notice.acknowledge)
        self.coverage.split_requested.connect(lambda: start(self._split()))
        self.split.saved.connect(self.change_notice.acknowledge)
        self.split.agent_opened.connect(self.agent_opened)
        self.steps.coverage_requested.connect(self.show_coverage)
        self.steps.split_requested.connect(lambda: start(self._split()))
        self.steps.agent_opened.connect(self.agent_opened)
        self.steps.choice_changed.connect(self.choice_changed)
        self.steps.edit_requested.connect(lambda: self.tabs.setCurrentWidget(self.edit))
        self.steps.refreshed.connect(self._show_run_blocker)

    @property
    def plan_id(self) -> str | None:
        return self._plan.id if self._plan else None

    def show_plan(self, plan_id: str | None) -> None:
        if plan_id != self.plan_id:
            self.written.hide()
        self._show(plan_views.plan(plan_id) if plan_id else None)

    def show_steps(self) -> None:
        self.tabs.setCurrentWidget(self.steps)

    def show_coverage(self) -> None:
        self.tabs.setCurrentWidget(self.coverage)

    def launch_choice(self, plan_id: str) -> LaunchChoice:
        return self.steps.launch_choice(plan_id)

    async def confirm_leaving(self) -> bool:
        """Offer to save each plan's unsaved text. Return False if cancelled; a save that fails raises."""
        for plan_id in self.edit.unsaved():
            title = f"Save your changes to “{formatting.one_line(plan_views.plan(plan_id).title, 60)}”?"
            sentence = "The editor has text that is not part of the plan yet."
            answer = await dialogs.choose(self, title, sentence, [(_DISCARD, "danger"), (_SAVE, "primary")])
            if answer is None:
                return False
            if answer == _SAVE:
                await self.edit.save(plan_id)
            else:
                self.edit.discard(plan_id)
        return True

    def _follow(self, changes: Changes) -> None:
        for plan_id in changes.plan_ids.intersection(self.edit.unsaved()):
            if not plan_views.exists(plan_id):
                self.edit.discard(plan_id)
        if self._plan and self._plan.id in changes.plan_ids:
            self._show(plan_views.plan(self._plan.id) if plan_views.exists(self._plan.id) else None)

    def _show(self, plan: PlanView | None) -> None:
        self._plan = plan
        self._stack.setCurrentIndex(1 if plan else 0)
        self.steps.show_plan(plan)
        if plan:
            parts = self.header, self.change_notice, self.split, self.read, self.edit, self.coverage, self.history
            for part in parts:
                part.show_plan(plan)
            self._mark_unsaved()

    def _mark_unsaved(self) -> None:
        self.tabs.setTabText(self.tabs.indexOf(self.edit), "Edit •" if self.plan_id in self.edit.unsaved() else "Edit")

    def _show_run_blocker(self) -> None:
        snapshot = self.steps.snapshot
        self.header.emphasize_run(not (snapshot and (snapshot.view.launch_id or snapshot.is_done)))
        if snapshot and snapshot.running:
            self.header.show_run_blocker("Its steps are running. Let them end, or stop the run.")
        else:
            self.header.show_run_blocker((snapshot and snapshot.view.error) or "")

    def _compare(self, old: int, new: int) -> None:
        self.history.compare(old, new)
        self.tabs.setCurrentWidget(self.history)

    async def _plan_after_save_prompt(self) -> PlanView | None:
        """Offer to save the shown plan's unsaved text. Return the plan, or None if cancelled."""
        plan = self._plan
        if plan and plan.id in self.edit.unsaved():
            sentence = "The editor has text that is not part of the plan yet."
            choices: list[tuple[str, ButtonKind]] = [(_IGNORE, "plain"), (_SAVE, "primary")]
            answer = await dialogs.choose(self, "Save your changes first?", sentence, choices)
            if answer is None:
                return None
            if answer == _SAVE:
                await self.edit.save(plan.id)
        return plan

    async def _run(self) -> None:
        if plan := await self._plan_after_save_prompt():
            self.run_requested.emit(plan.id)

    async def _split(self) -> None:
        if await self._plan_after_save_prompt():
            await self.split.ask()

    async def _publish(self) -> None:
        if plan := await self._plan_after_save_prompt():
            publish(self._backend, plan.id)

    async def _write_out(self, write: Callable[[QWidget, Backend, PlanView], Awaitable[str | None]]) -> None:
        plan = await self._plan_after_save_prompt()
        if plan and (sentence := await write(self, self._backend, plan)):
            self.written.say(sentence)
            await asyncio.sleep(_WRITTEN_SECONDS)
            if self.written.label.text() == sentence:
                self.written.hide()
