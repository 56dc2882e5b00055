"""Starts an MCP server on demand: on one agent's files and in the sandbox, unless the settings exempt it."""

import asyncio
import importlib
import os
import re
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread, uninterrupted_thread
from desktop_app.config import programs
from desktop_app.domain.agents import new_id
from desktop_app.engine import logs
from desktop_app.engine.commands import program_sandbox, shells
from desktop_app.engine.job import Job
from desktop_app.mcp import headers_helper, sign_ins, variables
from desktop_app.mcp.definitions import Definition
from desktop_app.mcp.pool import Key, Started
from desktop_app.providers import keys
from desktop_app.store.runs import toolsets
from desktop_app.workspace.process.cleanup import Owner
from desktop_app.workspace.process.piped import ProgramSpec
from desktop_app.workspace.process.spawning import require_folder
from desktop_app.workspace.sandbox import observer
from desktop_app.workspace.sandbox.confinement import real
from desktop_app.workspace.sandbox.proxy.addresses import Host
from desktop_app.workspace.sandbox.proxy.user_settings import read_user_settings

_SHORTEST_SECRET = 16
_UNCONFINED = ":unconfined"


def key_of(job: Job, definition: Definition) -> Key:
    return Key(job.run.id, job.agent.id if definition.is_per_agent else None, definition.name)


def lacks_sandbox(job: Job, definition: Definition) -> bool:
    """Tell whether the server would run unconfined among files that agents wrote."""
    return definition.wants_sandbox and not job.sandboxed


def approval_digest(job: Job, definition: Definition) -> str:
    """Name what a person approves. An approval for the sandbox does not hold without one."""
    return definition.digest + (_UNCONFINED if lacks_sandbox(job, definition) else "")


def require_approved(job: Job, definition: Definition) -> None:
    approved = job.kit.servers[definition.name].digest
    if definition.from_workspace and definition.digest != approved.removesuffix(_UNCONFINED):
        raise RetinueError("Its definition has changed since it was approved, so the call was not made.")
    if lacks_sandbox(job, definition) and not approved.endswith(_UNCONFINED) and not job.run.grants_all:
        raise RetinueError("There is no sandbox here, and it was not approved without one, so the call was not made.")


async def connect(job: Job, definition: Definition, *, on_users_files: bool = False) -> Started:
    """Find the server, or start it. `on_users_files` is for a start that only lists its tools, before any agent."""
    folder = job.workspace if definition.is_per_agent else job.project
    require_folder(folder)
    servers = job.services.servers
    key = key_of(job, definition)
    identity = definition.digest, folder, folder.stat().st_ino, job.sandboxed
    if found := servers.find(key, identity):
        return found
    await in_daemon_thread(importlib.import_module, "desktop_app.mcp.connection")
    from desktop_app.mcp.connection import Connection
    from desktop_app.mcp.remote import Remote

    server = variables.filled_in(definition, folder, job.search_path)
    _hide([*server.env.values(), *server.headers.values(), server.oauth.client_secret or ""])
    owner = Owner(job.services.mark, f"server-{new_id()}")
    program = _program(job, definition, server, on_users_files)
    way: ProgramSpec | Remote
    if server.command:
        way = await _launch(job, definition, server, owner, program)
    else:
        gateway = None
        if server.headers_helper:
            server = await _with_helpers_headers(job, definition, server, program)
        if definition.from_workspace and job.sandboxed:
            user = await in_daemon_thread(read_user_settings)
            gateway = observer.Observer(job.agent, program.name, user, program=program).gateway
        way = Remote(definition.name, server, gateway, await _key_of_sign_in(server), logs.hide)
    if found := servers.find(key, identity):  # another agent has started a shared one meanwhile
        return found
    started = Started(Connection(way, server.timeout), definition, identity, owner, program.take_note)
    servers.add(key, started)
    return started


async def _key_of_sign_in(server: programs.McpServer) -> str | None:
    if server.has_own_login or not sign_ins.may_exist(server.url or ""):
        return None
    try:
        return await asyncio.wait_for(in_daemon_thread(keys.stored_key, sign_ins.KEY_NAME), server.timeout)
    except TimeoutError:
        raise RetinueError("Its sign-in could not be read, since the keyring did not answer. Unlock it.") from None


async def _with_helpers_headers(
    job: Job, definition: Definition, server: programs.McpServer, program: observer.Program
) -> programs.McpServer:
    """Run the server's headers helper where a server's command would run, but with no right to write there."""
    owner = Owner(job.services.mark, f"helper-{new_id()}")
    facts = {
        "CLAUDE_CODE_MCP_SERVER_NAME": definition.name,
        "CLAUDE_CODE_MCP_SERVER_URL": server.url,
        "CLAUDE_PROJECT_DIR": str(job.project),
    }
    command = server.headers_helper or ""
    # Its words follow as arguments, which it ignores, so that the sandbox shows it the full paths among them.
    shell = {"command": "sh", "args": ("-c", command, "sh", *command.split()), "env": server.env | facts}
    launch = await _launch(job, definition, server.model_copy(update=shell), owner, program)
    if launch.confinement:
        launch = replace(launch, confinement=replace(launch.confinement, reads_only=True))
    try:
        headers = await headers_helper.run(launch)
    except RetinueError as error:
        raise RetinueError(f"{error} {program.take_note()}".rstrip()) from None
    finally:
        program.learning = False
        await uninterrupted_thread(shells.end_and_clear, owner.node, job.run.id, owner.agent_id)
    _hide(headers.values())
    kept = {name: value for name, value in server.headers.items() if name.lower() not in map(str.lower, headers)}
    return server.model_copy(update={"headers": kept | headers})


def _program(job: Job, definition: Definition, server: programs.McpServer, on_users_files: bool) -> observer.Program:
    name = f"the MCP server {definition.name}"
    is_users = not definition.from_workspace
    hosts = server.hosts
    if definition.from_workspace:
        name += f" of {job.run.workspace}"
        is_users = toolsets.is_approved(job.run.workspace, definition.name, approval_digest(job, definition))
    if server.url and definition.from_workspace and is_users:  # the person has read its address
        try:
            hosts = (str(Host.of_url(server.url)),)
        except ValueError as error:
            raise RetinueError(f"Its url cannot be used: {error}.") from None
    runs_program = bool(server.command or server.headers_helper)
    learning = on_users_files and is_users and runs_program and not observer.has_learned(name)
    return observer.Program(name, hosts, learning)


async def _launch(
    job: Job, definition: Definition, server: programs.McpServer, owner: Owner, program: observer.Program
) -> ProgramSpec:
    if not definition.wants_sandbox:
        arguments = [_find(server, job.project, job.search_path), *server.args]
        return ProgramSpec(arguments, server.env, job.project, job.search_path, owner)
    # A program that git ignores, as in a virtual environment, may be only in the checkout.
    own = server.model_copy(update={"command": _in_worktree(job, server.command or "")})
    try:
        executable = _find(own, job.workspace, job.search_path)
    except RetinueError:
        in_checkout = variables.filled_in(definition, job.project, job.search_path)
        executable = _find(in_checkout, job.project, job.search_path)
    arguments = [executable, *(_in_worktree(job, word) for word in server.args)]
    env = {name: _in_worktree(job, value) for name, value in server.env.items()}
    launch = ProgramSpec(arguments, env, job.workspace, job.search_path, owner, None, job.settings.command_memory)
    if not job.sandboxed:
        return launch
    confinement = await shells.confinement(job, owner.agent_id, program)
    named = [] if definition.from_workspace else [*server.args, *server.env.values()]
    confinement = await in_daemon_thread(
        program_sandbox.widened, confinement, executable, named=named, writable=server.writable
    )
    return replace(launch, confinement=replace(confinement, reads_only=not job.agent.writes))


def _find(server: programs.McpServer, folder: Path, search_path: str) -> str:
    typed = os.path.expanduser(server.command or "")  # noqa: PTH111 (never raises)
    found = shutil.which(str(folder / typed) if os.sep in typed else typed, path=server.env.get("PATH", search_path))
    if found is None:
        raise RetinueError(f"It did not start: the program {server.command} was not found.")
    return found


def _in_worktree(job: Job, text: str) -> str:
    """Turn each path into the user's checkout into that path in the agent's worktree."""
    worktree = job.worktree
    if worktree is None:
        return text
    checkout = worktree.repository.top
    places = {str(worktree.path): worktree.path, str(job.project): worktree.folder}
    for top in (checkout, real(checkout)):
        places[str(top)] = worktree.path
        if top.is_relative_to(Path.home()):
            places[f"~/{top.relative_to(Path.home())}"] = worktree.path
    names = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
    return re.sub(rf"(?<![\w.-])({names})(?![\w.-])", lambda match: str(places[match[1]]), text)


def _hide(values: Iterable[str]) -> None:
    for value in values:
        secret = value.removeprefix("Bearer ")
        if len(secret) >= _SHORTEST_SECRET and not Path(secret).is_absolute() and not programs.VARIABLE.search(secret):
            logs.hide(secret)
