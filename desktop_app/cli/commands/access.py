from pathlib import Path

import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import json_option, one_line, print_json, print_out
from desktop_app.client.queries import reading
from desktop_app.client.runs import access
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings


@click.command("access")
@click.argument("agent_id", metavar="[ID]", required=False)
@json_option
@database_option
def command(agent_id: str | None, as_json: bool, database: str | None) -> None:
    """Show the hosts that a run reached, what it was refused, and what is allowed.

    The run is by default the newest in this folder.
    """
    Session(load_settings({"database": database}), verify=False)
    run_id = reading.run_id_of(reading.resolve(agent_id)) if agent_id else access.newest_run_in(Path.cwd())
    record = access.record(run_id)
    grants = access.grants(run_id)
    if as_json:
        met = [
            {"kind": each.kind, "name": each.subject, "outcome": each.outcome, "detail": each.detail, "by": each.by}
            for each in record
        ]
        allowed = [
            {"kind": each.kind, "name": each.subject, "scope": each.scope, "for": each.holder, "learned": each.learned}
            for each in grants
        ]
        print_json({"id": run_id, "record": met, "allowed": allowed})
        return
    width = max((len(each.outcome) for each in record), default=0)
    print_out(f"Run {run_id}:" if record else f"Run {run_id} reached no host, and was refused nothing.")
    for each in record:
        print_out(f"{each.outcome:<{width}}  {one_line(each.subject, 4096)}  ({one_line(', '.join(each.by))})", 2)
    if grants:
        print_out("Allowed, besides the settings:")
    for grant in grants:
        print_out(f"{one_line(grant.subject, 4096)}  ({grant.origin})", 2)
