"""Runs the command that prints a server's headers, such as a token that lasts an hour."""

import asyncio
import json
import re
import subprocess

from desktop_app.common.errors import RetinueError
from desktop_app.common.threads import in_daemon_thread, uninterrupted_thread
from desktop_app.workspace.process.piped import ProgramSpec

SECONDS = 10
_QUOTED = 600
_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


async def run(launch: ProgramSpec) -> dict[str, str]:
    """Run a helper, whose processes the caller ends. No error quotes its standard output, which holds secrets."""
    process = await uninterrupted_thread(launch.start, subprocess.PIPE)
    try:
        output, errors = await asyncio.wait_for(in_daemon_thread(process.communicate), SECONDS)
    except TimeoutError:
        raise RetinueError(f"Its headers helper did not end in {SECONDS} s.") from None
    if process.returncode:
        words = errors.decode(errors="replace").strip()[-_QUOTED:]
        printed = f" It last printed: {words}" if words else ""
        raise RetinueError(f"Its headers helper exited with code {process.returncode}.{printed}")
    return parse(output)


def parse(output: bytes) -> dict[str, str]:
    try:
        headers = json.loads(output)
    except (ValueError, RecursionError):
        headers = None
    if not isinstance(headers, dict) or not all(_is_header(name, value) for name, value in headers.items()):
        raise RetinueError('Its headers helper should print one JSON object, such as {"Authorization": "Bearer abc"}.')
    return {name: value.strip() for name, value in headers.items()}


def _is_header(name: str, value: object) -> bool:
    return bool(_NAME.fullmatch(name)) and isinstance(value, str) and value.isascii() and value.strip().isprintable()
