"""Steering a run from its plan's file."""

from pathlib import Path

from desktop_app.client.plans import plans as plan_texts
from desktop_app.client.plans.plans import PlanText
from desktop_app.common.errors import RetinueError
from desktop_app.store.agents import launches
from desktop_app.store.db.database import transaction
from desktop_app.store.runs import plans
from desktop_app.store.steps import edits


def steer(path: Path, workspace: Path, run_id: str | None = None) -> tuple[str, str]:
    """Have a run that is under way follow a file, by default the run of that file in this workspace.

    Return the run's ID, and what came of it. A text that the run cannot follow is refused, and is not stored.
    """
    return _steer(plan_texts.read([path], workspace)[0], workspace.resolve(), run_id)


@transaction
def _steer(edited: PlanText, workspace: Path, run_id: str | None) -> tuple[str, str]:
    if run_id is None:
        known = plans.from_file(str(workspace), str(edited.source))
        launch = edits.steered_launch(known.id) if known else None
        if launch is None:
            raise RetinueError(
                f"No run of {edited.file_name} is under way in {workspace}. "
                "Start one with retinue run, or name the run with --run."
            )
    else:
        own = launches.of_plan(run_id)
        launch = edits.steered_launch(own.plan_id) if own and own.plan_id else None
        if launch is None or launch.run_id != run_id:
            raise RetinueError(f"The run {run_id} has no plan's steps under way.")
    assert launch.plan_id is not None
    version = plans.save(launch.plan_id, edited.title, edited.text, plan_texts.person())
    if problem := edits.follow(launch.plan_id):
        raise RetinueError(f"The run cannot follow {edited.file_name}, so nothing was changed. {problem}")
    if version == launch.plan_version:
        return launch.run_id, "The run already follows this text."
    return launch.run_id, launches.get(launch.id).last_edit or ""
