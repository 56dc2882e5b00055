"""The offer, after an Apply, to tick the completed steps in the plan's own file."""

from PySide6.QtCore import Signal

from desktop_app.client.plans import plan_views, plans
from desktop_app.client.views import PlanView
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.core.theme import Tone
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Button, Card, Icon, Label, row


class TickOffer(Card):
    exported = Signal(str)  # a sentence on what was written

    def __init__(self, backend: Backend) -> None:
        super().__init__(Tone.ACCENT)
        self._backend = backend
        self._plan: PlanView | None = None
        self._sentence = Label(wrap=True)
        tick = Button("Tick them", lambda: backend.start(self._export(), owner=self), "primary", small=True)
        line = row(Icon("file", Tone.ACCENT), self._sentence, tick, Button("Not now", self.hide, "link", small=True))
        line.setStretchFactor(self._sentence, 1)
        self.body.setContentsMargins(13, 6, 13, 6)
        self.body.addLayout(line)
        self.hide()

    def offer(self, run_id: str) -> None:
        self._plan = plan_views.run_by(run_id)
        self._backend.start(self._count(), owner=self)

    def withdraw(self) -> None:
        self._plan = None
        self.hide()

    async def _count(self) -> None:
        plan = self._plan
        if plan is None or plan.source is None:
            return
        count = await self._backend.run_git(plans.unticked_in_file, plan.id)
        if count and plan is self._plan:
            self._sentence.setText(f"{plan.source.name} has {formatting.counted(count, 'completed step')} unticked.")
            self.show()

    async def _export(self) -> None:
        plan = self._plan
        self.withdraw()
        if plan is not None and plan.source is not None:
            ticked = await self._backend.write(plans.export, plan.id, plan.source)
            self.exported.emit(f"Ticked {formatting.counted(ticked, 'step')} in {plan.source.name}.")
