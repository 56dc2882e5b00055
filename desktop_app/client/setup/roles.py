"""The roles that a workspace's agents can have, and the editing of their files."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.common.files import write_atomically
from desktop_app.instructions import role_files, roles
from desktop_app.instructions.role_parser import read_role
from desktop_app.instructions.roles import Role
from desktop_app.plans import read_plan_file


@dataclass(frozen=True, slots=True)
class RoleView:
    name: str
    path: Path | None  # None for a built-in one
    role: Role | None  # None if its file is broken
    problems: tuple[str, ...]
    replaced: bool  # by a file with the same name


def names(workspace: Path | None) -> tuple[str, ...]:
    return tuple(roles.BUILT_IN | role_files.by_name(role_files.find(workspace)))


def listing(workspace: Path | None) -> list[RoleView]:
    files = role_files.find(workspace)
    in_use = roles.BUILT_IN | role_files.by_name(files)

    def view(name: str, path: Path | None, role: Role | None, problems: tuple[str, ...]) -> RoleView:
        return RoleView(name, path, role, problems, role is not None and in_use[name] is not role)

    built_in = [view(name, None, role, ()) for name, role in roles.BUILT_IN.items()]
    return built_in + [view(f.role.name if f.role else f.path.name, f.path, f.role, f.problems) for f in files]


def text_of(view: RoleView) -> str:
    if view.path is not None:
        return role_files.text_of(view.path)
    return _as_file(roles.BUILT_IN[view.name], view.name)


def review(text: str, path: Path) -> tuple[Role | None, list[str]]:
    """Parse a role's unsaved text into the role that it would give, and its problems."""
    try:
        return read_role(text, path.stem)
    except RetinueError as error:
        return None, [str(error)]


def create(name: str, workspace: Path | None, like: Role) -> Path:
    """Write a new role file in the workspace, or with None in the user's own folder."""
    name = name.strip()
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise RetinueError("A role's name has up to 64 letters, digits and hyphens.")
    path = (role_files.project_folder(workspace) if workspace else role_files.own_folder()) / f"{name}.md"
    if path.exists():
        raise RetinueError(f"{path} exists already.")
    save(path, _as_file(like, name))
    return path


def save(path: Path, text: str, *, over: str | None = None) -> None:
    """Write a role's file, unless it no longer holds `over`, the text that was edited."""
    if over is not None and path.exists() and read_plan_file(path) != over:
        raise RetinueError(f"{path} has been changed by another program. Copy your text, then choose Revert.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path.resolve(), text.encode(errors="replace"))
    except OSError as error:
        raise RetinueError(f"Cannot write {path}: {error.strerror}.") from None


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise RetinueError(f"Cannot delete {path}: {error.strerror}.") from None


def with_patterns(tools: Iterable[str], patterns: Mapping[str, Sequence[str]]) -> list[str]:
    """Write the tools as a role's file has them, such as `shell(git diff:*)`."""
    return [f"{tool}({', '.join(patterns[tool])})" if tool in patterns else tool for tool in tools]


def _as_yaml(names: Iterable[str]) -> str:
    return ", ".join(json.dumps(name, ensure_ascii=False) if "(" in name or name == "*" else name for name in names)


def _as_file(role: Role, name: str) -> str:
    lines = [f"name: {name}", f"description: {' '.join(role.description.split())}"]
    denied = [*role.denied, *with_patterns(role.never, role.never)]
    if role.server_tools == ("*",):  # a list of tools would leave out those of MCP servers
        denied += [tool for tool in roles.EVERYTHING if tool not in role.tools]
    else:
        chosen = [tool for tool in (*role.tools, *role.server_tools) if tool not in roles.ALWAYS]
        lines.append(f"tools: [{_as_yaml(with_patterns(chosen, role.only))}]")
    if denied:
        lines.append(f"disallowedTools: [{_as_yaml(denied)}]")
    if role.effort:
        lines.append(f"effort: {role.effort}")
    return "\n".join(["---", *lines, f"model: {role.model or 'inherit'}", "---", "", role.instructions, ""])
