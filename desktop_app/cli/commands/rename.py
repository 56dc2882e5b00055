import click

from desktop_app.cli.options import database_option
from desktop_app.client.queries import reading
from desktop_app.client.runs import housekeeping
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("rename")
@click.argument("run_id", metavar="ID")
@click.argument("name")
@database_option
def command(run_id: str, name: str, database: str | None) -> None:
    """Give a run another name. Its branch and its plan keep theirs."""
    Session(load_settings({"database": database}))
    housekeeping.rename(reading.resolve(run_id), name)
