"""Runs `setup`, `check` and git hooks for a person, with no engine, under the rules that hold for a run's own."""

import asyncio
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import Settings
from desktop_app.domain.asks import AccessKind, Rights
from desktop_app.store.agents import asks, queries
from desktop_app.store.db.tables import Run
from desktop_app.store.engines.node import folder_mark
from desktop_app.workspace import locations, sandbox
from desktop_app.workspace.files.visibility import visibility_of
from desktop_app.workspace.git import Worktree
from desktop_app.workspace.process.cleanup import Owner, end_processes
from desktop_app.workspace.process.commands import run_command
from desktop_app.workspace.project import approval
from desktop_app.workspace.project.environments import program_folders
from desktop_app.workspace.sandbox.observer import Observer, granted
from desktop_app.workspace.sandbox.proxy.user_settings import read_user_settings

_QUOTED_OUTPUT = 8000


@dataclass(frozen=True)
class ProjectCommands:
    run: Run
    worktree: Worktree

    @cached_property
    def settings(self) -> Settings:
        return Settings.of_run(self.run.settings)

    @property
    def temporary(self) -> Path:
        return locations.scratch(self.run.id, self._owner.agent_id)

    def temporary_as_seen(self, *, confined: bool) -> Path:
        return Path("/tmp") if confined and sys.platform == "linux" else self.temporary

    def search_path(self) -> str:
        """Give the PATH, with what `setup` installed first."""
        installed = program_folders(self.worktree.folder, self.settings.setup)
        return os.pathsep.join([*map(str, installed), self.run.search_path])

    def run_own(self, name: str, command: str) -> tuple[bool, str]:
        """Run the project's `setup` or `check`. Return whether it passed, and its output."""
        confined = is_sandboxed(self.run)
        prefix = approval.prefix(self.settings)
        if not confined and not asks.is_allowed(self.run, Rights.UNSANDBOXED, prefix):
            why = sandbox.probe() or ""
            raise RetinueError(f"Nobody has allowed this run's {name} outside the sandbox, and there is none. {why}")
        try:
            return self.execute(name, command, self.worktree.folder, confined=confined)
        finally:
            self.clear()

    def execute(
        self, name: str, command: str, folder: Path, *, confined: bool, readable: Iterable[Path] = ()
    ) -> tuple[bool, str]:
        """Run a command, and end what it left running. Its temporary folder stays until `clear`."""
        try:
            return asyncio.run(self._execute(name, command, folder, confined, readable))
        finally:
            end_processes(self._owner.node, [self._owner.agent_id])

    async def _execute(
        self, name: str, command: str, folder: Path, confined: bool, readable: Iterable[Path]
    ) -> tuple[bool, str]:
        observer = Observer(queries.get(self.run.id), name, read_user_settings()) if confined else None
        result = await run_command(
            command,
            folder=folder,
            search_path=self.run.search_path if name == "setup" else self.search_path(),
            timeout=self.settings.agent_timeout,
            owner=self._owner,
            confinement=self._confinement(name, observer, readable) if observer else None,
            memory_limit=self.settings.command_memory,
        )
        ending = f"Exit code {result.exit_code}" if result.exit_code is not None else f"Ended: {result.ended_for}"
        lines = [result.output.rstrip()[-_QUOTED_OUTPUT:], observer.refusals() if observer else "", f"[{ending}.]"]
        return result.exit_code == 0, "\n".join(filter(None, lines))

    def clear(self) -> None:
        """End what a command has left running, also one whose client was killed, and delete its temporary folder."""
        end_processes(self._owner.node, [self._owner.agent_id])
        locations.remove_scratch(self.run.id, self._owner.agent_id)

    @cached_property
    def _owner(self) -> Owner:
        # Not the engine's mark, since an engine that starts ends every process which has that.
        return Owner(f"{folder_mark()}-client", f"for-{self.worktree.path.name}")

    def _confinement(self, name: str, observer: Observer, readable: Iterable[Path]) -> sandbox.Confinement:
        worktree = self.worktree
        visibility = visibility_of(
            self.settings,
            Path(self.run.workspace),
            checkout=worktree.repository.top,
            worktree=worktree.path,
            allowed=[*granted(self.run, AccessKind.PATH), *readable],
        )
        return sandbox.Confinement(
            writable=worktree.path,
            read_only=(worktree.repository.git_dir,),
            hidden=(paths.data_folder(), paths.config_file()),
            temporary=self.temporary,
            cache=locations.scratch(self.run.id, "cache"),
            index_logins=name == "setup" and bool(granted(self.run, AccessKind.LOGINS)),
            visibility=visibility,
            git_entry=worktree.git_dir,
            gateway=observer.gateway,
        )


def is_sandboxed(run: Run) -> bool:
    return Settings.of_run(run.settings).sandbox and sandbox.probe() is None
