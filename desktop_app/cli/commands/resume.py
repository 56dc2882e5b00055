import click

from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import json_option
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.client.views import AskKind
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import load_settings


@click.command("resume")
@click.argument("agent_id", metavar="[ID]", required=False)
@yes_option
@json_option
@setting_options
def command(agent_id: str | None, yes: bool, as_json: bool, **flags: str | None) -> int:
    """Continue an interrupted or paused run, by default the newest."""
    session = Session(load_settings(flags))
    run_id = reading.run_id_of(reading.resolve(agent_id)) if agent_id else _newest_unfinished(session)
    steering.resume(session, run_id, yes=yes)
    return follow(session, run_id, yes=yes, as_json=as_json)


def _newest_unfinished(session: Session) -> str:
    # A launch that waits for approval in the window is not approved by a guess.
    unapproved = {ask.run_id for ask in reading.inbox() if ask.kind == AskKind.LAUNCH}
    ours = (run for run in reading.conversations(session) if run.machine is None)
    runs = [run for run in ours if not run.finished and run.id not in unapproved]
    if not runs:
        raise RetinueError("No run is waiting to be resumed.")
    return next((run for run in runs if run.pause), runs[0]).id
