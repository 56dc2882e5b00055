"""Which MCP servers a run has: those of the settings, and those of the workspace's .mcp.json."""

import hashlib
import json
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from desktop_app.common.errors import RetinueError
from desktop_app.config.programs import McpServer
from desktop_app.plans import read_plan_file

FILE_NAME = ".mcp.json"
# What is safe or leaves the sandbox is for the person to say, and other tools keep keys of their own in this file.
_KEYS = {key: key for key in ("command", "args", "env", "url", "headers")} | {"headersHelper": "headers_helper"}
_OAUTH_KEYS = {"clientId": "client_id", "callbackPort": "callback_port", "scopes": "scopes"}
_UNSUPPORTED_KEYS = ("cwd", "envFile", "authServerMetadataUrl")


@dataclass(frozen=True, slots=True)
class Definition:
    name: str
    server: McpServer
    from_workspace: bool

    @property
    def digest(self) -> str:
        text = json.dumps(self.server.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()

    @property
    def is_per_agent(self) -> bool:
        """Tell whether each agent starts its own, on its own files."""
        return bool(self.server.command) and self.server.sandbox

    @property
    def wants_sandbox(self) -> bool:
        """Tell whether it runs a program that is not exempt: the server itself, or the helper for its headers."""
        return bool(self.server.command or self.server.headers_helper) and self.server.sandbox

    @property
    def shown(self) -> str:
        """The text that a person is shown, and approves."""
        server = self.server
        env = server.env if self.from_workspace else {}  # the user's own may hold keys
        variables = [f"{name}={shlex.quote(value)}" for name, value in env.items()]
        if not server.url:
            return " ".join([*variables, shlex.join([server.command or "", *server.args])])
        headers = [f"{name}: {value}" for name, value in server.headers.items() if self.from_workspace]
        helper = [" ".join(["Headers from:", *variables, server.headers_helper])] if server.headers_helper else []
        return "\n".join([server.url, *headers, *helper])

    def is_safe(self, tool: str) -> bool:
        safe = self.server.safe
        return safe if isinstance(safe, bool) else tool in safe


def find(configured: Mapping[str, McpServer] | None, workspace: Path) -> tuple[dict[str, Definition], list[str]]:
    """Collect the definitions by name, and a warning for each that cannot be used. The settings win."""
    found = {name: Definition(name, server, False) for name, server in (configured or {}).items()}
    path = workspace / FILE_NAME
    warnings = []
    try:
        entries = _entries(path) if path.exists() else {}
    except RetinueError as error:
        return found, [f"{error} The run goes on without its MCP servers."]
    for name, entry in entries.items():
        try:
            if name not in found and (server := _server(entry)):
                found[name] = Definition(name, server, True)
                ignored = [key for key in _UNSUPPORTED_KEYS if entry.get(key) or key in _oauth(entry)]
                warnings += [f"The MCP server {name} in {path} has {key}, which Retinue ignores." for key in ignored]
        except RetinueError as error:
            warnings.append(f"The MCP server {name} in {path} is left out: {error}.")
    return found, warnings


def _entries(path: Path) -> dict[str, Any]:
    try:
        document = json.loads(read_plan_file(path))
    except json.JSONDecodeError as error:
        raise RetinueError(f"{path} is not valid JSON: {error.msg}, at line {error.lineno}.") from None
    except (RecursionError, ValueError):
        raise RetinueError(f"{path} is not JSON that can be read.") from None
    servers = document.get("mcpServers", document.get("servers", document)) if isinstance(document, dict) else None
    if not isinstance(servers, dict):
        raise RetinueError(f'{path} should hold an object, "mcpServers", with the servers by name.')
    return servers


def _server(entry: object) -> McpServer | None:
    if not isinstance(entry, dict):
        raise RetinueError("it should be an object")
    if entry.get("disabled") is True:
        return None
    if entry.get("type") in ("sse", "ws"):
        raise RetinueError(f"its type is {entry['type']}, and Retinue speaks stdio and streamable HTTP")
    try:
        return McpServer.model_validate(_taken(entry, _KEYS) | {"oauth": _taken(_oauth(entry), _OAUTH_KEYS)})
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "should")
        raise RetinueError(" ".join([".".join(map(str, problem["loc"])), reason]).strip()) from None


def _oauth(entry: dict[str, Any]) -> dict[str, Any]:
    return entry["oauth"] if isinstance(entry.get("oauth"), dict) else {}


def _taken(entry: dict[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    return {ours: entry[theirs] for theirs, ours in names.items() if entry.get(theirs) is not None}
