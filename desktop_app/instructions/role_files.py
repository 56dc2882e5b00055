"""Finds the roles that a person and a project keep as files."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.instructions.role_parser import read_role
from desktop_app.instructions.roles import Role
from desktop_app.plans import read_plan_file

LARGEST_FILE = 200_000
MOST_FILES = 500  # in one folder


@dataclass(frozen=True, slots=True)
class RoleFile:
    path: Path
    role: Role | None  # None if the file is broken
    problems: tuple[str, ...]

    @property
    def warnings(self) -> list[str]:
        lead = f"In the role file {self.path}:" if self.role else f"The role file {self.path} was skipped."
        return [f"{lead} {problem}" for problem in self.problems]


def own_folder() -> Path:
    return paths.data_folder() / "agents"


def claude_folder() -> Path:
    """Give the folder of the person's own files for Claude Code."""
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser()


def project_folder(workspace: Path) -> Path:
    return workspace / ".retinue" / "agents"


def find(workspace: Path | None) -> list[RoleFile]:
    """Read the project's role files, then the person's. Where names are the same, the earlier file counts."""
    in_project = [project_folder(workspace), workspace / ".claude" / "agents"] if workspace else []
    folders = dict.fromkeys([*in_project, own_folder(), claude_folder() / "agents"])
    return [file for folder in folders for file in _files_in(folder)]


def by_name(files: list[RoleFile]) -> dict[str, Role]:
    found: dict[str, Role] = {}
    for file in files:
        if file.role is not None:
            found.setdefault(file.role.name, file.role)
    return found


def _files_in(folder: Path) -> Iterator[RoleFile]:
    listed = sorted(
        Path(place, name)
        for place, folders, files in os.walk(folder)  # Path.rglob fails if a folder goes meanwhile
        for name in (*folders, *files)
        if name.lower().endswith(".md") and not name.lower().startswith(("readme", "."))
    )
    yield from map(read, listed[:MOST_FILES])
    if len(listed) > MOST_FILES:
        yield RoleFile(listed[MOST_FILES], None, (f"So were those after it: a folder may have {MOST_FILES} roles.",))


def text_of(path: Path) -> str:
    if path.is_file() and path.stat().st_size > LARGEST_FILE:
        raise RetinueError(f"It is larger than {LARGEST_FILE // 1000} kB, the limit for a role.")
    return read_plan_file(path)


def read(path: Path) -> RoleFile:
    try:
        role, notes = read_role(text_of(path), path.stem)
    except RetinueError as error:
        return RoleFile(path, None, (str(error).replace(str(path), "It"),))
    return RoleFile(path, role, tuple(notes))
