import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import print_out
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.config.settings import database_setting


@click.command("cancel")
@click.argument("agent_id", metavar="ID")
@database_option
def command(agent_id: str, database: str | None) -> None:
    """Cancel an agent and its subtree."""
    Session(database_setting(database), verify=False)  # no bad setting or long check stands in the way of stopping
    stopped = steering.cancel(reading.resolve(agent_id))
    if stopped:
        print_out(f"Cancelled {stopped} agent{'' if stopped == 1 else 's'}. Settled results are kept.")
    else:
        print_out("It had already ended.")
