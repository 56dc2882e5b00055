import click

from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option
from desktop_app.cli.redoing import redo_and_follow
from desktop_app.cli.steps import resolve
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("redo")
@click.argument("agent_id", metavar="ID")
@click.argument("rest", metavar="[STEP] [TEXT]", nargs=-1)
@click.option("--on", "own_model", metavar="MODEL", help="Another model, for this step alone.")
@yes_option
@json_option
@setting_options
def command(
    agent_id: str, rest: tuple[str, ...], own_model: str | None, yes: bool, as_json: bool, **flags: str | None
) -> int:
    """Do a step again from the branch without it, then follow its run.

    ID is the step's agent, or its run followed by STEP. TEXT is added to its task.
    """
    session = Session(load_settings(flags))
    run_id, agent_id = resolve(agent_id, None)
    if agent_id == run_id:
        if not rest:
            raise click.UsageError("That is a run's ID. Name one of its steps after it.")
        agent_id = resolve(run_id, rest[0])[1]
        rest = rest[1:]
    return redo_and_follow(session, agent_id, " ".join(rest), own_model, yes=yes, as_json=as_json)
