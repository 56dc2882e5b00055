import click

from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option
from desktop_app.cli.steps import step_arguments
from desktop_app.client.queries import reading
from desktop_app.client.runs import holding, steering
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("release")
@step_arguments
@yes_option
@json_option
@setting_options
def command(agent_id: str, step_id: str | None, yes: bool, as_json: bool, **flags: str | None) -> int:
    """Release a held step, or all of a run's, then follow the run."""
    session = Session(load_settings(flags))
    agent_id = reading.resolve(agent_id)
    run_id = reading.run_id_of(agent_id)
    if step_id is None:
        holding.release(session, agent_id)
    else:
        holding.set_held(session, run_id, step_id, False)
    steering.resume(session, run_id, yes=yes)
    return follow(session, run_id, yes=yes, as_json=as_json)
