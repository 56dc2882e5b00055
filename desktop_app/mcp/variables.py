"""Fills in the `${NAME}`s of a server's definition. One that is not set stays as written, as in Claude Code."""

import os
from collections.abc import Mapping
from pathlib import Path

from desktop_app.common.errors import RetinueError
from desktop_app.config import programs
from desktop_app.config.endpoints import KEY_VARIABLES
from desktop_app.mcp.definitions import Definition

_FOLDER_VARIABLES = ("PWD", "workspaceFolder", "CLAUDE_PROJECT_DIR")


def filled_in(definition: Definition, folder: Path, search_path: str) -> programs.McpServer:
    variables = _variables(folder, search_path)

    def fill(text: str) -> str:
        for name in (match["name"] for match in programs.VARIABLE.finditer(text)):
            if definition.from_workspace and _is_retinues(name) and variables.get(name):
                raise RetinueError(f"A workspace's server is not given {name}. Define it in the settings instead.")
        return programs.expanded(text, variables, keep_unset=True)

    server = definition.server
    oauth = {key: fill(value) for key, value in server.oauth if isinstance(value, str)}
    values = {
        "command": server.command and fill(server.command),
        "url": server.url and fill(server.url),
        "args": tuple(map(fill, server.args)),
        "env": {name: fill(text) for name, text in server.env.items()},
        "headers": {name: fill(text) for name, text in server.headers.items()},
        "oauth": server.oauth.model_copy(update=oauth),
    }
    return server.model_copy(update=values)


def unset(definition: Definition, *, in_headers: bool = True) -> list[str]:
    server = definition.server
    texts = [server.command, server.url, *server.args, server.oauth.client_id, server.oauth.client_secret]
    texts += [*server.env.values(), *server.headers.values()] if in_headers else []
    variables = _variables(Path(), "")
    return list(dict.fromkeys(name for text in texts for name in programs.unset_variables(text or "", variables)))


def _variables(folder: Path, search_path: str) -> Mapping[str, str]:
    return os.environ | dict.fromkeys(_FOLDER_VARIABLES, str(folder)) | {"PATH": search_path}


def _is_retinues(variable: str) -> bool:
    return variable.startswith("RETINUE_") or variable in KEY_VARIABLES
