import click

from desktop_app.cli.following import follow
from desktop_app.cli.options import setting_options, yes_option
from desktop_app.cli.output import confirm, json_option, listed
from desktop_app.client.forks import keeping
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("keep")
@click.argument("fork_id", metavar="ID")
@yes_option
@json_option
@setting_options
def command(fork_id: str, yes: bool, as_json: bool, **flags: str | None) -> int:
    """Put a fork's work in the place of its step, then follow that step's run."""
    session = Session(load_settings(flags))
    fork_id = reading.resolve(fork_id)
    shown = None
    if not yes:
        name, shown = keeping.preview(fork_id)
        later = [f"{heading}{listed(names)}" for heading, names in shown.sections()]
        confirm("\n".join([f"The fork's work replaces that of {name} on its run's branch.", *later]), "Keep")
    step_id = keeping.keep(session, fork_id, shown=shown)
    return follow(session, reading.run_id_of(step_id), yes=yes, as_json=as_json)
