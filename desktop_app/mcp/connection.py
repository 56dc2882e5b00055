"""One running MCP server. Importing this is slow."""

import asyncio
import contextlib
import os
import tempfile
from collections.abc import AsyncIterator
from typing import Any, TextIO, cast

import anyio
from mcp import types
from mcp.client import Client
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import ConnectionClosedError
from mcp_types.version import MODERN_PROTOCOL_VERSIONS

from desktop_app.common.errors import RetinueError, UnknownOutcomeError
from desktop_app.common.installation import version
from desktop_app.common.threads import in_daemon_thread
from desktop_app.mcp import failures, results
from desktop_app.mcp.pool import StaleConnectionError
from desktop_app.mcp.remote import Remote, watching
from desktop_app.mcp.tool_schemas import READ_RESOURCE
from desktop_app.workspace.process.cleanup import HAS_PROCESS_GROUPS
from desktop_app.workspace.process.environment import command_environment
from desktop_app.workspace.process.owner_tags import OwnerTag
from desktop_app.workspace.process.piped import Lines, Piped, ProgramSpec

_PROBE_SECONDS = 3
_LONGEST_PAUSE = 300  # seconds between two tries to listen for changes
_MOST_PAGES = 50
_QUOTED_BYTES = 600
_RESOURCE_READER = types.Tool(
    name=READ_RESOURCE,
    description="Read a resource that a result of this server links to.",
    input_schema={"type": "object", "properties": {"uri": {"type": "string"}}, "required": ["uri"]},
)


class Connection:
    """A connection to one server. It has its own task, since the SDK must be left by the task that entered it."""

    def __init__(self, way: ProgramSpec | Remote, timeout: float) -> None:
        """Start connecting, to a program or a URL."""
        self._way = way
        self._remote = way if isinstance(way, Remote) else None
        self._timeout = timeout
        self._spawning: asyncio.Task[Piped] | None = None
        self._errors = tempfile.TemporaryFile("a+b")  # noqa: SIM115 - it lasts until `close`
        self._client: Client | None = None
        self._failure = "it has stopped"
        self.changes = 0  # grows whenever its tools may differ from those that were listed before
        self._listed: tuple[int, list[types.Tool]] | None = None
        self._listing = asyncio.Lock()
        self._has_linked = False
        self._calls: set[asyncio.Event] = set()
        self._is_retired = False
        self._settled = asyncio.Event()
        self._leaving = asyncio.Event()
        self._scope = anyio.CancelScope()
        self._task = asyncio.create_task(self._hold())

    @property
    def is_usable(self) -> bool:
        return not (self._leaving.is_set() or self._is_retired)

    async def tools(self) -> list[types.Tool]:
        """List its tools. The server is asked once for each change."""
        client = await self._started()
        async with self._listing:
            changes = self.changes
            if self._listed is None or self._listed[0] != changes:
                self._listed = changes, await self._list_tools(client)
            return [*self._listed[1], *([_RESOURCE_READER] if self._has_linked else [])]

    async def call(self, tool: str, arguments: dict[str, Any]) -> results.Result:
        ended = asyncio.Event()
        self._calls.add(ended)
        try:
            client = await self._started()
            answer = await self._request(client, tool, arguments)
        finally:
            self._calls.remove(ended)
            ended.set()
        if isinstance(answer, types.ReadResourceResult):
            result = await in_daemon_thread(results.of_resources, answer.contents)
        else:
            result = await in_daemon_thread(results.of_call, answer)
        if result.has_links and not self._has_linked and client.server_capabilities.resources is not None:
            self._has_linked = True
            self.changes += 1
        if self._remote:
            result.lines = list(map(self._remote.without_tokens, result.lines))
        return result

    async def drain(self) -> None:
        """Let the other agents' calls end on a connection that one call has found broken."""
        while self._is_retired and self._calls:
            await next(iter(self._calls)).wait()

    def leave(self) -> None:
        self._leaving.set()
        if self._client is None:
            self._scope.cancel()

    async def wait_closed(self, seconds: float) -> None:
        await asyncio.wait([self._task], timeout=seconds)

    async def wait_spawned(self) -> None:
        """Wait for a start that is under way, so that no process appears after the others have been ended."""
        if self._spawning:
            await asyncio.wait([self._spawning])

    async def close(self) -> None:
        self._scope.cancel()
        await self._task
        if self._spawning and not self._spawning.exception():
            self._spawning.result().close()
        self._errors.close()

    async def _list_tools(self, client: Client) -> list[types.Tool]:
        found = []
        cursor = None
        with watching() as exchange:
            try:
                async with asyncio.timeout(self._timeout):
                    for _ in range(_MOST_PAGES if client.server_capabilities.tools is not None else 0):
                        page = await client.list_tools(cursor=cursor)
                        found += page.tools
                        cursor = page.next_cursor
                        if not cursor:
                            break
            except Exception as error:
                cause = failures.cause(error, exchange, self._remote)
                raise RetinueError(f"It did not list its tools: {cause}.{self._stderr_tail()}") from None
        return found

    async def _request(
        self, client: Client, tool: str, arguments: dict[str, Any]
    ) -> types.CallToolResult | types.ReadResourceResult:
        with watching() as exchange:
            try:
                async with asyncio.timeout(self._timeout):
                    if tool == READ_RESOURCE:
                        return await client.read_resource(str(arguments.get("uri", "")))
                    return await client.call_tool(tool, arguments)
            except TimeoutError:
                if not await _answers(client):
                    self.leave()
                raise UnknownOutcomeError(f"It gave no answer in {self._timeout:g} s.") from None
            except Exception as error:  # a server can send anything
                failure = failures.of_call(error, exchange, self._remote)
                if isinstance(error, ConnectionClosedError) or isinstance(failure, StaleConnectionError):
                    self._is_retired = True
                    raise type(failure)(f"{failure}{self._stderr_tail()}") from None
                raise failure from None

    async def _started(self) -> Client:
        try:
            await asyncio.wait_for(self._settled.wait(), self._timeout)
        except TimeoutError:
            self._failure = f"it gave no answer in {self._timeout:g} s"
            self.leave()
        if self._client is None or self._leaving.is_set():
            verb = "connect" if self._remote else "start"
            raise RetinueError(f"It did not {verb}: {self._failure}.{self._stderr_tail()}")
        return self._client

    async def _hold(self) -> None:
        identity = types.Implementation(name="retinue", version=version())
        with watching() as exchange:
            try:
                with self._scope:
                    async with contextlib.AsyncExitStack() as stack:
                        client = Client(
                            await self._transport(stack),
                            client_info=identity,
                            cache=None,
                            validate_tool_results=False,
                            message_handler=self._hear,
                        )
                        await stack.enter_async_context(client)
                        await self._follow_changes(client, stack)
                        self._client = client
                        self._settled.set()
                        await self._leaving.wait()
            except Exception as error:
                self._failure = failures.cause(error, exchange, self._remote)
            finally:
                self._leaving.set()
                self._settled.set()

    async def _hear(self, message: object) -> None:
        if isinstance(message, types.ToolListChangedNotification):
            self.changes += 1

    async def _follow_changes(self, client: Client, stack: contextlib.AsyncExitStack) -> None:
        tools = client.server_capabilities.tools
        if tools is None or not tools.list_changed:
            return
        self.changes += 1  # since its last connection
        if client.protocol_version in MODERN_PROTOCOL_VERSIONS:  # such a server tells only those who listen
            listening = asyncio.Event()
            stack.callback(asyncio.create_task(self._listen(client, listening)).cancel)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(listening.wait(), _PROBE_SECONDS)

    async def _listen(self, client: Client, listening: asyncio.Event) -> None:
        pause = 1
        while True:
            with contextlib.suppress(Exception):  # calls go on without it
                async with client.listen(tools_list_changed=True) as events:
                    self.changes += 1  # while nobody listened
                    listening.set()
                    async for _ in events:
                        self.changes += 1
            listening.set()
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _transport(self, stack: contextlib.AsyncExitStack) -> Any:
        launch = self._way
        if isinstance(launch, Remote):
            return await launch.transport(stack)
        if HAS_PROCESS_GROUPS:
            self._spawning = asyncio.create_task(Piped.start(launch, self._errors.fileno()))
            return _over_pipes(await asyncio.shield(self._spawning))
        command, *arguments = launch.arguments
        tag = OwnerTag.for_new_command(launch.owner.node, launch.owner.agent_id)
        variables = {**command_environment(launch.search_path), **tag.variables, **launch.variables}
        program = StdioServerParameters(command=command, args=arguments, env=variables, cwd=launch.folder)
        return stdio_client(program, errlog=cast(TextIO, self._errors))  # only its descriptor is used

    def _stderr_tail(self) -> str:
        if self._errors.closed:
            return ""
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _QUOTED_BYTES))
        words = self._errors.read().decode(errors="replace").strip()
        ending = self._way.why_ended() if isinstance(self._way, ProgramSpec) else ""
        return (f" {ending}" if ending else "") + (f" It last printed: {words}" if words else "")


@contextlib.asynccontextmanager
async def _over_pipes(piped: Piped) -> AsyncIterator[Any]:
    """Speak MCP over a started program's pipes. This uses the server transport, as the client's starts the program."""
    lines = cast(Any, Lines(piped))
    async with stdio_server(lines, lines) as streams:
        try:
            yield streams
        finally:
            piped.close_input()


async def _answers(client: Client) -> bool:
    """Tell whether a server still answers. If so, it is worth keeping, with its state, though one call is stuck."""
    try:
        await asyncio.wait_for(client.list_tools(), _PROBE_SECONDS)
    except Exception:
        return False
    return True
