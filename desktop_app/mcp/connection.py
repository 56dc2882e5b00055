"""One running MCP server. Importing this is slow."""

import asyncio
import contextlib
import json
import os
import tempfile
from collections.abc import AsyncIterator
from typing import Any, TextIO, cast

import anyio
import httpx2
from mcp import types
from mcp.client import Client
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import ConnectionClosedError, MCPError

from desktop_app.common.errors import RetinueError, UnknownOutcomeError
from desktop_app.common.installation import version
from desktop_app.config.programs import McpServer
from desktop_app.workspace.process.cleanup import HAS_PROCESS_GROUPS
from desktop_app.workspace.process.environment import command_environment
from desktop_app.workspace.process.owner_tags import OwnerTag
from desktop_app.workspace.process.piped import Lines, Piped, ProgramSpec
from desktop_app.workspace.sandbox.proxy.gateway import Gateway
from desktop_app.workspace.sandbox.proxy.listeners import Listeners, bind_here

_CONNECT_SECONDS = 10
_PROBE_SECONDS = 3
_MOST_PAGES = 50
_QUOTED_BYTES = 600


class Connection:
    """A connection to one server. It has its own task, since the SDK must be left by the task that entered it."""

    def __init__(self, server: McpServer, launch: ProgramSpec | None, gateway: Gateway | None = None) -> None:
        """Start connecting.

        A server with a command has a `launch`; one with a URL goes through the `gateway`, if any.
        """
        self._server = server
        self._launch = launch
        self._gateway = gateway
        self._spawning: asyncio.Task[Piped] | None = None
        self._errors = tempfile.TemporaryFile("a+b")  # noqa: SIM115 - it lasts until `close`
        self._client: Client | None = None
        self._failure = "it has stopped"
        self._settled = asyncio.Event()
        self._leaving = asyncio.Event()
        self._scope = anyio.CancelScope()
        self._task = asyncio.create_task(self._hold())

    @property
    def is_usable(self) -> bool:
        return not self._leaving.is_set()

    async def tools(self) -> list[types.Tool]:
        client = await self._started()
        found = []
        cursor = None
        try:
            async with asyncio.timeout(self._server.timeout):
                for _ in range(_MOST_PAGES if client.server_capabilities.tools is not None else 0):
                    page = await client.list_tools(cursor=cursor)
                    found += page.tools
                    cursor = page.next_cursor
                    if not cursor:
                        break
        except Exception as error:
            raise RetinueError(f"It did not list its tools: {_cause(error)}.{self._stderr_tail()}") from None
        return found

    async def call(self, tool: str, arguments: dict[str, Any]) -> str:
        client = await self._started()
        try:
            async with asyncio.timeout(self._server.timeout):
                result = await client.call_tool(tool, arguments)
        except TimeoutError:
            if not await _answers(client):
                self.leave()
            raise UnknownOutcomeError(f"It gave no answer in {self._server.timeout:g} s.") from None
        except ConnectionClosedError:
            self.leave()
            raise UnknownOutcomeError(f"It stopped before it answered.{self._stderr_tail()}") from None
        except MCPError as error:
            raise RetinueError(f"It refused the call: {error.message}") from None
        except Exception as error:  # a server can send anything
            raise UnknownOutcomeError(f"Its answer could not be read: {_cause(error)}.") from None
        if result.is_error:
            raise RetinueError(_as_text(result))
        return _as_text(result)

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

    async def _started(self) -> Client:
        try:
            await asyncio.wait_for(self._settled.wait(), self._server.timeout)
        except TimeoutError:
            self._failure = f"it gave no answer in {self._server.timeout:g} s"
            self.leave()
        if self._client is None or not self.is_usable:
            raise RetinueError(f"It did not start: {self._failure}.{self._stderr_tail()}")
        return self._client

    async def _hold(self) -> None:
        identity = types.Implementation(name="retinue", version=version())
        try:
            with self._scope:
                async with contextlib.AsyncExitStack() as stack:
                    transport = await self._transport(stack)
                    client = Client(transport, client_info=identity, cache=None, validate_tool_results=False)
                    self._client = await stack.enter_async_context(client)
                    self._settled.set()
                    await self._leaving.wait()
        except Exception as error:
            self._failure = _cause(error)
        finally:
            self._leaving.set()
            self._settled.set()

    async def _transport(self, stack: contextlib.AsyncExitStack) -> Any:
        launch = self._launch
        if launch is None:
            return await self._over_http(stack)
        if HAS_PROCESS_GROUPS:
            self._spawning = asyncio.create_task(Piped.start(launch, self._errors.fileno()))
            return _over_pipes(await asyncio.shield(self._spawning))
        command, *arguments = launch.arguments
        tag = OwnerTag.for_new_command(launch.owner.node, launch.owner.agent_id)
        variables = {**command_environment(launch.search_path), **tag.variables, **launch.variables}
        program = StdioServerParameters(command=command, args=arguments, env=variables, cwd=launch.folder)
        return stdio_client(program, errlog=cast(TextIO, self._errors))  # only its descriptor is used

    async def _over_http(self, stack: contextlib.AsyncExitStack) -> Any:
        proxy = None
        if self._gateway:
            listeners = stack.enter_context(contextlib.closing(Listeners(bind_here)))
            proxy = f"http://127.0.0.1:{listeners.open(self._gateway, [])}"
        timeout = httpx2.Timeout(None, connect=_CONNECT_SECONDS)
        http = httpx2.AsyncClient(headers=self._server.headers, timeout=timeout, proxy=proxy)
        await stack.enter_async_context(http)
        return streamable_http_client(self._server.url or "", http_client=http, keep_open_on_network_error=True)

    def _stderr_tail(self) -> str:
        if self._errors.closed:
            return ""
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _QUOTED_BYTES))
        words = self._errors.read().decode(errors="replace").strip()
        ending = self._launch.why_ended() if self._launch else ""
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


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError):
        return "it gave no answer in time"
    if isinstance(error, ConnectionClosedError):
        return "it could not be reached" if error.__cause__ else "it closed the connection"
    return " ".join(str(error).split())[:300].rstrip(".") or type(error).__name__


def _as_text(result: types.CallToolResult) -> str:
    parts = [_block_as_text(block) for block in result.content]
    if not parts and result.structured_content is not None:
        parts = [json.dumps(result.structured_content, ensure_ascii=False)]
    return "\n".join(parts).strip() or "[No output.]"


def _block_as_text(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink():
            return f"[A link to {block.name}: {block.uri}]"
    return f"[Content of the type {block.type} was left out, since only text is passed on.]"
