"""The tools that one agent has: Retinue's own, and those of its run's MCP servers."""

import dataclasses
import functools
import os
from pathlib import Path
from typing import Any

from pydantic import BaseModel, RootModel, create_model, model_validator

from desktop_app.common.errors import RetinueError
from desktop_app.engine.calls import mcp_tools
from desktop_app.engine.job import Job
from desktop_app.providers.protocol import ToolSpec
from desktop_app.store.runs.toolsets import ServerTool
from desktop_app.tools import registry
from desktop_app.tools.tool import Content, Context, Tool
from desktop_app.workspace.sandbox.confinement import real

_Arguments = RootModel[dict[str, Any]]  # the server checks them


def specs(job: Job) -> tuple[ToolSpec, ...]:
    served = (ToolSpec(tool.name, tool.description, tool.parameters) for _, tool in _server_tools(job))
    own = registry.specs(tuple(job.agent.tools))
    return (*((_with_limits(job, spec) for spec in own) if job.rights.roles else own), *served)


def find(job: Job, name: str) -> Tool[Any]:
    if name in job.agent.tools and name in registry.TOOLS:
        return _guarded(job, registry.TOOLS[name])
    for server, tool in _server_tools(job):
        if tool.name == name:
            return Tool(name, tool.description, _Arguments, functools.partial(_call, job, server, tool), tool.safe)
    raise RetinueError(f"You have no tool {name}. Yours are {', '.join(spec.name for spec in specs(job))}.")


def is_concurrent(job: Job, name: str) -> bool:
    """Tell whether a call may run beside its neighbours: one of Retinue's reads, or a server's safe tool."""
    if name in registry.TOOLS:
        return registry.TOOLS[name].concurrent
    return any(tool.name == name and tool.safe for _, tool in _server_tools(job))


def _with_limits(job: Job, spec: ToolSpec) -> ToolSpec:
    limits = job.rights.describe(spec.name)
    return dataclasses.replace(spec, description=f"{spec.description} {limits}") if limits else spec


def _guarded(job: Job, tool: Tool[Any]) -> Tool[Any]:
    """Have the tool refuse what its role does as it reads its arguments, so before anybody is asked to approve."""
    if tool.name not in ("shell", "read_file", "write_file", "edit_file") or not job.rights.is_limited(tool.name):
        return tool

    def check(call: Any) -> Any:
        if tool.name == "shell":
            job.rights.check_command(call.command)
        else:
            job.rights.check_path(tool.name, *_relative_paths(job.workspace, call.path))
        return call

    validators: dict[str, Any] = {"check": model_validator(mode="after")(check)}
    arguments: type[BaseModel] = create_model(tool.name, __base__=tool.arguments, __validators__=validators)
    return dataclasses.replace(tool, arguments=arguments)


def _relative_paths(workspace: Path, name: str) -> tuple[str, str]:
    """Give the path as it was typed, and as its links lead, both from the workspace."""
    typed = os.path.relpath(workspace / name, workspace)
    return Path(typed).as_posix(), Path(os.path.relpath(real(workspace / name), real(workspace))).as_posix()


def _server_tools(job: Job) -> list[tuple[str, ServerTool]]:
    everything = [(name, tool) for name, server in job.kit.servers.items() for tool in server.tools]
    return [
        (name, tool)
        for name, tool in everything
        if tool.name in job.agent.tools and job.role.gets(tool.full_name, tool.safe)
    ]


async def _call(job: Job, server: str, tool: ServerTool, context: Context, arguments: _Arguments) -> Content:
    return await mcp_tools.call(job, server, tool, arguments.root)
