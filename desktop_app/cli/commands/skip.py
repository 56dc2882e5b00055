import click

from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option
from desktop_app.cli.steps import resolve, step_arguments
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("skip")
@step_arguments
@click.option("--done", is_flag=True, help="Mark a step that has ended as done, so that no later run does it.")
@yes_option
@json_option
@setting_options
def command(agent_id: str, step_id: str | None, done: bool, yes: bool, as_json: bool, **flags: str | None) -> int:
    """Go on without a step, then follow its run."""
    session = Session(load_settings(flags))
    run_id, agent_id = resolve(agent_id, step_id)
    (steering.mark_done if done else steering.skip)(session, agent_id)
    steering.resume(session, run_id, yes=yes)
    return follow(session, run_id, yes=yes, as_json=as_json)
