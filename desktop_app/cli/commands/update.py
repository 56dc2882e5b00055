import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import listed, print_err, print_out
from desktop_app.client.changes import applying
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings

CONFLICT = 1


@click.command("update")
@click.argument("agent_id", metavar="ID")
@database_option
def command(agent_id: str, database: str | None) -> int:
    """Bring your checkout's newer changes into a run's branch."""
    Session(load_settings({"database": database}))
    updated = applying.update(reading.resolve(agent_id))
    if updated.conflicts:
        print_err(f"Nothing was changed, since your changes conflict with the run's in:{listed(updated.conflicts)}")
        return CONFLICT
    if updated.files:
        print_out(f"The run now has your changes to:{listed(updated.files)}")
    else:
        print_out("The run's branch already has all of your changes.")
    return 0
