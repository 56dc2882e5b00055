"""Puts an outside program in its agent's sandbox, with its own login and its provider's hosts."""

import os
from dataclasses import replace
from pathlib import Path

from desktop_app.acp.command import Command, with_programs_first
from desktop_app.acp.events import ProgramError
from desktop_app.acp.home import Home
from desktop_app.common.threads import in_daemon_thread, uninterrupted_thread
from desktop_app.config.programs import AcpAgent
from desktop_app.engine.commands import program_sandbox, shells
from desktop_app.engine.job import Job
from desktop_app.store.agents import entries
from desktop_app.workspace import locations
from desktop_app.workspace.project.environments import program_folders
from desktop_app.workspace.sandbox import observer


async def confined(job: Job, command: Command, definition: AcpAgent) -> tuple[Command, observer.Program]:
    """Return the command in the sandbox, and its way to the network."""
    executable, *arguments = command.launch.arguments
    installed = program_folders(job.workspace, job.settings.setup)
    launch = await in_daemon_thread(with_programs_first, command.launch, installed)
    has_shared_cache = entries.has_calls(job.run.id)  # an agent may have altered a package there, or one from there
    learning = await program_sandbox.is_on_users_files(job) and not (installed and has_shared_cache)
    network = observer.Program(f"the outside agent {command.name}", definition.hosts, learning)
    confinement = await shells.confinement(job, job.agent.id, network)
    if learning and has_shared_cache:
        confinement = replace(confinement, cache=locations.scratch(job.run.id, f"{job.agent.id}-cache"))
    home = _home(job, command)
    variables = dict(launch.variables)
    if home is not None:
        await _prepare(home, command)
        variables |= home.variables
        readable = (*confinement.visibility.readable, *home.lent)
        confinement = replace(
            confinement,
            also_writable=(home.folder, *home.logins),
            visibility=replace(confinement.visibility, readable=readable),
        )
    named = [*arguments, *(value for name, value in variables.items() if home is None or name not in home.variables)]
    confinement = await in_daemon_thread(
        program_sandbox.widened, confinement, executable, named=named, writable=definition.writable
    )
    return replace(command, launch=replace(launch, variables=variables, confinement=confinement), home=home), network


async def unconfined(job: Job, command: Command) -> Command:
    """Give a program a home of its own if it would otherwise save the key in its `env` as the user's login."""
    home = _home(job, command)
    launch = command.launch
    if home is None or home.logins or not any(map(launch.variables.get, home.saved_keys)):
        return command
    await _prepare(home, command)
    return replace(command, launch=replace(launch, variables={**launch.variables, **home.location}), home=home)


def _home(job: Job, command: Command) -> Home | None:
    launch = command.launch
    return Home.for_program([*launch.arguments, command.name], {**os.environ, **launch.variables}, _place(job))


async def _prepare(home: Home, command: Command) -> None:
    try:
        await uninterrupted_thread(home.prepare)
    except OSError as error:
        raise ProgramError(f"The outside agent {command.name} could not be given its settings: {error}.") from None


def _place(job: Job) -> Path:
    """Choose the program's private home. A root's outlasts its run, since a person may go on with its conversation."""
    if job.agent.parent_id is None:
        return locations.outside_home(job.run.id)
    return locations.scratch(job.run.id, f"{job.agent.id}-home")
