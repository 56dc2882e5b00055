import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import say, tell
from desktop_app.client import reading, review
from desktop_app.client.session import Session
from desktop_app.settings import load_settings

CONFLICT = 1


@click.command("apply")
@click.argument("agent_id", metavar="ID")
@click.option("--markers", is_flag=True, help="On a conflict, write conflict markers instead of changing nothing.")
@database_option
def command(agent_id: str, markers: bool, database: str | None) -> int:
    """Merge a run's branch into the workspace's files, uncommitted."""
    Session(load_settings({"database": database}))
    applied = review.apply(reading.resolve(agent_id), markers=markers)
    conflicts = "".join(f"\n  {path}" for path in applied.conflicts)
    if conflicts and not markers:
        tell(f"Nothing was changed, since your changes conflict with the run's in:{conflicts}")
        tell("To write conflict markers, add --markers.")
    elif conflicts:
        tell(f"Applied, with conflicts for you to resolve in:{conflicts}")
    elif applied.files:
        say("Applied, and not committed:" + "".join(f"\n  {path}" for path in applied.files))
    else:
        say("Your files already have everything on this run's branch.")
    return CONFLICT if conflicts else 0
