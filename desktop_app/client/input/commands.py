"""Finds the `/` commands that a project and a person keep as files. Each of these blocks."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from desktop_app.client.input import mentions
from desktop_app.common.errors import RetinueError
from desktop_app.instructions import role_files
from desktop_app.instructions.slash_commands import SlashCommand, read_command
from desktop_app.plans import read_plan_file
from desktop_app.workspace.files.access import FileAccess

LARGEST_FILE = 200_000
_MOST_FILES = 500  # in one folder


def files(project: FileAccess | None) -> dict[str, Path]:
    """Find each command's file by its name. The project's go before the person's."""
    folders = [project.root / ".claude"] if project else []
    found: dict[str, Path] = {}
    for folder in (*folders, role_files.claude_folder()):
        for name, path in _files_in(folder):
            found.setdefault(name, path)
    return found


def _files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    top = folder / "commands"
    listed = sorted(Path(place, name) for place, _, names in os.walk(top) for name in names if name.endswith(".md"))
    for path in listed[:_MOST_FILES]:
        yield ":".join(path.relative_to(top).with_suffix("").parts), path
    for path in sorted(folder.glob("skills/*/SKILL.md"))[:_MOST_FILES]:
        yield path.parent.name, path


def full_name(typed: str, names: Collection[str]) -> str | None:
    """Find the command that was meant. One in a folder needs the folder's name only if another shares its own."""
    if typed in names:
        return typed
    short = [name for name in names if name.rpartition(":")[2] == typed]
    if len(short) > 1:
        raise RetinueError(f"/{typed} could be {' or '.join(f'/{name}' for name in short)}. Name one of them.")
    return short[0] if short else None


def read(name: str, path: Path, project: FileAccess | None) -> SlashCommand:
    """Read a command. One of the project's may not be a link to a file that is hidden, or outside it."""
    try:
        if project and not path.is_relative_to(role_files.claude_folder()):
            path = project.readable(path.relative_to(project.root).as_posix())
            if path.suffix != ".md":
                raise RetinueError("It is a link to a file that is not Markdown.")
        if path.is_file() and path.stat().st_size > LARGEST_FILE:
            raise RetinueError(f"It is larger than {LARGEST_FILE // 1000} kB, the limit for a command.")
        return read_command(name, read_plan_file(path))
    except RetinueError as error:
        raise RetinueError(f"/{name} cannot be used. {mentions.cause(error)}") from None


def offered(project: FileAccess | None) -> list[SlashCommand]:
    found = []
    for name, path in files(project).items():
        with suppress(RetinueError):  # using it says why
            found.append(read(name, path, project))
    return [command for command in found if command.is_offered and " " not in command.name]
