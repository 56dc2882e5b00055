import click

from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option
from desktop_app.client.forks import forking
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("fork")
@click.argument("agent_id", metavar="ID")
@click.argument("text")
@click.option("--after", type=int, metavar="N", help="Fork after the agent's Nth reply.  [default: its last]")
@click.option("--on", "own_model", metavar="MODEL", help="Another model, for the forked agent alone.")
@yes_option
@json_option
@setting_options
def command(
    agent_id: str, text: str, after: int | None, own_model: str | None, yes: bool, as_json: bool, **flags: str | None
) -> int:
    """Start a new run from an agent's history and files, and follow it."""
    session = Session(load_settings(flags))
    run_id = forking.fork(session, reading.resolve(agent_id), text, after, model=own_model, yes=yes)
    return follow(session, run_id, yes=yes, as_json=as_json)
