import sys

import click

from desktop_app.cli.options import database_option
from desktop_app.cli.output import escape_controls, print_err
from desktop_app.client.changes import diffs, review
from desktop_app.client.queries import reading
from desktop_app.client.session import Session
from desktop_app.config.settings import load_settings

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


@click.command("diff")
@click.argument("agent_id", metavar="ID")
@click.option("--stat", is_flag=True, help="List the files with their line counts instead.")
@database_option
def command(agent_id: str, stat: bool, database: str | None) -> None:
    """Print a run's or a step's changes. Piped, this is a patch for `git apply`."""
    Session(load_settings({"database": database}), verify=False)
    agent_id = reading.resolve(agent_id)
    if stat:
        for file in review.require_work(agent_id).files:
            counts = "binary" if file.binary else f"+{file.added} -{file.removed}"
            click.echo(f"{counts:>14}  " + escape_controls(file.path.replace("\n", "\\n")))
        return
    on_terminal = sys.stdout.isatty()
    patches = [file.patch or b"" for file in diffs.patches(agent_id, binary=not on_terminal)]
    for patch in patches:
        click.echo(_for_terminal(patch) if on_terminal else patch, nl=False)
    if not patches:
        print_err("No file was changed.")


def _for_terminal(patch: bytes) -> str:
    shown = []
    in_hunks = False
    for line in patch.decode(errors="backslashreplace").split("\n")[:-1]:
        in_hunks = in_hunks or line.startswith("@@ ")
        colour = _COLOURS.get(line[:1]) if in_hunks else None
        text = escape_controls(line)
        shown.append(click.style(text, fg=colour, bold=not in_hunks) if colour or not in_hunks else text)
    return "\n".join(shown) + "\n"
