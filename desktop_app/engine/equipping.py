"""Each time that a root starts, finds its run's roles and MCP tools. What is broken is a warning, and is left out."""

import asyncio
from pathlib import Path

from desktop_app.engine import logs
from desktop_app.engine.job import Job
from desktop_app.errors import RetinueError
from desktop_app.servers import definitions, offering
from desktop_app.servers.definitions import Definition
from desktop_app.store import asks, equipment, journal
from desktop_app.store.equipment import Kit, Server, ServerTool
from desktop_app.store.records import AskKind, AskState, Rights
from desktop_app.threads import in_daemon_thread
from desktop_app.workspace import role_files


async def equip(job: Job) -> bool:
    """False when the root waits for a person."""
    workspace, earlier = Path(job.run.workspace), job.kit
    with job.excused():
        files = await in_daemon_thread(role_files.find, workspace)
        defined, warnings = definitions.find(job.services.settings.mcp_servers, workspace)
        new = [each for each in defined.values() if not _is_known(job, each)]
        verdicts = []
        for definition in new:
            if (allowed := _is_allowed(job, definition)) is None:
                return False
            verdicts.append(allowed)
        servers = {name: earlier.servers[name] for name, each in defined.items() if each not in new}
        servers |= {each.name: Server(each.digest) for each in new}
        wanted = [each for each, allowed in zip(new, verdicts, strict=True) if allowed]
        job.show(f"Starting MCP servers: {', '.join(each.name for each in wanted)}" if wanted else "")
        await _add_tools(job, wanted, servers, warnings)
        job.show()
    # A role whose file has gone stays, for the agents that have it.
    kit = Kit({**earlier.roles, **role_files.by_name(files)}, servers)
    if kit != earlier:
        equipment.keep(job.agent, job.lease, kit)
        job.kit = kit
    for warning in [warning for file in files for warning in file.warnings] + warnings:
        if warning not in job.conversation.warnings:
            job.conversation.add(journal.warn(job.lease, warning))
    return True


def _is_known(job: Job, definition: Definition) -> bool:
    known = job.kit.servers.get(definition.name)
    return known is not None and known.digest == definition.digest and known.failed_in in (None, job.agent.turn)


def _is_allowed(job: Job, definition: Definition) -> bool | None:
    """None while a person has yet to say."""
    identity = job.run.workspace, definition.name, definition.digest
    if not definition.from_workspace or job.run.grants_all or equipment.is_approved(*identity):
        return True
    ask_id = f"retinue:server:{definition.name}:{definition.digest}:{job.agent.turn}"
    if (ask := asks.about(job.agent.id, ask_id)) is None:
        name = " ".join(definition.name.split())
        wish = f"connect to {name}" if definition.server.url else f"start {name}, outside the sandbox"
        text = f"{wish} (an MCP server from the project's {definitions.FILE_NAME})\n{definition.shown}"
        asks.block(job.agent, ask_id, AskKind.PERMISSION, text, rights=Rights.PROGRAM)
        return None
    if ask.state == AskState.ALLOWED:
        equipment.approve(*identity)
    return ask.state == AskState.ALLOWED


async def _add_tools(job: Job, wanted: list[Definition], servers: dict[str, Server], warnings: list[str]) -> None:
    async def listed(definition: Definition) -> list[tuple[str, str, dict[str, object]]] | RetinueError:
        try:
            connection = await job.connect_to(definition)
            return [(tool.name, tool.description or "", tool.input_schema) for tool in await connection.tools()]
        except RetinueError as error:
            job.services.servers.stop(job.run.id, definition.name)
            return error

    taken = {tool.name for server in servers.values() for tool in server.tools}
    for definition, found in zip(wanted, await asyncio.gather(*map(listed, wanted)), strict=True):
        name = definition.name
        if isinstance(found, RetinueError):
            warnings.append(logs.without_secrets(f"The run goes on without the MCP server {name}. {found}"))
            servers[name] = Server(definition.digest, failed_in=job.agent.turn)
            continue
        room, tools = offering.MOST_TOOLS - len(taken), []
        for own, description, schema in sorted(found, key=lambda tool: tool[0])[:room]:
            taken.add(offered := offering.offered_name(name, own, taken))
            description = description[: offering.DESCRIPTION_LENGTH] or own
            full, safe = offering.full_name(name, own), definition.is_safe(own)
            tools.append(ServerTool(offered, full, own, description, offering.parameters(schema), safe))
        if len(found) > room:
            left_out = f"{len(found) - room} tools of the MCP server {name} are left out"
            warnings.append(f"{left_out}, since a run may have {offering.MOST_TOOLS}.")
        servers[name] = Server(definition.digest, tuple(tools))
