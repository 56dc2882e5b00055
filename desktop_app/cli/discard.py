import sys

import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import say
from desktop_app.client import reading, review
from desktop_app.client.session import Session
from desktop_app.errors import RetinueError
from desktop_app.settings import load_settings


@click.command("discard")
@click.argument("agent_id", metavar="ID")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@database_option
def command(agent_id: str, yes: bool, database: str | None) -> None:
    """Remove a run's branches and worktrees."""
    session = Session(load_settings({"database": database}))
    run = reading.run(session, reading.run_id_of(reading.resolve(agent_id)))
    if run.branch and not yes:
        if not sys.stdin.isatty():
            raise RetinueError(f"This removes {run.branch} and any work on it that you have not applied: add --yes.")
        click.confirm(f"Remove {run.branch}, and any work on it that you have not applied?", abort=True, err=True)
    review.discard(run.id)
    say("Discarded. Its transcripts are kept.")
