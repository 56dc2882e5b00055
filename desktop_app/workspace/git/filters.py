"""The repository's clean and smudge filters, such as git-crypt's and LFS's."""

import re
import shlex
from collections import defaultdict
from collections.abc import Mapping

from desktop_app.workspace.git.plumbing import index
from desktop_app.workspace.git.plumbing.index import Difference
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import Program
from desktop_app.workspace.git.plumbing.settings import matching

LFS = "lfs"
# Where such a filter is named and not set up, as in a locked repository, git would store the file as it is.
_VITAL = re.compile("lfs|crypt|sops|secret|vault", re.IGNORECASE)


class Filters:
    """The filters that git's settings define for the user's checkout."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._commands: dict[str, dict[str, str]] = defaultdict(dict)
        for setting, command in matching(location, r"^filter\..*\.(clean|smudge|process)$").items():
            name, _, role = setting.removeprefix("filter.").rpartition(".")
            self._commands[name][role] = command

    @property
    def names(self) -> list[str]:
        """The names of the filters that change what git stores."""
        return sorted(name for name, roles in self._commands.items() if roles.get("clean") or roles.get("process"))

    @property
    def in_worktree(self) -> dict[str, str]:
        """The settings under which each filter starts in the user's checkout, and so runs no script of an agent's."""
        top = shlex.quote(str(self._location.top))
        git_dir = shlex.quote(str(self._location.checkout_git_dir))
        prelude = f"cd {top} || exit; unset GIT_INDEX_FILE; export GIT_DIR={git_dir} GIT_WORK_TREE={top}; "
        settings = {}
        for name, roles in self._commands.items():
            for role, command in roles.items():
                escaped = prelude if role == "process" else prelude.replace("%", "%%")
                settings[f"filter.{name}.{role}"] = command and escaped + command
        if LFS in self._commands:  # it has to see the worktree's files, and runs nothing that they name
            settings |= {"filter.lfs.clean": "", "filter.lfs.smudge": "", "filter.lfs.required": "true"}
            settings["filter.lfs.process"] = "git-lfs filter-process"
        return settings

    @property
    def storing(self) -> dict[str, str]:
        """The settings under which a filter's failure is an error. Git would otherwise store the file unfiltered."""
        return {f"filter.{name}.required": "true" for name in self.names}

    def lacking(self, git: Program, changes: Mapping[str, Difference]) -> dict[str, str]:
        """Find the changed files that must not be stored without a filter which is not set up here, and name it."""
        stored = {change.old.object_id for change in changes.values()}
        written = [name for name, change in changes.items() if change.new.exists and change.new.object_id not in stored]
        return {
            path: name
            for path, name in (index.attribute(git, "filter", written) if written else {}).items()
            if name not in self.names and (name in self._location.filters or _VITAL.search(name))
        }
