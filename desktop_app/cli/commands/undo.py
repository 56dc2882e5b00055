import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import confirm, listed, print_err, print_out
from desktop_app.cli.steps import resolve, step_arguments
from desktop_app.client.queries import taken
from desktop_app.client.session import Session
from desktop_app.client.undo import dropping, undoing
from desktop_app.client.undo.history import ConflictError
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import load_settings

CONFLICT = 1


@click.command("undo")
@step_arguments
@click.option("--file", "path", metavar="PATH", help="Drop only the changes to this file, as retinue diff names it.")
@click.option("--hunk", "number", type=click.IntRange(1), metavar="N", help="Drop only that file's Nth hunk.")
@click.option("--put-back", is_flag=True, help="Put back what was last undone or dropped.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@database_option
def command(
    agent_id: str,
    step_id: str | None,
    path: str | None,
    number: int | None,
    put_back: bool,
    yes: bool,
    database: str | None,
) -> int:
    """Take a step, a file or a hunk off a run's branch."""
    if number and (put_back or not path):
        raise click.UsageError("--hunk goes with --file, and not with --put-back.")
    Session(load_settings({"database": database}))
    run_id, agent_id = resolve(agent_id, step_id)
    path = path.removeprefix("./") if path else None
    try:
        if put_back:
            _put_back(run_id, agent_id, path)
            return 0
        if path:
            _drop(agent_id, path, number)
        else:
            _undo(agent_id, yes)
    except ConflictError as error:
        print_err(str(error))
        return CONFLICT
    print_out(f"To put it back: retinue undo {agent_id} --put-back")
    return 0


def _undo(agent_id: str, yes: bool) -> None:
    if not yes:
        sections = undoing.preview(agent_id).sections()
        confirm("\n".join(f"{heading}{listed(names)}" for heading, names in sections), "Undo")
    done = undoing.undo(agent_id)
    print_out(f"Undid {done.name}.{listed(done.files)}")
    if done.is_applied:
        print_out("Your own files keep its work until you apply again.")


def _drop(agent_id: str, path: str, number: int | None) -> None:
    file = dropping.find(agent_id, path)
    hunks = file.hunks()
    if number and number > len(hunks):
        raise RetinueError(f"There is no hunk {number} in {path}, which has {len(hunks)}.")
    dropping.drop(agent_id, file, hunks[number - 1] if number else None)
    print_out(f"Dropped hunk {number} of {path}." if number else f"Dropped the changes to {path}.")


def _put_back(run_id: str, agent_id: str, path: str | None) -> None:
    for each in taken.of_run(run_id):
        if agent_id in (run_id, *each.agent_ids) and path in (None, each.path):
            undoing.put_back(run_id, each.id)
            print_out(f"Put back {each.what}.")
            return
    raise RetinueError("There is nothing to put back.")
