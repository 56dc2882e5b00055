from pathlib import Path

import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import print_out
from desktop_app.client.plans import plan_views, plans, progress
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import load_settings


@click.command("export")
@click.argument("agent_id", metavar="ID")
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
@database_option
def command(agent_id: str, file: Path | None, database: str | None) -> None:
    """Tick a run's completed steps in its plan's file, or write the plan with those ticks to a new FILE."""
    Session(load_settings({"database": database}))
    plan = plan_views.run_by(reading.run_id_of(reading.resolve(agent_id)))
    if plan is None:
        raise RetinueError("This is not a run of a plan's steps, so it has none to tick.")
    path = file or plan.source
    if path is None:
        raise RetinueError("This plan has no file. Name one to write it to.")
    if path.exists() and path.resolve() != plan.source:
        raise RetinueError(f"{path} exists, and is not this plan's file. Name a new one.")
    progress.refresh(plan.id)
    ticked = plans.export(plan.id, path)
    print_out(f"Ticked {ticked:,} step{'s' * (ticked != 1)} in {path}.")
