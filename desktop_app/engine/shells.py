"""Where, and with which rights, an agent's commands and the project's own run."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from desktop_app import paths
from desktop_app.engine.job import Job
from desktop_app.store.records import Rights
from desktop_app.threads import in_daemon_thread, uninterrupted_thread
from desktop_app.tools.paging import shortened
from desktop_app.workspace import places
from desktop_app.workspace.commands import CommandResult, run_command
from desktop_app.workspace.processes import Owner, end_processes
from desktop_app.workspace.sandbox import Confinement
from desktop_app.workspace.visibility import visibility_of

_QUOTED_OUTPUT = 8000


@contextlib.asynccontextmanager
async def turn(job: Job) -> AsyncIterator[None]:
    """One of `command_limit`."""
    commands = job.services.commands
    job.show("Waiting for other commands to end." if commands.full else "")
    with job.excused():
        await commands.enter()
    job.show()
    try:
        yield
    finally:
        commands.leave()


async def run_for_agent(job: Job, command: str, timeout: float, rights: Rights | None) -> CommandResult:
    job.services.have_run_commands.add(job.agent.id)
    return await _run(job, command, timeout, rights, job.agent.id)


async def run_setup(job: Job, command: str, *, on_users_files: bool) -> tuple[bool, str]:
    """Run `setup`, with the network. `on_users_files` means that no agent has changed the files that it runs on."""
    return await run_for_project(job, "setup", command, Rights.NETWORK)


async def run_for_project(job: Job, name: str, command: str, rights: Rights | None = None) -> tuple[bool, str]:
    """Run `setup` or `check`, leaving no process behind. Returns whether it passed, and its output."""
    owner = f"{job.agent.id}-{name}"
    async with turn(job):
        job.show(f"Running {name}: {command}")
        try:
            with job.excused():
                result = await _run(job, command, job.settings.agent_timeout, rights, owner)
        finally:
            await uninterrupted_thread(end_and_clear, job.services.mark, job.run.id, owner)
    job.show()
    ending = f"Exit code {result.exit_code}" if result.exit_code is not None else f"Ended: {result.ended_for}"
    return result.exit_code == 0, f"{shortened(result.output.rstrip(), _QUOTED_OUTPUT)}\n[{ending}.]".lstrip()


def end_and_clear(mark: str, run_id: str, owner: str) -> None:
    end_processes(mark, [owner])
    places.remove_scratch(run_id, owner)


async def _run(job: Job, command: str, timeout: float, rights: Rights | None, owner: str) -> CommandResult:
    confined = job.sandboxed and rights != Rights.UNSANDBOXED
    job.running_command = True
    try:
        return await run_command(
            command,
            folder=job.workspace,
            search_path=job.search_path,
            timeout=timeout,
            owner=Owner(job.services.mark, owner),
            confinement=replace(await confinement(job, owner), network=rights == Rights.NETWORK) if confined else None,
            memory_limit=job.settings.command_memory,
            on_output=job.show_output,
        )
    finally:
        job.running_command = False


async def confinement(job: Job, owner: str) -> Confinement:
    """Work out what an owner's processes may do in the job's files."""
    worktree = job.worktree
    visibility = await in_daemon_thread(
        visibility_of,
        job.settings,
        job.project,
        checkout=worktree.repository.top if worktree else None,
        worktree=worktree.path if worktree else None,
        allowed=(),
    )
    return Confinement(
        writable=worktree.path if worktree else job.project,
        read_only=(worktree.repository.git_dir,) if worktree else (),
        hidden=(paths.data_folder(), paths.config_file()),
        temporary=places.scratch(job.run.id, owner),
        cache=places.scratch(job.run.id, "cache"),
        visibility=visibility,
    )
