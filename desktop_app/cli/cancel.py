import click

from desktop_app.cli.output import say
from desktop_app.client import reading, steering
from desktop_app.client.session import Session
from desktop_app.settings import Settings


@click.command("cancel")
@click.argument("agent_id", metavar="ID")
def command(agent_id: str) -> None:
    """Cancel an agent and its subtree."""
    Session(Settings(), verify=False)  # neither a bad setting nor a long check stands in the way of stopping
    stopped = steering.cancel(reading.resolve(agent_id))
    if stopped:
        say(f"Cancelled {stopped} agent{'' if stopped == 1 else 's'}. Settled results are kept.")
    else:
        say("It had already ended.")
