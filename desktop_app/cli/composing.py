"""The option with which a prompt or a message gets images, and completion of its `@` paths and `/` commands."""

from collections.abc import Sequence
from pathlib import Path

import click

from desktop_app.client.input import attachments, composing, mentions
from desktop_app.client.input.places import Place
from desktop_app.client.session import Session
from desktop_app.client.views import Image
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import load_settings

_MOST_OFFERED = 200

image_option = click.option(
    "--image",
    "image_files",
    metavar="FILE",
    multiple=True,
    type=click.Path(path_type=Path, readable=False),
    help="An image to send along. It can be repeated.",
)


def read_images(files: Sequence[Path]) -> list[Image]:
    attachments.check_count(len(files))
    return [attachments.image_from_file(file) for file in files]


def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
    """Complete a text's last word in the shell, from the workspace that was named or else the current folder."""
    before, space, word = typed.rpartition(" ")
    is_command = word.startswith("/") and not space
    if not is_command and not word.startswith("@"):
        return []
    place = Place(Path(context.params.get("workspace") or ".").resolve())
    try:
        session = Session(load_settings(), verify=False)
        if is_command:
            offered = [f"/{command.name}" for command in composing.offered_commands(session, place)]
        else:
            names = composing.paths(session, place)
            offered = [mentions.written(name) for name in names if name[:-1].count("/") == word.count("/")]
    except RetinueError:
        return []
    return [before + space + each for each in offered if each.startswith(word)][:_MOST_OFFERED]
