"""The repository's own merge drivers. Each is a program that reads an agent's text, so it runs in the sandbox."""

import asyncio
import os
import re
import shlex
import tempfile
from collections.abc import Mapping
from pathlib import Path

from desktop_app.workspace.git.plumbing import index
from desktop_app.workspace.git.plumbing.location import Location
from desktop_app.workspace.git.plumbing.program import Program
from desktop_app.workspace.git.plumbing.settings import matching

_TIME_LIMIT = 300
_MARKER_SIZE = "7"
_FIRST_WORD = re.compile(r"""'([^']*)'|"([^"]*)"|(\S+)""")


class Drivers:
    """The merge drivers that git's settings define."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._settings = matching(location, r"^merge\.(.*\.driver|default)$")
        self._default = self._settings.pop("merge.default", "")

    @property
    def held_back(self) -> dict[str, str]:
        """The settings under which git reports a conflict wherever it would have run a driver."""
        return dict.fromkeys(self._settings, "exit 1")

    def commands(self, git: Program, paths: list[str]) -> dict[str, str]:
        """Give the driver's command for each of these paths that has one."""
        named = index.attribute(git, "merge", paths) if self._settings and paths else {}
        keys = {
            path: f"merge.{self._default if name == 'unspecified' else name}.driver" for path, name in named.items()
        }
        return {path: self._settings[key] for path, key in keys.items() if key in self._settings}

    def merge(
        self, command: str, path: str, blobs: Mapping[str, str | None], labels: tuple[str, str]
    ) -> tuple[str, bool]:
        """Merge the blobs that git's placeholders O, A and B stand for. Return the result, and whether it is clean."""
        git = self._location.git
        with tempfile.TemporaryDirectory(prefix="retinue-merge-") as name:
            folder = Path(name, "files")
            folder.mkdir()
            versions = {sign: git.run("cat-file", "blob", blob) if blob else b"" for sign, blob in blobs.items()}
            for sign, content in versions.items():
                (folder / sign).write_bytes(content)
            values = {sign: str(folder / sign) for sign in blobs}
            values |= {"P": path, "L": _MARKER_SIZE, "S": "base", "X": labels[0], "Y": labels[1], "%": "%"}
            filled = re.sub("%([OABPLSXY%])", lambda match: shlex.quote(values[match[1]]), command)
            is_clean = asyncio.run(_run(filled, self._location, folder))
            result = folder / "A"
            is_written = result.is_file() and not result.is_symlink()
            merged = result.read_bytes() if is_written else versions["A"]
            if not is_clean and merged == versions["A"]:
                merged = _with_markers(git, Path(name), versions, labels)
        return git.line("hash-object", "-w", "--no-filters", "--stdin", feed=merged), is_clean and is_written


def _with_markers(git: Program, folder: Path, versions: Mapping[str, bytes], labels: tuple[str, str]) -> bytes:
    """Merge as plain text, so that a driver which failed and wrote nothing does not hide the other side."""
    for sign, content in versions.items():
        (folder / sign).write_bytes(content)
    named = ("-L", labels[0], "-L", "base", "-L", labels[1])
    outcome = git.attempt("merge-file", "--stdout", *named, *(str(folder / sign) for sign in "AOB"), accept=range(256))
    return versions["A"] if outcome.returncode > 127 else outcome.stdout  # a binary file


async def _run(command: str, location: Location, writable: Path) -> bool:
    """Run a driver in the user's checkout, where its own scripts are, and which it cannot change."""
    from desktop_app.common import paths
    from desktop_app.config.settings import load_settings
    from desktop_app.store.engines.node import folder_mark
    from desktop_app.workspace import sandbox
    from desktop_app.workspace.files.visibility import visibility_of
    from desktop_app.workspace.process.cleanup import Owner, end_processes
    from desktop_app.workspace.process.commands import run_command
    from desktop_app.workspace.sandbox.filesystem.toolchains import needed_by_program

    settings = load_settings()
    if settings.sandbox and sandbox.probe() is not None:  # only the user's own setting lets it run unconfined
        return False
    first_word = _FIRST_WORD.match(command)
    program = Path(os.path.expanduser("".join(first_word.groups("")) if first_word else ""))  # noqa: PTH111
    confinement = sandbox.Confinement(
        writable=writable,
        read_only=(location.top, location.git_dir, *(needed_by_program(program) if program.is_absolute() else ())),
        hidden=(paths.data_folder(), paths.config_file()),
        temporary=writable.with_name("tmp"),
        cache=writable.with_name("cache"),
        visibility=visibility_of(settings, location.top),
    )
    owner = Owner(folder_mark(), writable.parent.name)
    try:
        result = await run_command(
            command,
            folder=location.top,
            search_path=os.environ.get("PATH", os.defpath),
            timeout=_TIME_LIMIT,
            owner=owner,
            confinement=confinement if settings.sandbox else None,
        )
    finally:
        end_processes(owner.node, [owner.agent_id])
    return result.exit_code == 0
