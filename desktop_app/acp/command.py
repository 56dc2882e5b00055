"""Builds the command that starts an outside program from its settings."""

import contextlib
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from desktop_app.acp.events import ProgramError
from desktop_app.acp.home import Home
from desktop_app.common.errors import RetinueError
from desktop_app.config.programs import AcpAgent, expanded
from desktop_app.domain.messages import clean_text
from desktop_app.workspace.process.cleanup import HAS_PROCESS_GROUPS, Owner
from desktop_app.workspace.process.environment import search_path_outside
from desktop_app.workspace.process.piped import ProgramSpec

_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_SHORTEST_SECRET = 8  # a placeholder such as "ollama" would be blanked out of every result
_BY_ENV = re.compile(r"#!\s*\S*/env\s+(?:-S\s+)?(\S.*)")


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    launch: ProgramSpec
    secrets: frozenset[str]
    home: Home | None = None

    def without_secrets(self, text: str) -> str:
        for secret in sorted(self.secrets, key=len, reverse=True):
            text = text.replace(secret, "[key]")
        return clean_text(text)


def command_for(name: str, program: AcpAgent, folder: Path, search_path: str, owner: Owner) -> Command:
    """Build a program's command. It gets a shell command's environment, which holds no key, and then its own `env`."""
    if not HAS_PROCESS_GROUPS:
        raise ProgramError("Outside agents run only on Linux and macOS.")
    try:
        executable, *arguments = (expanded(word, os.environ) for word in (program.command, *program.args))
        own = {variable: expanded(value, os.environ) for variable, value in program.env.items()}
    except RetinueError as error:
        raise ProgramError(f"The outside agent {name} could not start. {error}") from None
    folders = search_path_outside(own.get("PATH", search_path), [folder])
    found = _find(name, os.path.expanduser(executable), folders)  # noqa: PTH111 (never raises)
    secrets = {
        value
        for variable, value in own.items()
        if _SECRET_NAME.search(variable) and len(value) >= _SHORTEST_SECRET and not value.startswith("/")
    }
    return Command(name, ProgramSpec([found, *arguments], own, folder, search_path, owner), frozenset(secrets))


def with_programs_first(launch: ProgramSpec, folders: Sequence[Path]) -> ProgramSpec:
    """Put a project's programs first on the PATH, for the commands that the program runs. This blocks.

    A script keeps the interpreter that it would have had. A PATH in its `env` stays as it is.
    """
    if not folders or "PATH" in launch.variables:
        return launch
    interpreter: list[str] = []
    with contextlib.suppress(OSError), Path(launch.arguments[0]).open("rb") as script:
        if by_name := _BY_ENV.match(os.fsdecode(script.readline(256))):
            name, *options = by_name[1].split()
            found = shutil.which(name, path=search_path_outside(launch.search_path, [launch.folder]))
            if found is None:
                return launch
            interpreter = [found, *options]
    search_path = os.pathsep.join([*map(str, folders), launch.search_path])
    return replace(launch, arguments=[*interpreter, *launch.arguments], search_path=search_path)


def _find(name: str, executable: str, search_path: str) -> str:
    """Find the executable. A relative path is refused, since it could name a file that an agent wrote."""
    found = shutil.which(executable, path=search_path)
    if found is None or not Path(found).is_absolute():
        way = "put its arguments in args" if " " in executable else "give its full path in acp_agents"
        raise ProgramError(
            f"The outside agent {name} could not start: there is no program {executable}. Install it, or {way}."
        )
    return found
