import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import print_out
from desktop_app.client.queries import reading
from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.config.settings import database_setting


@click.command("pause")
@click.argument("agent_id", metavar="ID")
@database_option
def command(agent_id: str, database: str | None) -> None:
    """Pause a run. Its requests and commands in flight end first."""
    session = Session(database_setting(database), verify=False)
    run_id = reading.run_id_of(reading.resolve(agent_id))
    steering.pause(run_id)
    has_ended = reading.run(session, run_id).finished
    print_out("It had already ended." if has_ended else f"Paused. To go on: retinue resume {run_id}")
