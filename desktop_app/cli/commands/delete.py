import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import confirm, listed, one_line, print_out
from desktop_app.client.session import Session
from desktop_app.client.storage import deleting
from desktop_app.config.settings import load_settings


@click.command("delete")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--keep-branch", is_flag=True, help="Keep work that is not applied, to reach it with git.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@database_option
def command(ids: tuple[str, ...], keep_branch: bool, yes: bool, database: str | None) -> None:
    """Delete runs and plans, with their branches, worktrees and logs."""
    Session(load_settings({"database": database}))
    stakes = deleting.stakes(*deleting.resolve(ids))
    kinds = ("plan", stakes.plans), ("run", stakes.runs)
    going = listed(f"{kind:<4}  {key}  {one_line(name, 60)}" for kind, named in kinds for key, name in named.items())
    if not yes:
        said = stakes.sentences()
        if stakes.has_unapplied_work:
            said.append("Unapplied work is kept." if keep_branch else "Unapplied work goes too, but for --keep-branch.")
        confirm("\n".join([f"To be deleted:{going}", *said]), "Delete")
    staying = deleting.delete(stakes, discard=not keep_branch)
    print_out(f"Deleted:{going}")
    if staying:
        print_out(f"These branches stay:{listed(staying)}")
    if stakes.drives:
        print_out(f"The published copy stays on:{listed(stakes.drives)}")
