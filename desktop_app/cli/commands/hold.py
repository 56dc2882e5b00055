import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import print_out
from desktop_app.cli.steps import step_arguments
from desktop_app.client.queries import reading
from desktop_app.client.runs import holding
from desktop_app.client.session import Session
from desktop_app.config.settings import database_setting


@click.command("hold")
@step_arguments
@database_option
def command(agent_id: str, step_id: str | None, database: str | None) -> None:
    """Hold a run before a step that has not started."""
    session = Session(database_setting(database))
    agent_id = reading.resolve(agent_id)
    run_id = reading.run_id_of(agent_id)
    if step_id is None:
        holding.hold(agent_id)
    else:
        holding.set_held(session, run_id, step_id, True)
    print_out(f"Held. To go on: retinue release {run_id}")
