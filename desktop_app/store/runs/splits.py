"""A plan's latest request to be split into steps: the run that works on it, and the text that it proposes."""

import dataclasses
from dataclasses import dataclass

from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Plan
from desktop_app.store.runs import plans


@dataclass(frozen=True, slots=True)
class Split:
    run_id: str
    version: int  # that was asked about
    finished: list[str]  # the digests of the steps that were done by then
    text: str | None = None


@snapshot
def of_plan(plan_id: str) -> Split | None:
    stored = plans.get(plan_id).split
    return Split(**stored) if stored else None


@snapshot
def asked_of(run_id: str) -> tuple[str, Split] | None:
    """Find the plan that a run is to split, unless the request has been answered, dropped or made again since."""
    asked = ((plan.id, Split(**plan.split)) for plan in sql.select(Plan, "split IS NOT NULL") if plan.split)
    return next((pair for pair in asked if pair[1].run_id == run_id), None)


@transaction
def keep(plan_id: str, split: Split | None) -> None:
    plans.change(plan_id, split=dataclasses.asdict(split) if split else None)
