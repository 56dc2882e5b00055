from pathlib import Path

import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import print_out
from desktop_app.client.queries import reading
from desktop_app.client.runs import access
from desktop_app.client.runs.access import AccessKind
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import load_settings


@click.command("allow")
@click.argument("agent_id", metavar="ID")
@click.argument("typed", metavar="WHAT...", nargs=-1, required=True)
@click.option("--always", is_flag=True, help="For the run's workspace, or for the program that was refused.")
@click.option("--revoke", is_flag=True, help="Take it back, whether it was allowed or learned.")
@database_option
def command(agent_id: str, typed: tuple[str, ...], always: bool, revoke: bool, database: str | None) -> None:
    """Let a run's sandbox reach a host, read a hidden path, or use your index logins.

    WHAT is a host, a local address with its port, a path, or index-logins.
    """
    session = Session(load_settings({"database": database}))
    run_id = reading.run_id_of(reading.resolve(agent_id))
    subjects = [access.read_subject(text) for text in typed]
    if revoke:
        _revoke(run_id, [subject for _, subject in subjects])
        return
    recorded = {each.subject for each in access.record(run_id)}  # on a cluster, perhaps another machine's paths
    for kind, subject in subjects:
        if kind == AccessKind.PATH and subject not in recorded and not Path(subject).exists():
            raise RetinueError(f"{subject} does not exist.")
    for kind, subject in subjects:
        for grant in access.allow(session, run_id, kind, subject, always=always):
            print_out(f"{subject} is {grant.origin}.")


def _revoke(run_id: str, subjects: list[str]) -> None:
    grants = [grant for grant in access.grants(run_id) if grant.subject in subjects]
    if unknown := set(subjects) - {grant.subject for grant in grants}:
        raise RetinueError(f"{min(unknown)} is not in the list that `retinue access {run_id}` shows as allowed.")
    for grant in grants:
        access.revoke(grant)
        print_out(f"{grant.subject} is no longer {grant.origin if not grant.learned else 'allowed'}.")
