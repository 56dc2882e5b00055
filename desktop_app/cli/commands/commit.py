from typing import Any

import click

from desktop_app.cli import shipping
from desktop_app.cli.options import database_option
from desktop_app.cli.output import print_err, print_out
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.client.shipping import committing
from desktop_app.config.settings import load_settings


@click.command("commit")
@click.argument("agent_id", metavar="ID")
@shipping.commit_options
@database_option
def command(agent_id: str, name: str | None, database: str | None, **choices: Any) -> None:
    """Make an ordinary branch of a run's changes, or update it."""
    Session(load_settings({"database": database}))
    agent_id = reading.resolve(agent_id)
    branch = committing.proposed_name(agent_id) if name is None else name
    done = shipping.minding_hooks(
        lambda options: committing.commit(agent_id, branch, options, print_err), shipping.chosen(**choices)
    )
    print_out(str(done))
    shipping.print_left_out(done)
