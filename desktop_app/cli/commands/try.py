import click

from desktop_app.cli import shipping
from desktop_app.cli.options import database_option
from desktop_app.cli.output import print_err, print_out
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.client.shipping import trying
from desktop_app.config.settings import load_settings

FAILED = 1


@click.command("try")
@click.argument("agent_id", metavar="ID")
@click.argument("arguments", metavar="[-- COMMAND...]", nargs=-1, type=click.UNPROCESSED)
@click.option("--check", is_flag=True, help="Run the project's check again.")
@database_option
def command(agent_id: str, arguments: tuple[str, ...], check: bool, database: str | None) -> int:
    """Run a command of yours on a run's result, before anything is applied. With none, print the folder."""
    if check and arguments:
        raise click.UsageError("Give either --check or a command.")
    Session(load_settings({"database": database}))
    agent_id = reading.resolve(agent_id)
    if check:
        with shipping.refusals():
            checked = trying.check(agent_id, print_err)
        print_out(checked.output)
        return 0 if checked.passed else FAILED
    place = trying.prepare(agent_id, print_err)
    if place.setup_failure:
        print_err(place.setup_failure)
    if not arguments:
        print_out(str(place.folder))
        return 0
    try:
        status = trying.run_command(place, arguments)
    except trying.CommandError as error:
        print_err(str(error))
        return error.status
    edited, outputs = trying.keep_changes(agent_id, place)
    if edited:
        print_err(f"These files changed there, and are now among the run's changes:{shipping.some_of(edited)}")
    if outputs:
        print_err(f"These stay out of the run, unless you `git add` them in {place.folder}:{shipping.some_of(outputs)}")
    return status
