import sys
import time
from typing import Any

import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import json_option, one_line, print_json, print_out
from desktop_app.config.settings import load_settings


@click.command("show")
@click.argument("agent_id", metavar="[ID]", required=False)
@json_option
@database_option
def command(agent_id: str | None, as_json: bool, database: str | None) -> None:
    """Show one agent's tree, or list all runs, newest first."""
    settings = load_settings({"database": database})
    if settings.cluster_url is None:  # this opens no Drive, and peewee would spend a fifth of its time on the driver
        sys.modules.setdefault("psycopg", None)  # type: ignore[arg-type]
    from desktop_app.cli import trees
    from desktop_app.client.queries import export, forecasts, reading
    from desktop_app.client.session import Session

    session = Session(settings, verify=False)

    def with_forecast(value: dict[str, Any]) -> dict[str, Any]:
        found = forecasts.of_agent(session, value["id"])
        return value | {"forecast": forecasts.as_values(found)} if found else value

    if agent_id is not None:
        tree = reading.tree(session, reading.resolve(agent_id))
        if as_json:
            return print_json(with_forecast(export.as_values([tree])[0]))
        trees.print_tree(tree)
        expected = forecasts.of_agent(session, tree.id)
        return print_out(f"\n{forecasts.in_words(expected)}") if expected and expected.based_on else None
    runs = reading.conversations(session)
    if as_json:
        return print_json([*map(with_forecast, export.as_values([reading.tree(session, run.id) for run in runs]))])
    for run in runs:
        started = time.strftime("%Y-%m-%d %H:%M", time.localtime(run.created_at))
        name = one_line(run.name, 60) + f"  ({one_line(run.origin, 60)})" * bool(run.origin)
        print_out(f"{run.id}  {started}  {trees.STATUS_SYMBOLS[run.status]} {run.status:<9}  {name}")
    return None if runs else print_out("There are no runs yet.")
