"""Whether an agent may run on an outside program, and whether that program may do what it asks."""

import json
import re
from pathlib import Path

from desktop_app.acp.events import SERVER_NAME, Action
from desktop_app.common.errors import RetinueError
from desktop_app.domain.agents import new_id
from desktop_app.domain.asks import AskKind, AskState, AskSubject, Rights
from desktop_app.domain.outcomes import (
    AskPerson,
)
from desktop_app.engine.commands import program_sandbox
from desktop_app.engine.drivers.acp.running import Running
from desktop_app.engine.job import Job
from desktop_app.instructions import roles
from desktop_app.store.agents import asks, journal
from desktop_app.workspace.process.command_prefix import command_prefix

_LENT_TOOLS = ("read_plans", "read_result", "give_up", "verdict", "wait_for", "message_agent")
_LENT = "|".join(_LENT_TOOLS)
# Each program has its own way to name an MCP tool.
_LENT_CALL = re.compile(rf"(mcp[_.]+)?{SERVER_NAME}[_./: ]+({_LENT})|({_LENT}) \({SERVER_NAME} MCP Server\)")


def lent_tools(job: Job) -> tuple[str, ...]:
    return tuple(tool for tool in _LENT_TOOLS if tool in job.agent.tools)


def before_starting(job: Job, name: str) -> AskPerson | None:
    """Say what a person must be asked before the program starts. Raise if it may not."""
    needed = ("shell",) if job.agent.judges else roles.WRITING  # what a verifier writes is dropped
    if missing := [tool for tool in needed if tool not in job.agent.tools]:
        raise RetinueError(
            f"This {job.agent.role} may not use {', '.join(missing)}, and Retinue cannot take tools away from the "
            f"outside agent {name}. Give it a model that is not an outside agent."
        )
    if limited := [tool for tool in (*roles.READING, *roles.WRITING) if job.rights.is_limited(tool)]:
        raise RetinueError(
            f"This {job.agent.role} may use {', '.join(limited)} only in part, and Retinue cannot limit the tools of "
            f"the outside agent {name}. Give it a model that is not an outside agent."
        )
    # A role's file may have come with the project, so the model that it names is nobody's choice.
    chosen_for_step = job.agent.step_id is not None and job.model != job.role.model
    chosen_by_person = chosen_for_step or job.model in (
        job.settings.model,
        job.settings.verify_model,
        job.settings.escalate_model,
    )
    prefix = f"starting agents on {name}"
    confined = program_sandbox.is_confined(job, (job.services.settings.acp_agents or {})[name])
    is_allowed = asks.is_allowed_by_person if job.sandboxed and not confined else asks.is_allowed
    if chosen_by_person or is_allowed(job.run, Rights.PROGRAM, prefix):
        return None
    # Otherwise a model could spend a subscription, or leave the sandbox, by launching a child.
    key = f"{job.model}:{job.agent.turn}"
    ask = asks.about(job.agent.id, AskSubject.PROGRAM, key)
    if ask is None:
        what = "with your login for it" if confined else "which has no sandbox"
        text = f"run on the outside agent {name}, {what}\n{job.agent.prompt}"
        return _question(AskSubject.PROGRAM, key, text, prefix)
    if ask.state != AskState.ALLOWED:
        raise RetinueError(f"Starting the outside agent {name} was denied. {ask.answer or ''}".strip())
    return None


def decide(job: Job, running: Running, action: Action) -> bool | AskPerson:
    """Tell whether the program may act, or give the question that decides it.

    An answer outlasts the engine, for the same request.
    """
    job.reload_run()
    record = running.record
    command = running.program.command
    text = command.without_secrets(_request(command.name, action, command.launch.confinement is not None))
    prefix = command.without_secrets(_kind_of(command.name, action, job.workspace))
    ask = asks.about(job.agent.id, AskSubject.PERMISSION, record.state.ask) if record.state.ask else None
    if ask is not None and (ask.text != text or ask.state == AskState.WITHDRAWN):
        ask = None
    if ask is None and not _is_for_lent_tool(action) and not asks.is_allowed(job.run, Rights.PROGRAM, prefix):
        record.note(action, awaits_permission=True)
        record.state.ask = new_id()
        record.store()
        return _question(AskSubject.PERMISSION, record.state.ask, text, prefix)
    if ask is not None:
        record.state.ask = None
        record.store()
    if ask is None or ask.state == AskState.ALLOWED:
        record.note(action, awaits_permission=False)
        return True
    record.note_denial(action, f"It was denied, and was not run. {ask.answer or ''}".strip())
    if ask.answer:
        _pass_on_reason(job, f"Your last request for permission was denied, with this reason: {ask.answer}")
    return False


def _question(subject: AskSubject, key: str, text: str, prefix: str) -> AskPerson:
    return AskPerson(subject, key, AskKind.PERMISSION, text, rights=Rights.PROGRAM, prefix=prefix or None)


def _pass_on_reason(job: Job, notice: str) -> None:
    """Tell the program why it was denied, which the protocol's refusal cannot. This interrupts it, so only once."""
    if not any(entry.text == notice for entry in job.conversation.recent):
        journal.notify(job.lease, notice)


def _is_for_lent_tool(action: Action) -> bool:
    return not _command(action) and any(_LENT_CALL.fullmatch(name) for name in (action.name, action.title))


def _command(action: Action) -> str:
    command = action.arguments.get("command")
    return command if isinstance(command, str) else json.dumps(command) if command else ""


def _request(name: str, action: Action, confined: bool) -> str:
    only_title = action.kind == "execute" and not action.arguments
    if command := action.title if only_title else _command(action):
        others = {key: value for key, value in action.arguments.items() if key != "command"}
        where = "inside" if confined else "outside"
        return "\n".join([f"run a command in {name}, {where} the sandbox", command, *_lines(others)])
    title = " ".join(action.title.split()) or action.name or action.kind
    detail = [action.output] if action.kind == "edit" and action.output else _lines(action.arguments)
    return "\n".join([f"do this in {name}: {title}", *detail])


def _lines(arguments: dict[str, object]) -> list[str]:
    return [f"{key}: {value if isinstance(value, str) else json.dumps(value)}" for key, value in arguments.items()]


def _kind_of(name: str, action: Action, folder: Path) -> str:
    """Name what allowing this "for this run" would cover. The name is empty if that is not offered."""
    if action.kind == "execute" and (command := _command(action)):
        return f"commands in {name} that start with {command_prefix(command)}"
    if action.kind == "edit" and action.paths and all(_is_plain_file(folder, path) for path in action.paths):
        return f"edits by {name} in an agent's own folder, hidden files apart"
    return ""


def _is_plain_file(folder: Path, path: str) -> bool:
    """Tell whether a path is in the folder and not hidden. Hidden files hold settings that can run commands."""
    try:
        parts = (folder / path).resolve().relative_to(folder.resolve()).parts
    except (ValueError, RuntimeError, OSError):
        return False
    return not any(part.startswith(".") for part in parts)
