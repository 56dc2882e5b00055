import click

from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option
from desktop_app.cli.redoing import redo_and_follow
from desktop_app.cli.steps import resolve, step_arguments
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.client.views import Status
from desktop_app.config.settings import load_settings


@click.command("retry")
@step_arguments
@click.option("--on", "own_model", metavar="MODEL", help="Another model, for this step alone.")
@yes_option
@json_option
@setting_options
def command(
    agent_id: str, step_id: str | None, own_model: str | None, yes: bool, as_json: bool, **flags: str | None
) -> int:
    """Start a step that has ended afresh, then follow its run. A completed one is redone."""
    session = Session(load_settings(flags))
    run_id, agent_id = resolve(agent_id, step_id)
    if reading.require(agent_id).status == Status.COMPLETED:
        return redo_and_follow(session, agent_id, "", own_model, yes=yes, as_json=as_json)
    steering.retry(session, agent_id, own_model)
    steering.resume(session, run_id, yes=yes)
    return follow(session, run_id, yes=yes, as_json=as_json)
