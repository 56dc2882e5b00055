import time

import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import json_option, one_line, print_json, print_out
from desktop_app.client.session import Session
from desktop_app.client.storage import sizes
from desktop_app.common import paths
from desktop_app.config.settings import load_settings


@click.command("storage")
@json_option
@database_option
def command(as_json: bool, database: str | None) -> None:
    """List what each run and plan takes on disk, the largest first."""
    found = sizes.measure(Session(load_settings({"database": database}), verify=False))
    runs = sorted(found.runs, key=lambda measured: -measured[1])
    plans = sorted(found.plans, key=lambda measured: -measured[1])
    if as_json:
        listed_runs = [{"id": run.id, "name": run.name, "bytes": size} for run, size in runs]
        listed_plans = [{"id": plan.id, "title": plan.title, "bytes": size} for plan, size in plans]
        return print_json({"bytes": found.total, "runs": listed_runs, "plans": listed_plans})
    for run, size in runs:
        print_out(_line(size, "run", run.id, run.created_at, run.name) + f"  ({run.origin})" * bool(run.origin))
    for plan, size in plans:
        print_out(_line(size, "plan", plan.id, plan.updated_at, plan.title))
    return print_out(f"{sizes.in_words(found.total):>9}  in all, in {paths.data_folder()}")


def _line(size: int, kind: str, key: str, at: float, name: str) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(at))
    return f"{sizes.in_words(size):>9}  {kind:<4}  {key}  {when}  {one_line(name, 60)}"
