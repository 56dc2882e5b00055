"""Calls an MCP server's tools, and keeps an agent's tools in step with what its servers offer."""

import contextlib
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from desktop_app.common.errors import RetinueError, UnknownOutcomeError
from desktop_app.engine import logs
from desktop_app.engine.calls import mcp_servers
from desktop_app.engine.job import Job
from desktop_app.mcp import definitions, tool_schemas
from desktop_app.mcp.definitions import Definition
from desktop_app.mcp.pool import StaleConnectionError
from desktop_app.store.db.database import transaction
from desktop_app.store.engines.node import here
from desktop_app.store.runs import toolsets
from desktop_app.store.runs.toolsets import Kit, ServerTool
from desktop_app.tools.tool import Content

if TYPE_CHECKING:
    from mcp.types import Tool as Listed


async def call(job: Job, server: str, tool: ServerTool, arguments: dict[str, Any]) -> Content:
    started = None
    try:
        definition = _approved_definition(job, server)
        started = await mcp_servers.connect(job, definition)
        try:
            result = await started.connection.call(tool.own_name, arguments)
        except StaleConnectionError:
            started = await mcp_servers.connect(job, definition)
            result = await started.connection.call(tool.own_name, arguments)
        if result.is_error:
            raise RetinueError(result.text)
        return Content(f"{result.text}\n{started.take_note()}".rstrip(), tuple(result.images))
    except RetinueError as error:
        note = started.take_note() if started else ""
        sentence = logs.without_secrets(f"The MCP server {server}: {error}\n{note}".rstrip())
        if isinstance(error, UnknownOutcomeError) and not tool.safe:
            raise UnknownOutcomeError(
                f"{sentence}\nThe call's outcome is unknown. Check before you repeat it."
            ) from None
        raise RetinueError(sentence) from None


def as_offered(definition: Definition, listed: "Listed", name: str) -> ServerTool:
    description = (listed.description or "")[: tool_schemas.DESCRIPTION_LENGTH] or listed.name
    full_name = tool_schemas.full_name(definition.name, listed.name)
    parameters = tool_schemas.parameters(listed.input_schema)
    return ServerTool(name, full_name, listed.name, description, parameters, definition.is_safe(listed.name))


def warning_of_excess(server: str, count: int) -> str:
    return f"{count} tools of the MCP server {server} are left out, since a run may have {tool_schemas.MOST_TOOLS}."


async def follow_changes(job: Job) -> None:
    """Before a request to the model, take in the tools that the agent's servers have added, changed or dropped.

    Nothing is stored if they are as they were. Those that stay keep their names and order, for the provider's cache.
    """
    for name in () if job.agent.judges else job.kit.servers:
        started = job.services.servers.used_by(job.run.id, job.agent.id, name)
        if started is None or started.followed.get(job.agent.id, 0) == (changes := started.connection.changes):
            continue
        listed = None
        with job.excused(), contextlib.suppress(RetinueError):  # its next call will say what is wrong
            listed = await started.connection.tools()
        if listed is not None:
            job.kit, left_out = _take_in(job, started.definition, listed)
            job.reload_agent()
            if left_out:
                job.warn(warning_of_excess(name, left_out))
        started.followed[job.agent.id] = changes


@transaction
def _take_in(job: Job, definition: Definition, listed: Sequence["Listed"]) -> tuple[Kit, int]:
    """Store a server's tools, and give the agent its share. Return the kit, and how many found no room.

    The kit keeps a tool that was dropped, since another agent's server may still have it.
    """
    kit = toolsets.of_run(job.run.id)
    if definition.name not in kit.servers:
        return job.kit, 0
    known = {tool.own_name: tool for tool in kit.servers[definition.name].tools}
    taken = {tool.name for server in kit.servers.values() for tool in server.tools}
    offered = {}
    for each in sorted(listed, key=lambda each: each.name):
        earlier = known.get(each.name)
        name = earlier.name if earlier else tool_schemas.offered_name(definition.name, each.name, taken)
        taken.add(name)
        offered[each.name] = as_offered(definition, each, name)
    dropped = {known[own].name for own in known.keys() - offered.keys() - {tool_schemas.READ_RESOURCE}}
    kept = [name for name in job.agent.tools if name not in dropped]
    wanted = _within_rights(job, [tool for tool in offered.values() if tool.name not in kept])
    added = wanted[: max(0, tool_schemas.MOST_TOOLS - len(taken.intersection(kept)))]
    tools = known | {own: tool for own, tool in offered.items() if own in known or tool.name in added}
    if kept + added != list(job.agent.tools) or tools != known:
        kit = toolsets.change_tools(job.lease, definition.name, tuple(tools.values()), kept + added)
    return kit, len(wanted) - len(added)


def _within_rights(job: Job, tools: Collection[ServerTool]) -> list[str]:
    roles = job.kit.roles_up_from(job.agent) if tools else []
    return [tool.name for tool in tools if all(role.gets(tool.full_name, tool.safe) for role in roles)]


def _approved_definition(job: Job, server: str) -> Definition:
    definition = definitions.find(job.services.settings.mcp_servers, job.project)[0].get(server)
    if definition is None and job.is_away:
        raise RetinueError(f"It is not defined on {here()}, the machine that you run on.")
    if definition is None:
        raise RetinueError("It is no longer defined, so the call was not made.")
    mcp_servers.require_approved(job, definition)
    return definition
