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


class OAuthClient(BaseModel):
    """What a sign-in needs where a server does not register clients by itself, or offers too many scopes."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    client_id: str | None = None
    client_secret: str | None = None
    callback_port: Annotated[int, Field(gt=0, lt=2**16)] | None = None
    scopes: str | None = None  # with spaces between them


class McpServer(_Program):
    command: str | None = None
    url: str | None = None
    type: Literal["stdio", "http"] | None = None  # other tools' files have it; `command` or `url` decides
    headers: dict[str, str] = {}
    headers_helper: str | None = None  # a shell command that prints more headers, as JSON
    oauth: OAuthClient = OAuthClient()
    safe: bool | tuple[str, ...] = False  # all of its tools, or those named, only read
    timeout: Annotated[float, Field(gt=0, le=10**6)] = 120

    @property
    def has_own_login(self) -> bool:
        return "authorization" in map(str.lower, self.headers)

    @model_validator(mode="after")
    def _has_one_address(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("it should have either a command or a url")
        return self


class AcpAgent(_Program):
    command: Annotated[str, Field(min_length=1)]


def unset_variables(text: str, variables: Mapping[str, str]) -> list[str]:
    """List the variables in a text that have neither a value nor a default."""
    found = VARIABLE.finditer(text)
    return [match["name"] for match in found if match["name"] not in variables and match["default"] is None]


def expanded(text: str, variables: Mapping[str, str], *, keep_unset: bool = False) -> str:
    """Fill in `${NAME}` and `${NAME:-default}`, as other tools' files write them."""
    if not keep_unset and (unset := unset_variables(text, variables)):
        raise RetinueError(f"It needs the variable {unset[0]}, which is not set.")

    def value(match: re.Match[str]) -> str:
        if match["default"] is None:
            return variables.get(match["name"], match[0])
        return variables.get(match["name"]) or match["default"]

    return VARIABLE.sub(value, text)
