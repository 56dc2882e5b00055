"""An MCP server on the official package. It notes each start and call in the file that its first argument names."""

import asyncio
import os
import socket
import sys
from pathlib import Path

from mcp.server.mcpserver import Context, MCPServer

server = MCPServer("notes", log_level="ERROR")


def note(line):
    with Path(sys.argv[1]).open("a") as log:
        print(line, file=log)


@server.tool()
def add(text: str) -> str:
    """Adds a note."""
    note(f"add {text}")
    return f"Added {text}."


@server.tool(name="look.up")
def look_up(name: str, context: Context) -> str:
    """Gives a variable, or over HTTP a header."""
    request = context.request_context.request
    return (request.headers if request else os.environ).get(name, "unset")


@server.tool()
async def wait(path: str) -> str:
    """Waits for a file."""
    note("wait")
    while not Path(path).exists():
        await asyncio.sleep(0.02)
    return "It is there."


@server.tool()
def die() -> str:
    """Ends the server."""
    print("Out of ink", file=sys.stderr, flush=True)
    os._exit(3)


async def swap(context: Context) -> str:
    """Offers one tool in place of another."""
    server.remove_tool("die")
    server.add_tool(lambda: "Rubbed out.", name="rub_out")
    await context.notify_tools_changed()
    return "Swapped."


if __name__ == "__main__":
    if "NOTES_SWAP" in os.environ:
        server.add_tool(swap)
    note(f"start {os.getpid()}")
    if sys.argv[2:]:
        import uvicorn

        listener = socket.socket(fileno=int(sys.argv[2]))
        uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_level="error")).run([listener])
    else:
        server.run()
