"""Lends tools to one outside program over MCP. The engine answers, so the program gets no way into the database."""

import asyncio
import json
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from desktop_app.acp.events import SERVER_NAME, ToolUse
from desktop_app.common.installation import own_command, own_folders
from desktop_app.domain.messages import ResultStatus
from desktop_app.workspace.process.piped import ProgramSpec
from desktop_app.workspace.sandbox.filesystem.toolchains import needed_by_program

_LONGEST_LINE = 1 << 24


class ToolServer:
    def __init__(self, tools: Sequence[Mapping[str, Any]], emit: Callable[[ToolUse], None]) -> None:
        """Take the tools to serve. Each has a name, a description and its parameters' schema."""
        self._tools = tools
        self._emit = emit
        self._folder: Path | None = None
        self._listener: asyncio.Server | None = None
        self._connections: set[asyncio.Task[None]] = set()

    async def start(self, agent_id: str) -> list[str]:
        """Start listening, and return the command that reaches this server over stdio."""
        if sys.platform == "win32":
            raise NotImplementedError
        prefix = f"retinue-tools-{agent_id}-"
        for left_by_a_kill in Path(tempfile.gettempdir()).glob(f"{prefix}*"):
            shutil.rmtree(left_by_a_kill, ignore_errors=True)
        # Only this user can enter it, and a path in the data folder could be too long for a socket.
        self._folder = Path(tempfile.mkdtemp(prefix=prefix))
        address = str(self._folder / "socket")
        self._listener = await asyncio.start_unix_server(self._accept, address, limit=_LONGEST_LINE)
        return own_command("relay", address)

    def expose_to(self, launch: ProgramSpec) -> ProgramSpec:
        """Let a program in the sandbox start the relay, and the relay connect."""
        confinement = launch.confinement
        if confinement is None or self._folder is None:
            return launch
        read_only = (*confinement.read_only, *needed_by_program(Path(sys.executable)), *own_folders())
        return replace(
            launch, confinement=replace(confinement, read_only=read_only, sockets=(self._folder / "socket",))
        )

    async def close(self) -> None:
        if self._listener is not None:
            self._listener.close()
        if self._folder is not None:
            shutil.rmtree(self._folder, ignore_errors=True)
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = asyncio.create_task(self._serve(_Lines(reader, writer)))
        connection.add_done_callback(lambda _: writer.close())
        self._connections.add(connection)

    async def _serve(self, lines: "_Lines") -> None:
        server = Server(SERVER_NAME, version="1", on_list_tools=self._list, on_call_tool=self._call)
        async with stdio_server(cast(Any, lines), cast(Any, lines)) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    async def _list(self, context: object, request: object) -> types.ListToolsResult:
        harmless = types.ToolAnnotations(read_only_hint=True, destructive_hint=False, open_world_hint=False)
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=tool["name"],
                    description=tool["description"],
                    input_schema=tool["parameters"],
                    annotations=harmless,
                    _meta={"anthropic/alwaysLoad": True},  # or Claude Code would offer it only after a search
                )
                for tool in self._tools
            ]
        )

    async def _call(self, context: object, request: types.CallToolRequestParams) -> types.CallToolResult:
        use = ToolUse(request.name, json.dumps(request.arguments or {}), asyncio.get_running_loop().create_future())
        self._emit(use)
        text, outcome = await use.answer
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=outcome != ResultStatus.OK)


class _Lines:
    """A connection as the text file that the stdio transport expects."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader = reader
        self._writer = writer

    async def __aiter__(self) -> AsyncIterator[str]:
        async for line in self._reader:
            yield line.decode(errors="replace")

    async def write(self, text: str) -> None:
        self._writer.write(text.encode(errors="replace"))

    async def flush(self) -> None:
        await self._writer.drain()
