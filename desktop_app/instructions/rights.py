"""What an agent may do with a tool that its role, or that of an agent above it, has only in part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.instructions import command_rules, path_rules
from desktop_app.instructions.roles import Role

_LOOKING = ("read_file", "list_files", "search")
_PLAIN_COMMANDS = (
    "Use plain words and quotes, with no substitution, redirection or variable. "
    "Each command in a list or a pipe must be allowed."
)
# Claude Code's names for its own agents.
_ROLE_NAMES = {"explore": "explorer", "plan": "planner", "general-purpose": "worker"}


@dataclass(frozen=True, slots=True)
class RoleRights:
    roles: Sequence[Role]  # each must agree
    project: Path

    def is_limited(self, tool: str) -> bool:
        return any(self._rules(tool))

    @property
    def limits_reading(self) -> bool:
        return any(map(self.is_limited, _LOOKING))

    def may_read(self, path: str) -> bool:
        """Tell whether a list, a search or a diff may show this path, which is relative to the workspace."""
        return all(self._permits(tool, path, [path]) for tool in _LOOKING)

    def check_command(self, command: str) -> None:
        for allowed, denied in self._rules("shell"):
            try:
                command_rules.check(command, allowed, denied)
            except RetinueError as reason:
                raise RetinueError(f"The command was not run: {reason}. {self.describe('shell')}") from None

    def check_path(self, tool: str, typed: str, real: str) -> None:
        """Raise RetinueError unless the tool may be used there. `real` is where the links in `typed` lead."""
        if not self._permits(tool, real, [typed, real]):
            raise RetinueError(f"You may not use {tool} on {typed}. {self.describe(tool)}")

    def check_launch(self, role: str) -> None:
        for allowed, denied in self._rules("run_agents"):
            if (allowed and not _names(allowed, role)) or _names(denied, role):
                raise RetinueError(f"You may not launch the role {role}. {self.describe('run_agents')}")

    def describe(self, tool: str) -> str:
        """Say for the model what limits the tool, if anything does."""
        what = {"shell": "commands", "run_agents": "roles", "delegate_subagent": "roles"}.get(tool, "paths")
        sentences = []
        for allowed, denied in self._rules(tool):
            if allowed:
                sentences.append(f"Only these {what} are allowed: {_listed(tool, allowed)}.")
            if denied:
                sentences.append(f"These {what} are refused: {_listed(tool, denied)}.")
        if sentences and tool == "shell":
            sentences.append(_PLAIN_COMMANDS)
        return " ".join(dict.fromkeys(sentences))

    def _permits(self, tool: str, real: str, names: Sequence[str]) -> bool:
        return all(
            (not allowed or any(path_rules.allows(pattern, real, self.project) for pattern in allowed))
            and not any(path_rules.denies(pattern, name, self.project) for pattern in denied for name in names)
            for allowed, denied in self._rules(tool)
        )

    def _rules(self, tool: str) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
        for role in self.roles:
            if tool in role.only or tool in role.never:
                yield role.only.get(tool, ()), role.never.get(tool, ())


def _names(patterns: Sequence[str], role: str) -> bool:
    return any(role.casefold() in (name, _ROLE_NAMES.get(name)) for name in map(str.casefold, patterns))


def _listed(tool: str, patterns: Sequence[str]) -> str:
    if tool == "shell":
        patterns = [pattern.removesuffix(":*") + " *" if pattern.endswith(":*") else pattern for pattern in patterns]
    return ", ".join(f"`{pattern}`" for pattern in patterns)
