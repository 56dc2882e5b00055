"""What an MCP server or an outside agent may see in the sandbox, beyond what a command does."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread
from desktop_app.config import programs
from desktop_app.engine.job import Job
from desktop_app.store.agents import entries
from desktop_app.workspace.sandbox.confinement import Confinement, real
from desktop_app.workspace.sandbox.filesystem.installations import project_around
from desktop_app.workspace.sandbox.filesystem.toolchains import needed_by_program


def is_confined(job: Job, program: programs.McpServer | programs.AcpAgent) -> bool:
    return job.sandboxed and program.sandbox


async def is_on_users_files(job: Job) -> bool:
    """Tell whether a program would start with nothing that an agent wrote, such as a hook in the project's settings."""
    if job.agent.outside or job.conversation.call_ids:
        return False
    is_untouched = not entries.has_calls(job.run.id)
    if job.worktree is None or job.tree is None or job.branch is None:
        return is_untouched
    if job.tree.freed_at and not is_untouched:  # its ignored files have been another agent's
        return False
    return await in_daemon_thread(job.worktree.equals, job.branch.start, job.copied)


def widened(
    confinement: Confinement, executable: str, *, named: Iterable[str] = (), writable: Iterable[str] = ()
) -> Confinement:
    """Add a program's installation, and what the user's settings name for it. This blocks.

    `named` are its arguments and variables, of which those that are full paths can be read.
    """
    tops = [real(top) for top in (confinement.writable, confinement.visibility.checkout) if top]

    def is_elsewhere(path: Path) -> bool:
        return not any(way.is_relative_to(top) for way in (path, *map(real, (path, *path.parents))) for top in tops)

    folders = [Path(os.path.expanduser(name)) for name in writable]  # noqa: PTH111 (never raises)
    for folder in folders:
        if (
            not folder.is_absolute()
            or not is_elsewhere(folder)
            or any(top.is_relative_to(real(folder)) for top in tops)
        ):
            raise RetinueError(f"Its writable should hold full paths apart from the workspace, and {folder} is not.")
        try:
            if not folder.exists():
                folder.mkdir(parents=True)
        except OSError as error:
            raise RetinueError(f"Its writable folder {folder} could not be made: {error.strerror}.") from None
    paths = [Path(text.rpartition("=")[2]) for text in named]
    readable = [_with_project(path) for path in paths if path.is_absolute() and os.path.exists(path)]  # noqa: PTH110
    # An agent could make a program in its own files lead anywhere.
    is_agents = any(real(folder) == real(confinement.writable) for folder in Path(executable).parents)
    installed = [] if is_agents else needed_by_program(Path(executable))
    shown = (*confinement.visibility.readable, *filter(is_elsewhere, readable))
    return replace(
        confinement,
        read_only=(*confinement.read_only, *(path for path in installed if real(path) not in tops)),
        also_writable=(*confinement.also_writable, *folders),
        visibility=replace(confinement.visibility, readable=shown),
    )


def _with_project(path: Path) -> Path:
    """Widen a script's path to its project, since it needs the modules around it."""
    is_script = path.suffix in (".py", ".js", ".mjs", ".cjs", ".ts", ".rb")
    if is_script and "node_modules" in path.parts:
        return Path(*path.parts[: path.parts.index("node_modules") + 1])
    return (project_around(path.parent) or path) if is_script else path
