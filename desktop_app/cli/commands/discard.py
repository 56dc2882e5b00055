import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import confirm, listed, print_out
from desktop_app.client.changes import discarding
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import load_settings


@click.command("discard")
@click.argument("agent_id", metavar="ID")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@database_option
def command(agent_id: str, yes: bool, database: str | None) -> None:
    """Remove a run's own work that has not been applied."""
    Session(load_settings({"database": database}))
    agent_id = reading.resolve(agent_id)
    if (run_id := reading.run_id_of(agent_id)) != agent_id:
        raise RetinueError(
            f"That is one agent of the run {run_id}, and only a whole run can be discarded. "
            "To take back one step, use retinue undo."
        )
    shown = None
    if not yes:
        preview = discarding.preview(agent_id)
        confirm("\n".join(f"{heading}{listed(names)}" for heading, names in preview.sections()), "Discard")
        shown = preview.tip
    done = discarding.discard(agent_id, shown=shown)
    print_out("Discarded. Its transcripts are kept.")
    if done.staying:
        print_out(f"These branches stay, since they hold your work or another run's:{listed(done.staying)}")
    if done.kept_files:
        print_out(f"These files keep its changes, since later work stands on them:{listed(done.kept_files)}")
    if done.backup:
        print_out(f"The files that this replaced are in {done.backup}.")
