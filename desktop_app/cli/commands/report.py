import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import json_option, print_json, print_out
from desktop_app.client.queries import reading, report
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("report")
@click.argument("agent_id", metavar="ID")
@json_option
@database_option
def command(agent_id: str, as_json: bool, database: str | None) -> None:
    """Print a run's report as Markdown: what needs attention, then each step's record."""
    session = Session(load_settings({"database": database}), verify=False)
    whole = report.report(session, reading.resolve(agent_id))
    if as_json:
        print_json(report.as_values(whole))
    else:
        print_out(report.as_markdown(whole).rstrip())
