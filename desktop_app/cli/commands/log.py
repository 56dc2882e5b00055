import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import print_out
from desktop_app.client.queries import reading, transcripts
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("log")
@click.argument("agent_id", metavar="ID")
@database_option
def command(agent_id: str, database: str | None) -> None:
    """Print an agent's transcript, with its calls and their results."""
    Session(load_settings({"database": database}), verify=False)
    print_out(transcripts.as_text(reading.resolve(agent_id)).rstrip())
