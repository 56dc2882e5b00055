"""How the settings describe other programs: MCP servers and outside agents."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from desktop_app.common.errors import RetinueError

VARIABLE = re.compile(r"\$\{(?:env:)?(?P<name>\w+)(?::-(?P<default>[^}]*))?\}")
from_json = BeforeValidator(lambda value: json.loads(value) if isinstance(value, str) else value)
Name = Annotated[str, Field(min_length=1, max_length=100)]


class _Program(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    args: tuple[str, ...] = ()
    env: dict[str, str] = {}
    sandbox: bool = True
    hosts: tuple[str, ...] = ()  # that it may reach, beside those of the run
    writable: tuple[str, ...] = ()  # beside the agent's files


class McpServer(_Program):
    command: str | None = None
    url: str | None = None
    type: Literal["stdio", "http"] | None = None  # other tools' files have it; `command` or `url` decides
    headers: dict[str, str] = {}
    safe: bool | tuple[str, ...] = False  # all of its tools, or those named, only read
    timeout: Annotated[float, Field(gt=0, le=10**6)] = 120

    @model_validator(mode="after")
    def _has_one_address(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("it should have either a command or a url")
        return self


class AcpAgent(_Program):
    command: Annotated[str, Field(min_length=1)]


def expanded(text: str, variables: Mapping[str, str]) -> str:
    """Fill in `${NAME}` and `${NAME:-default}`, as other tools' files write them."""

    def value(match: re.Match[str]) -> str:
        found = variables.get(match["name"]) or match["default"]
        if found is None:
            raise RetinueError(f"It needs the variable {match['name']}, which is not set.")
        return found

    return VARIABLE.sub(value, text)
