"""Starts an agent's program, in its earlier conversation where there is one."""

import dataclasses
from typing import TYPE_CHECKING

from desktop_app.acp.command import command_for
from desktop_app.acp.events import ProgramError, RefusalError
from desktop_app.acp.meter import Meter
from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain.messages import Entry, EntryKind
from desktop_app.domain.outcomes import (
    Park,
)
from desktop_app.engine.commands import program_sandbox
from desktop_app.engine.drivers.acp import confining, permissions
from desktop_app.engine.drivers.acp.record import Record
from desktop_app.engine.drivers.acp.running import Programs, Running
from desktop_app.engine.drivers.acp.state import State
from desktop_app.engine.job import Job
from desktop_app.instructions import roles
from desktop_app.store.agents import journal
from desktop_app.tools import registry
from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.sandbox import observer

if TYPE_CHECKING:
    from desktop_app.acp.program import Program


async def take_over(job: Job, programs: Programs) -> None:
    """Pick up the program that the agent's last runner left, or else account for what it was doing."""
    running = programs.of_agent.get(job.agent.id)
    if running and running.turn == job.agent.turn and running.record.state.is_for(job):
        running.record.job = job
        return
    await programs.end(job.agent.id)
    if job.agent.outside:
        _note_interruption(job, State.of(job.agent))


def _note_interruption(job: Job, state: State) -> None:
    conversation = job.conversation
    if conversation.prompt is None or conversation.prompt.id != state.task:
        return
    entries = state.take_open_calls()
    notice = roles.prompt("outside_interrupted")
    # An entry counts as progress, so a second notice in a row would hide an engine that keeps dying here.
    if state.turn == job.agent.turn and state.wait is not None:
        entries.append(state.take_wait())
    elif state.turn == job.agent.turn and (entries or conversation.history[-1].text != notice):
        entries.append(Entry.of(EntryKind.NOTICE, notice))
    if state.model != job.model:
        state = State()
    state.save(job, entries)


async def start(job: Job, programs: Programs) -> Park | None:
    """Start the agent's program, or ask a person whether it may start."""
    name = job.model.partition(":")[2]
    task = job.conversation.history[0]
    job.services.settings.require_model(job.model)
    if question := permissions.before_starting(job, name):
        return Park(question)
    state = State.of(job.agent)
    if not state.is_for(job):
        state = State(job.model, task.id)
    if state.turn != job.agent.turn:
        state.turn = state.ask = state.gave_up = state.wait = None
    if state.gave_up is not None:
        raise ProgramError(state.gave_up)
    definition = (job.services.settings.acp_agents or {})[name]
    owner = Owner(job.services.mark, job.agent.id)
    command = command_for(name, definition, job.workspace, job.search_path, owner)
    command = dataclasses.replace(
        command, launch=dataclasses.replace(command.launch, memory_limit=job.settings.command_memory)
    )
    tools = [dataclasses.asdict(tool) for tool in registry.specs(permissions.lent_tools(job))]
    job.show(f"Starting {name}.")
    with job.excused():
        network = observer.Program(name)
        if program_sandbox.is_confined(job, definition):
            command, network = await confining.confined(job, command, definition)
        else:
            command = await confining.unconfined(job, command)

        def stop_learning() -> None:
            network.learning = False  # from here on, its model chooses where it connects

        program = (await in_daemon_thread(_program_class))(command, tools, job.settings.idle_timeout, stop_learning)
        running = Running(program, Record(job, state, command.without_secrets), job.agent.turn, network.take_note)
        programs.of_agent[job.agent.id] = running
        job.services.have_run_commands.add(job.agent.id)
        await program.start()
        await _open_conversation(job, program, state)
    return None


def _program_class() -> type["Program"]:
    """Import the protocols' packages. They take a second to import, which only those who use them should pay."""
    from desktop_app.acp.program import Program

    return Program


async def _open_conversation(job: Job, program: "Program", state: State) -> None:
    name = program.command.name
    if state.session is not None:
        try:
            # Its conversation is full of paths, and that worktree may be another agent's by now.
            if state.folder != str(job.workspace):
                raise RefusalError(f"The earlier conversation with {name} was in another worktree.")
            await program.continue_conversation(state.session)
            return
        except RefusalError as refusal:
            if state.turn is not None:
                raise ProgramError(
                    f"It was interrupted, and was not run again: message it to go on, or retry it. {refusal}"
                ) from None
            warning = f"A new conversation begins here, with an account of the work so far. {refusal}"
            job.conversation.add(journal.warn(job.lease, warning))
    await program.begin_conversation()
    state.session = program.session_id
    state.folder = str(job.workspace)
    state.told = 0
    state.meter = Meter()
