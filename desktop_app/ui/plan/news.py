"""Says what changed in a plan since the person last saw it."""

import asyncio

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from desktop_app.client.plans import plan_views, plans
from desktop_app.client.views import PlanView
from desktop_app.ui import formatting
from desktop_app.ui.backend import Backend
from desktop_app.ui.plan.summary import describe_change
from desktop_app.ui.refresher import Refresher
from desktop_app.ui.theme import Tone
from desktop_app.ui.widgets import Button, column
from desktop_app.ui.widgets.notes import Note


class News(QWidget):
    comparison_requested = Signal(int, int)

    def __init__(self, backend: Backend) -> None:
        super().__init__()
        self._plan: PlanView | None = None
        self._seen = {plan.id: plan.version for plan in plan_views.every_plan()}
        self._told: tuple[str, int, int] | None = None
        self._refresher = Refresher(backend, self._load)
        self.note = Note(Tone.ACCENT, Button("Compare", self._compare, "link", small=True), closable=True)
        self.note.dismissed.connect(self._dismiss)
        column(self.note, on=self)
        self.hide()

    def show_plan(self, plan: PlanView) -> None:
        if self._told and self._told[0] != plan.id:
            self.acknowledge(self._told[0], self._told[2])
        self._plan = plan
        self._seen.setdefault(plan.id, plan.version)
        self._refresher.request()

    def acknowledge(self, plan_id: str, version: int) -> None:
        """The person knows this version, having made it or been told of it."""
        self._seen[plan_id] = version
        if self._told and self._told[0] == plan_id:
            self._told = None
            self.hide()
        self._refresher.request()

    def _untold(self) -> tuple[str, int, int] | None:
        plan = self._plan
        return (plan.id, self._seen[plan.id], plan.version) if plan and self._seen[plan.id] != plan.version else None

    async def _load(self) -> None:
        if self._plan is None or (change := self._untold()) in (None, self._told):
            return
        sentence = await asyncio.to_thread(_describe, self._plan, self._seen[self._plan.id])
        if change == self._untold():
            self._told = change
            self.note.say(sentence)
            self.show()

    def _dismiss(self) -> None:
        if self._told:
            self.acknowledge(self._told[0], self._told[2])

    def _compare(self) -> None:
        if self._told:
            self.comparison_requested.emit(*self._told[1:])
            self._dismiss()


def _describe(plan: PlanView, seen: int) -> str:
    author = next(version.author for version in plans.history(plan.id) if version.number == plan.version)
    name = plan.source.name if plan.source else ""
    change = describe_change(plans.text(plan.id, seen), plans.text(plan.id, plan.version), name)
    return f"v{seen} → v{plan.version}, by {formatting.one_line(author, 40)}\n{change}"
