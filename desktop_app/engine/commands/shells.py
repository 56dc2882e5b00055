"""Where, and with which rights, an agent's commands and the project's own run."""

import contextlib
import os
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from pathlib import Path

from desktop_app.common import paths
from desktop_app.common.threads import in_daemon_thread, uninterrupted_thread
from desktop_app.domain.asks import AccessKind, Rights
from desktop_app.engine.job import Job
from desktop_app.engine.worktrees import widening
from desktop_app.store.agents import commands
from desktop_app.store.db.database import then_closing
from desktop_app.store.runs import access, runs
from desktop_app.tools.paging import shortened
from desktop_app.workspace import locations
from desktop_app.workspace.process.cleanup import Owner, end_processes
from desktop_app.workspace.process.commands import CommandResult, run_command
from desktop_app.workspace.project.environments import program_folders
from desktop_app.workspace.sandbox import Confinement, own_git
from desktop_app.workspace.sandbox.filesystem.hidden_paths import hidden_paths
from desktop_app.workspace.sandbox.observer import Observer, Program, granted
from desktop_app.workspace.sandbox.proxy.locked_indexes import locked_indexes
from desktop_app.workspace.sandbox.proxy.user_settings import UserSettings, read_user_settings

_QUOTED_OUTPUT = 8000


@dataclass(frozen=True, slots=True)
class _Command:
    text: str
    source: str  # as the record names it
    owner: str
    timeout: float
    index_logins: bool = False
    learns: bool = False  # the workspace's hosts
    clean_cache: bool = False  # in place of the run's, where an agent can alter a package


@contextlib.asynccontextmanager
async def command_slot(job: Job) -> AsyncIterator[None]:
    """Wait for one of the `command_limit` places, off the agent's clock."""
    slots = job.services.commands
    job.show("" if slots.available_tokens > 0 else "Waiting for other commands to end.")
    with job.excused():
        await slots.acquire()
    job.show()
    try:
        yield
    finally:
        slots.release()


async def run_for_agent(job: Job, command: str, timeout: float, rights: Rights | None) -> CommandResult:
    job.services.have_run_commands.add(job.agent.id)
    await widening.to_command(job, command)
    asked = _Command(command, "command", job.agent.id, timeout)
    if not job.sandboxed or rights == Rights.UNSANDBOXED:
        return await _run(job, asked, None)
    logins = rights == Rights.NETWORK and bool(granted(job.run, AccessKind.LOGINS))
    return await _run_confined(job, replace(asked, index_logins=logins), await in_daemon_thread(read_user_settings))


async def run_setup(job: Job, command: str, *, on_users_files: bool) -> tuple[bool, str]:
    """Run `setup`. `on_users_files` means that no agent has changed the files that it runs on."""
    async with _for_project(job, "setup", command) as asked:
        result = await (_set_up_confined(job, asked, on_users_files) if job.sandboxed else _run(job, asked, None))
    return _outcome(result)


async def run_for_project(job: Job, name: str, command: str) -> tuple[bool, str]:
    """Run a command such as `check`, leaving no process behind. Return whether it passed, and its output."""
    async with _for_project(job, name, command) as asked:
        if not job.sandboxed:
            return _outcome(await _run(job, asked, None))
        return _outcome(await _run_confined(job, asked, await in_daemon_thread(read_user_settings)))


async def confinement(job: Job, owner: str, program: Program | None = None) -> Confinement:
    """Work out what a long-lived program may do in the job's files, and on the network."""
    user = await in_daemon_thread(read_user_settings)
    observer = Observer(job.agent, program.name if program else "program", user, program=program)
    return replace(await _confinement(job, owner, program), gateway=observer.gateway)


def end_and_clear(mark: str, run_id: str, owner: str) -> None:
    """End an owner's processes, and delete its temporary folder. What it left stashed is rescued first."""
    end_processes(mark, [owner])
    temporary = locations.scratch(run_id, owner)
    if patches := own_git.stashed(temporary):
        with contextlib.suppress(OSError):
            own_git.rescue(temporary, patches, then_closing(_rescue_folder, run_id))
    locations.remove_scratch(run_id, owner)


def _rescue_folder(run_id: str) -> Path:
    return locations.rescue_folder(runs.get(run_id).branch_id or run_id)


@contextlib.asynccontextmanager
async def _for_project(job: Job, name: str, command: str) -> AsyncIterator[_Command]:
    owner = f"{job.agent.id}-{name}"
    await widening.to_command(job, command)
    async with command_slot(job):
        job.show(f"Running {name}: {command}")
        try:
            with job.excused():
                yield _Command(command, name, owner, job.settings.agent_timeout)
        finally:
            await uninterrupted_thread(end_and_clear, job.services.mark, job.run.id, owner)
    job.show()


def _outcome(result: CommandResult) -> tuple[bool, str]:
    ending = f"Exit code {result.exit_code}" if result.exit_code is not None else f"Ended: {result.ended_for}"
    return result.exit_code == 0, f"{shortened(result.output.rstrip(), _QUOTED_OUTPUT)}\n[{ending}.]".lstrip()


async def _set_up_confined(job: Job, asked: _Command, on_users_files: bool) -> CommandResult:
    """Run `setup` in the sandbox.

    Only one that no agent could have reached reads the user's index logins unasked, or teaches hosts.
    """
    user = await in_daemon_thread(read_user_settings)
    before_any_agent = not job.run.prepared and job.agent.parent_id is None
    if not (on_users_files and (before_any_agent or _has_unused_worktree(job))):
        return await _run_confined(job, replace(asked, index_logins=bool(granted(job.run, AccessKind.LOGINS))), user)
    learns = not access.has_first_setup(job.run.workspace)
    clean_cache = (learns or user.has_logins) and not before_any_agent
    trusted = replace(asked, index_logins=user.has_logins, learns=learns, clean_cache=clean_cache)
    result = await _run_confined(job, trusted, user)
    if learns and result.exit_code == 0:  # one that failed has not met all of its hosts
        indexes = await in_daemon_thread(locked_indexes, job.workspace)
        access.note_first_setup(job.run.workspace, [str(host) for host in indexes])
    return result


def _has_unused_worktree(job: Job) -> bool:
    """Tell whether the worktree is new. In a used one, an agent may have altered what an earlier `setup` installed."""
    return job.tree is not None and not job.tree.freed_at and not job.conversation.call_ids and not job.agent.outside


async def _run_confined(job: Job, asked: _Command, user: UserSettings) -> CommandResult:
    """Run a command in the sandbox, and add to its output what the sandbox kept from it."""
    observer = Observer(job.agent, asked.source, user, learns=asked.learns)
    files = await _confinement(job, asked.owner)
    confined = replace(files, index_logins=asked.index_logins, gateway=observer.gateway)
    if asked.clean_cache:
        confined = replace(confined, other_cache=locations.scratch(job.run.id, "clean-cache"))
    result = await _run(job, asked, confined)
    observer.note_hidden(await in_daemon_thread(hidden_paths, asked.text, result.output, confined, job.search_path))
    if result.exit_code != 0 and not asked.index_logins:
        observer.note_failure_without_logins(result.output)
    if note := observer.note():
        return replace(result, output=f"{result.output.rstrip()}\n{note}".lstrip("\n"))
    return result


async def _run(job: Job, asked: _Command, confined: Confinement | None) -> CommandResult:
    job.running_command = True
    started = time.monotonic()
    try:
        result = await run_command(
            asked.text,
            folder=job.workspace,
            search_path=_search_path(job, asked, confined),
            timeout=asked.timeout,
            owner=Owner(job.services.mark, asked.owner),
            confinement=confined,
            memory_limit=job.settings.command_memory,
            on_output=job.show_output,
        )
    finally:
        job.running_command = False
    output = shortened(result.output, _QUOTED_OUTPUT)
    seconds = time.monotonic() - started
    commands.record(job.lease, asked.source, asked.text, result.exit_code, output, seconds, result.ended_for)
    return result


def _search_path(job: Job, asked: _Command, confined: Confinement | None) -> str:
    """Put what `setup` installed first on the PATH.

    Not for `setup` itself, nor for a command that leaves the sandbox: a person who approves `git push` must get their
    own git, and not one that an agent left in `node_modules/.bin`.
    """
    if asked.source == "setup" or (job.sandboxed and confined is None):
        return job.search_path
    return os.pathsep.join([*map(str, program_folders(job.workspace, job.settings.setup)), job.search_path])


async def _confinement(job: Job, owner: str, program: Program | None = None) -> Confinement:
    worktree = job.worktree
    visibility = await in_daemon_thread(job.visibility, granted(job.run, AccessKind.PATH, program))
    return Confinement(
        writable=worktree.path if worktree else job.project,
        read_only=(worktree.repository.git_dir,) if worktree else (),
        hidden=(paths.data_folder(), paths.config_file()),
        temporary=locations.scratch(job.run.id, owner),
        cache=locations.scratch(job.run.id, "cache"),
        visibility=visibility,
        git_entry=worktree.git_dir if worktree else None,
    )
