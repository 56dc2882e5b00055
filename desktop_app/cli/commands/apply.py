import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import confirm, listed, print_err, print_out
from desktop_app.client.changes import applying
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings

CONFLICT = 1


@click.command("apply")
@click.argument("agent_id", metavar="ID")
@click.option("--markers", is_flag=True, help="On a conflict, write conflict markers instead of changing nothing.")
@click.option("--undo", is_flag=True, help="Take the latest apply back out of the workspace's files.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before deleting a file that git does not hold.")
@database_option
def command(agent_id: str, markers: bool, undo: bool, yes: bool, database: str | None) -> int:
    """Merge a run's branch into the workspace's files, uncommitted."""
    Session(load_settings({"database": database}))
    agent_id = reading.resolve(agent_id)
    if undo:
        applied = applying.undo(agent_id, markers=markers)
    else:
        applied = applying.apply(agent_id, markers=markers, may_delete=yes)
    if applied.unheld:
        confirm(f"This deletes files that git does not hold:{listed(applied.unheld)}", "Apply")
        applied = applying.apply(agent_id, shown=applied.tip, markers=markers, may_delete=True)
    done = "Taken back" if undo else "Applied"
    if applied.conflicts and not markers:
        print_err(f"Nothing was changed, since your changes conflict with the run's in:{listed(applied.conflicts)}")
        print_err("To write conflict markers, add --markers.")
    elif applied.conflicts:
        print_err(f"{done}, with conflicts for you to resolve in:{listed(applied.conflicts)}")
    elif applied.files:
        print_out(f"{done}, and not committed:{listed(applied.files)}")
    elif undo:
        print_out("Your files no longer had anything of that apply.")
    else:
        print_out("Your files already have everything on this run's branch.")
    return CONFLICT if applied.conflicts else 0
