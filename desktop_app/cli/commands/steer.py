from pathlib import Path

import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import print_err, print_out
from desktop_app.client.plans import editing
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.config.settings import database_setting


@click.command("steer")
@click.argument("file", metavar="PLAN", type=click.Path(path_type=Path, readable=False))
@click.option("--workspace", default=".", type=click.Path(path_type=Path), help="The project's folder.  [default: .]")
@click.option("--run", "run_id", metavar="ID", help="The run to steer, if it was not started from this file.")
@database_option
def command(file: Path, workspace: Path, run_id: str | None, database: str | None) -> None:
    """Have a run that is under way follow its edited plan."""
    session = Session(database_setting(database))
    run_id, news = editing.steer(file, workspace, run_id and reading.run_id_of(reading.resolve(run_id)))
    print_out(news)
    for step in reading.tree(session, run_id).children:
        if step.is_reworded:
            print_err(f"To do step {step.step_id} with its new words: retinue redo {step.id}")
    if reading.run(session, run_id).pause:
        print_err(f"The run is paused. To go on: retinue resume {run_id}")
