import click

from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("accept")
@click.argument("agent_id", metavar="ID")
@yes_option
@json_option
@setting_options
def command(agent_id: str, yes: bool, as_json: bool, **flags: str | None) -> int:
    """Merge a rejected step's work as unverified, then follow its run."""
    session = Session(load_settings(flags))
    agent_id = reading.resolve(agent_id)
    run_id = reading.run_id_of(agent_id)
    steering.accept(session, agent_id)
    steering.resume(session, run_id, yes=yes)
    return follow(session, run_id, yes=yes, as_json=as_json)
