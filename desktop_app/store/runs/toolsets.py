"""A run's roles from files and its MCP tools, and the servers that a person has approved."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from desktop_app.common.errors import RetinueError
from desktop_app.domain.agents import Lease
from desktop_app.instructions.roles import BUILT_IN, ORDERER, SPLITTER, VERIFIER, Role
from desktop_app.store.agents import leases
from desktop_app.store.db import sql
from desktop_app.store.db.database import snapshot, transaction
from desktop_app.store.db.tables import Agent, ApprovedServer, Equipment
from desktop_app.store.engines.node import on_this_machine


@dataclass(frozen=True, slots=True)
class ServerTool:
    name: str  # as it is offered to models
    full_name: str  # as roles name it
    own_name: str
    description: str
    parameters: dict[str, Any]
    safe: bool


@dataclass(frozen=True, slots=True)
class Server:
    digest: str  # of its definition
    tools: tuple[ServerTool, ...] = ()  # none if it was denied, or did not start
    failed_in: int | None = None  # the root's turn in which it did not start


@dataclass(frozen=True, slots=True)
class Kit:
    roles: Mapping[str, Role] = field(default_factory=dict)  # from files
    servers: Mapping[str, Server] = field(default_factory=dict)

    @property
    def all_roles(self) -> dict[str, Role]:
        return BUILT_IN | dict(self.roles)

    def role(self, name: str) -> Role:
        if name not in (known := self.all_roles):
            raise RetinueError(f"There is no role {name}. The roles are {', '.join(known)}.")
        return known[name]

    def role_of(self, agent: Agent) -> Role:
        """Find an agent's role. A root's is always built in, since runs rely on its tools."""
        if agent.judges is not None:
            return ORDERER if agent.is_orderer else VERIFIER
        if agent.is_splitter:
            return SPLITTER
        return BUILT_IN[agent.role] if agent.parent_id is None else self.role(agent.role)

    def roles_binding(self, agent: Agent) -> list[Role]:
        """List the agent's role and those of the agents above it, since it has no right that they lack."""
        if not any(role.only or role.never for role in self.roles.values()):
            return []
        return self.roles_up_from(agent)

    def roles_up_from(self, agent: Agent) -> list[Role]:
        parent = sql.first(Agent, "id = ?", agent.parent_id) if agent.parent_id else None
        return [self.role_of(agent), *(self.roles_up_from(parent) if parent else ())]

    def tools_of(self, role: Role) -> list[str]:
        served = [tool for server in self.servers.values() for tool in server.tools]
        return [*role.tools, *(tool.name for tool in served if role.gets(tool.full_name, tool.safe))]


def of_run(run_id: str) -> Kit:
    row = sql.first(Equipment, "run_id = ?", run_id)
    if row is None:
        return Kit()
    servers = {
        name: Server(**server | {"tools": tuple(ServerTool(**tool) for tool in server["tools"])})
        for name, server in row.servers.items()
    }
    return Kit({name: _role(stored) for name, stored in row.roles.items()}, servers)


def _role(stored: dict[str, Any]) -> Role:
    lists: dict[str, Any] = {key: tuple(value) for key, value in stored.items() if isinstance(value, list)}
    for key in ("only", "never"):
        lists[key] = {tool: tuple(patterns) for tool, patterns in stored.get(key, {}).items()}
    return Role(**stored | lists)


@transaction
def save(lease: Lease, kit: Kit) -> None:
    """Store a run's roles and tools, and give its root the tools that follow from them."""
    root = sql.get(Agent, lease.agent_id)
    unchanged = [server for name, server in of_run(lease.run_id).servers.items() if server == kit.servers.get(name)]
    # Its server has dropped these, or offers them only to another agent.
    lacking = {tool.name for server in unchanged for tool in server.tools}.difference(root.tools)
    _store(lease, kit, [name for name in kit.tools_of(kit.role_of(root)) if name not in lacking])


@transaction
def change_tools(lease: Lease, server: str, tools: tuple[ServerTool, ...], agents_tools: list[str]) -> Kit:
    """Store one server's tools anew, with the names of all that the lease's agent now has."""
    kit = of_run(lease.run_id)
    kit = Kit(kit.roles, {**kit.servers, server: dataclasses.replace(kit.servers[server], tools=tools)})
    _store(lease, kit, agents_tools)
    return kit


def _store(lease: Lease, kit: Kit, agents_tools: list[str]) -> None:
    leases.update(lease, {"tools": agents_tools})
    Equipment.delete().where(Equipment.run_id == lease.run_id).execute()
    Equipment.insert(run_id=lease.run_id, **dataclasses.asdict(kit)).execute()


@snapshot
def is_approved(workspace: str, name: str, digest: str) -> bool:
    return ApprovedServer.select().filter(workspace=on_this_machine(workspace), name=name, digest=digest).exists()


@transaction
def approve(workspace: str, name: str, digest: str) -> None:
    workspace = on_this_machine(workspace)
    ApprovedServer.delete().where(ApprovedServer.workspace == workspace, ApprovedServer.name == name).execute()
    ApprovedServer.insert(workspace=workspace, name=name, digest=digest).execute()
