"""Which text each step of a plan covers, and making or dropping a step. Each change is a new version."""

from dataclasses import dataclass

from desktop_app.client.plans import plans, steps
from desktop_app.client.views import StepsView
from desktop_app.plans.rewriting.dropping import without_step
from desktop_app.plans.rewriting.making import with_step
from desktop_app.store.db.database import snapshot
from desktop_app.store.runs import plans as stored_plans


@dataclass(frozen=True, slots=True)
class Coverage:
    plan_id: str
    version: int
    text: str
    view: StepsView


@snapshot
def coverage(plan_id: str) -> Coverage:
    saved = stored_plans.version(plan_id)
    return Coverage(plan_id, saved.number, saved.content, steps.view(plan_id))


def make_step(plan_id: str, version: int, line: int, last_line: int) -> int:
    """Make a step of these lines of the version that a person sees. Return the new version's number."""
    text = with_step(plans.text(plan_id, version), plans.stored_text(plan_id).file_name, line, last_line)
    return plans.save(plan_id, text, over=version)


def drop_step(plan_id: str, version: int, step_id: str) -> int:
    """Take a step out of the version that a person sees. Return the new version's number."""
    text = without_step(plans.text(plan_id, version), plans.stored_text(plan_id).file_name, step_id)
    return plans.save(plan_id, text, over=version)
