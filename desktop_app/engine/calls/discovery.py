"""Each time that a root starts, finds its run's roles and MCP tools. What is broken is a warning, and is left out."""

import asyncio
import contextlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread
from desktop_app.domain.asks import AskKind, AskState, AskSubject, Rights
from desktop_app.domain.outcomes import (
    AskPerson,
    Park,
)
from desktop_app.engine import logs
from desktop_app.engine.calls import mcp_servers, mcp_tools
from desktop_app.engine.commands import program_sandbox
from desktop_app.engine.job import Job
from desktop_app.engine.worktrees import project
from desktop_app.instructions import role_files
from desktop_app.instructions.roles import Role
from desktop_app.mcp import definitions, tool_schemas, variables
from desktop_app.mcp.definitions import Definition
from desktop_app.store.agents import asks, entries
from desktop_app.store.db.errors import StoreError
from desktop_app.store.runs import toolsets
from desktop_app.store.runs.toolsets import Kit, Server

if TYPE_CHECKING:
    from mcp.types import Tool as Listed


@dataclass(frozen=True, slots=True)
class Found:
    roles: dict[str, Role]
    servers: dict[str, Server]
    wanted: list[Definition]  # allowed, and yet to list their tools
    warnings: list[str]


async def find(job: Job) -> Found | Park:
    """Find the roles and servers, or ask a person whether a server may start."""
    workspace = Path(job.run.workspace)
    with job.excused():
        files = await in_daemon_thread(role_files.find, workspace)
    defined, warnings = definitions.find(job.services.settings.mcp_servers, workspace)
    servers = {}
    wanted = []
    for name, definition in defined.items():
        if _is_known(job, definition):
            servers[name] = job.kit.servers[name]
            continue
        allowed = _permission(job, definition)
        if isinstance(allowed, AskPerson):
            return Park(allowed)
        servers[name] = Server(mcp_servers.approval_digest(job, definition))
        wanted += [definition] if allowed else []
    warnings = [*(warning for file in files for warning in file.warnings), *warnings]
    return Found(role_files.by_name(files), servers, wanted, warnings)


async def store_tools(job: Job, found: Found) -> None:
    """List the new servers' tools on the root's files, and store the run's kit."""
    if found.wanted:
        is_untouched = not entries.has_calls(job.run.id)
        restores = is_untouched and job.agent.writes and any(each.is_per_agent for each in found.wanted)
        job.show(f"Starting MCP servers: {', '.join(each.name for each in found.wanted)}")
        async with project.leaving_no_trace(job) if restores else contextlib.nullcontext():
            with job.excused():
                on_users_files = is_untouched and await program_sandbox.is_on_users_files(job)
                await _add_tools(job, found.wanted, found.servers, found.warnings, on_users_files)
                await job.end_servers()
        job.show()
    # A role whose file has gone stays, for the agents that have it.
    kit = Kit({**job.kit.roles, **found.roles}, found.servers)
    if kit != job.kit:
        toolsets.save(job.lease, kit)
        job.reload_agent()
        job.kit = kit
    for warning in found.warnings:
        job.warn(warning)


def _is_known(job: Job, definition: Definition) -> bool:
    known = job.kit.servers.get(definition.name)
    digest = mcp_servers.approval_digest(job, definition)
    return known is not None and known.digest == digest and known.failed_in in (None, job.agent.turn)


def _permission(job: Job, definition: Definition) -> bool | AskPerson:
    """Tell whether a server may start, or give the question that decides it."""
    digest = mcp_servers.approval_digest(job, definition)
    identity = job.run.workspace, definition.name, digest
    unconfined = mcp_servers.lacks_sandbox(job, definition)
    if not (definition.from_workspace or unconfined) or job.run.grants_all or toolsets.is_approved(*identity):
        return True
    key = f"{definition.name}:{digest}:{job.agent.turn}"
    ask = asks.about(job.agent.id, AskSubject.SERVER, key)
    if ask is None:
        name = " ".join(definition.name.split())
        where = "with no sandbox, among files that agents write" if unconfined else "in the sandbox"
        wish = f"connect to {name}" if definition.server.url else f"start {name}, {where}"
        if definition.server.url and definition.server.headers_helper:
            wish += f", and run the command for its headers {where}"
        source = f"the project's {definitions.FILE_NAME}" if definition.from_workspace else "your settings"
        text = logs.without_secrets(f"{wish} (an MCP server from {source})\n{definition.shown}")
        return AskPerson(AskSubject.SERVER, key, AskKind.PERMISSION, text, rights=Rights.PROGRAM)
    if ask.state == AskState.ALLOWED:
        toolsets.approve(*identity)
    return ask.state == AskState.ALLOWED


async def _add_tools(
    job: Job, wanted: list[Definition], servers: dict[str, Server], warnings: list[str], on_users_files: bool
) -> None:
    async def listed(definition: Definition) -> "list[Listed] | RetinueError":
        started = None
        try:
            started = await mcp_servers.connect(job, definition, on_users_files=on_users_files)
            return await started.connection.tools()
        except StoreError:
            raise
        except RetinueError as error:
            job.services.servers.stop(mcp_servers.key_of(job, definition))
            return RetinueError(f"{error} {started.take_note() if started else ''}".rstrip())

    taken = {tool.name for server in servers.values() for tool in server.tools}
    for definition, found in zip(wanted, await asyncio.gather(*map(listed, wanted)), strict=True):
        name = definition.name
        warnings += [
            f"The MCP server {name} names the variable {variable}, which is not set, so it was left as written."
            for variable in variables.unset(definition)
        ]
        if isinstance(found, RetinueError):
            warnings.append(logs.without_secrets(f"The run goes on without the MCP server {name}. {found}"))
            servers[name] = replace(servers[name], failed_in=job.agent.turn)
            continue
        room = max(0, tool_schemas.MOST_TOOLS - len(taken))
        tools = []
        for tool in sorted(found, key=lambda tool: tool.name)[:room]:
            taken.add(offered := tool_schemas.offered_name(name, tool.name, taken))
            tools.append(mcp_tools.as_offered(definition, tool, offered))
        if len(found) > room:
            warnings.append(mcp_tools.warning_of_excess(name, len(found) - room))
        servers[name] = replace(servers[name], tools=tuple(tools))
