import click

from desktop_app.cli.commands.compare import print_results
from desktop_app.cli.following import follow, follow_all
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option
from desktop_app.client.forks import comparing, forking
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("fork")
@click.argument("agent_id", metavar="ID")
@click.argument("text", required=False)
@click.option("--after", type=int, metavar="N", help="Fork after the agent's Nth reply.  [default: its last]")
@click.option("--on", "models", metavar="MODEL", multiple=True, help="Another model, for the forked agent alone.")
@yes_option
@json_option
@setting_options
def command(
    agent_id: str,
    text: str | None,
    after: int | None,
    models: tuple[str, ...],
    yes: bool,
    as_json: bool,
    **flags: str | None,
) -> int:
    """Start a new run from an agent's history and files, and follow it.

    With no TEXT, try a step from its start on each model that --on names, and list the results.
    """
    if text is None and (after is not None or not models):
        raise click.UsageError("Say what the fork should do. To try a step on other models, give only --on.")
    if text is not None and len(models) > 1:
        raise click.UsageError("A fork with a message takes one model. To try a step on several, give no TEXT.")
    session = Session(load_settings(flags))
    agent_id = reading.resolve(agent_id)
    if text is not None:
        run_id = forking.fork(session, agent_id, text, after, model=next(iter(models), None), yes=yes)
        return follow(session, run_id, yes=yes, as_json=as_json)
    status = follow_all(session, forking.try_on(session, agent_id, models, yes=yes), yes=yes)
    print_results(comparing.results(session, agent_id), as_json)
    return status
