"""How far a plan has got on its way to the Drive, in words."""

from PySide6.QtCore import QTimer

from desktop_app.client.plans import plans
from desktop_app.client.queries.status import now
from desktop_app.client.views import PlanState, PlanView
from desktop_app.ui.core import theme
from desktop_app.ui.core.backend import Backend
from desktop_app.ui.text import formatting
from desktop_app.ui.widgets import Pill

_TICK_MS = 250
_WORDS = {
    PlanState.DRAFT: "Draft",
    PlanState.PUBLISHING: "Publishing",
    PlanState.PUBLISHED: "Published",
    PlanState.FAILED: "Not published",
}


def publish(backend: Backend, plan_id: str) -> None:
    backend.start(backend.write(plans.publish, backend.session, plan_id))


class StatePill(Pill):
    """A plan's publication state, with a clock while it is being published."""

    def __init__(self) -> None:
        super().__init__()
        self._plan: PlanView | None = None
        self._clock = QTimer(self, interval=_TICK_MS)
        self._clock.timeout.connect(self._tell)

    def show_plan(self, plan: PlanView) -> None:
        self._plan = plan
        self.setToolTip(formatting.tooltip(_explanation(plan)))
        self._tell()
        if plan.state == PlanState.PUBLISHING:
            self._clock.start()
        else:
            self._clock.stop()

    def _tell(self) -> None:
        plan = self._plan
        if plan is None:
            return
        text = f"{_WORDS[plan.state]} v{plan.version}"
        if plan.state == PlanState.PUBLISHING and plan.publishing_since:
            text += f" · {formatting.duration(now() - plan.publishing_since)}"
        self.show_state(text, theme.PLAN_TONES[plan.state])


def _explanation(plan: PlanView) -> str:
    if plan.state == PlanState.DRAFT:
        return "Not on the Drive yet. Running it publishes it."
    if plan.state == PlanState.PUBLISHED:
        took = f" Publishing took {formatting.elapsed(plan.publish_seconds)}." if plan.publish_seconds else ""
        return f"The Drive has every version.{took}"
    return plan.error or "On its way to the Drive."
