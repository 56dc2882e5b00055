"""Declares each setting, with its type, default, help text and checks."""

import os
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from desktop_app.common.errors import RetinueError
from desktop_app.config import endpoints
from desktop_app.config.headers import Headers, as_headers
from desktop_app.config.hosts import checked_host
from desktop_app.config.parsing import as_list, as_megabytes, checked_path
from desktop_app.config.prices import FORM, Price, as_price, as_prices
from desktop_app.config.programs import AcpAgent, McpServer, Name, from_json

VARIABLE_PREFIX = "RETINUE_"
SQLITE = "sqlite:///"
_POSTGRES = ("postgresql://", "postgres://")
LOCAL = "local"  # as a database, it overrides a cluster's
HAS_PASSWORD = re.compile(r"://[^/@]*:[^/@]*@")
PROVIDERS = (*endpoints.PRESETS, "acp", "demo")
EFFORTS = ("low", "medium", "high")


class SettingsError(RetinueError):
    """A setting is wrong, or config.toml cannot be read or written."""


def _refuse_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


Count = Annotated[int, Field(gt=0, le=10**15), BeforeValidator(_refuse_bool)]
Amount = Annotated[float, Field(gt=0, le=10**9, allow_inf_nan=False), BeforeValidator(_refuse_bool)]
Effort = Annotated[Literal["low", "medium", "high"], BeforeValidator(lambda value: str(value).strip().lower())]
Prices = Annotated[dict[str, Annotated[Price, BeforeValidator(as_price)]], BeforeValidator(as_prices)]


def check_model(model: str) -> str:
    """Normalise `PROVIDER:NAME`. Raise ValueError for any other form."""
    provider, _, name = model.partition(":")
    provider = provider.strip().lower()
    if provider not in PROVIDERS or not name.strip():
        known = ", ".join(known for known in PROVIDERS if known != "demo")
        example = "" if provider in PROVIDERS else f", such as compatible:{model.strip()}"
        raise ValueError(f"it should be PROVIDER:NAME{example}, where PROVIDER is one of {known}")
    return f"{provider}:{name.strip()}"


def _normalize_priced_model(model: str) -> str:
    """Normalise the model that a price is for. One without a provider stands for that name at any provider."""
    return check_model(model) if endpoints.provider_of(model).lower() in PROVIDERS and ":" in model else model


class SettingFields(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, serialize_by_alias=True)

    model: str | None = Field(default=None, description="The model, as PROVIDER:NAME.")
    base_url: str | None = Field(default=None, description="The address of its server, if not the provider's own.")
    context_window: Count | None = Field(
        default=None, description="Tokens that the model can read, if it is not well known."
    )
    effort: Effort | None = Field(default=None, description="How hard the model reasons: low, medium or high.")
    max_reply_tokens: Count | None = Field(default=None, description="Tokens in one reply; by default the model's own.")
    headers: Annotated[Headers | None, BeforeValidator(as_headers)] = Field(
        default=None, repr=False, description="Extra request headers, as PROVIDER: NAME: VALUE on each line, or JSON."
    )
    limit: Count = Field(default=4, description="Subagents running at once.")
    command_limit: Count = Field(default=max(2, (os.cpu_count() or 0) // 2), description="Commands running at once.")
    max_depth: Count = Field(default=3, description="Levels of subagents below a root.")
    max_agents: Count = Field(default=200, description="Subagents in a run, a plan's own steps aside.")
    max_tokens: Count = Field(default=20_000_000, description="Tokens in a run, cache reads aside.")
    max_cost: Amount = Field(default=20, description="US dollars in a run.")
    prices: Prices | None = Field(
        default=None, description=f"US dollars for a million tokens, as {FORM}, with commas between models."
    )
    agent_timeout: Amount = Field(default=3600, description="Seconds that an agent may run in one turn.")
    idle_timeout: Amount = Field(default=300, description="Seconds of silence before a reply is asked for again.")
    publish_timeout: Amount = Field(default=30, description="Seconds that a launch waits for the Drive.")
    check: str | None = Field(default=None, description="A shell command that the work must pass.")
    check_at: Literal["merge", "end"] = Field(default="merge", description="When check runs: merge or end.")
    setup: str | None = Field(default=None, description="A shell command that makes a worktree usable.")
    copy_: tuple[str, ...] | None = Field(
        default=None, alias="copy", description="Ignored paths to copy into each worktree, with commas between them."
    )
    verify: Literal["steps", "end", "off"] = Field(
        default="steps", description="What a verifier judges: steps, or only the whole at the end, or off."
    )
    verify_model: str | None = Field(default=None, description="The verifiers' model, if not the run's own.")
    escalate_model: str | None = Field(default=None, description="A model that takes over work which came back.")
    order: Literal["written", "proposed"] = Field(
        default="written", description="The order of a plan's steps: written, or proposed by a model."
    )
    sandbox: bool = Field(default=True, description="Whether commands run in a sandbox.")
    readable: tuple[str, ...] | None = Field(
        default=None, description="More paths that sandboxed commands may read, with commas between them."
    )
    unreadable: tuple[str, ...] | None = Field(
        default=None, description="Paths that no agent may read, with commas between them."
    )
    hosts: tuple[str, ...] | None = Field(
        default=None,
        description="Hosts that the sandbox may reach, each perhaps with a port, with commas between them.",
    )
    command_memory: Annotated[Count | None, BeforeValidator(as_megabytes)] = Field(
        default=None, description="Megabytes for one command with all its processes; by default half the machine's."
    )
    drive: str | None = Field(default=None, description="Where plans are published: sqlite:///PATH or postgresql://...")
    database: str | None = Field(default=None, description="postgresql://... to join a cluster, or local.")
    remote: str | None = Field(default=None, description="The git remote through which a cluster exchanges code.")
    notify: str | None = Field(
        default=None, description="A shell command that gets a JSON event when a run needs you, pauses or settles."
    )
    mcp_servers: Annotated[dict[Name, McpServer] | None, from_json] = Field(
        default=None, description="MCP servers by name, as JSON."
    )
    acp_agents: Annotated[dict[Name, AcpAgent] | None, from_json] = Field(
        default=None, description="Outside agents by name, as JSON, for the model acp:NAME."
    )

    @field_validator("model", "verify_model", "escalate_model")
    @classmethod
    def _check_model(cls, model: str | None) -> str | None:
        return check_model(model) if model else None

    @field_validator("base_url")
    @classmethod
    def _check_base_url(cls, url: str | None) -> str | None:
        return endpoints.checked_address(url) if url else None

    @field_validator("copy_", "readable", "unreadable", mode="before")
    @classmethod
    def _split_paths(cls, paths: object) -> object:
        return as_list(paths)

    @field_validator("readable", "unreadable")
    @classmethod
    def _check_paths(cls, paths: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return paths and tuple(dict.fromkeys(map(checked_path, paths)))

    @field_validator("hosts", mode="before")
    @classmethod
    def _split_hosts(cls, hosts: object) -> object:
        return as_list(hosts, r"[,;\s]")

    @field_validator("hosts")
    @classmethod
    def _check_hosts(cls, hosts: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return hosts and tuple(dict.fromkeys(map(checked_host, hosts)))

    @field_validator("mcp_servers", "acp_agents")
    @classmethod
    def _check_programs_hosts(cls, programs: dict[str, McpServer | AcpAgent] | None) -> object:
        return programs and {
            name: program.model_copy(update={"hosts": tuple(map(checked_host, program.hosts))})
            if program.hosts
            else program
            for name, program in programs.items()
        }

    @field_validator("prices")
    @classmethod
    def _name_priced_models(cls, prices: dict[str, Price] | None) -> dict[str, Price] | None:
        return prices and {_normalize_priced_model(model): price for model, price in prices.items()}

    @field_validator("drive")
    @classmethod
    def _check_drive(cls, url: str | None) -> str | None:
        if url and not url.startswith((SQLITE, *_POSTGRES)):
            raise ValueError("it should start with sqlite:/// or postgresql://")
        return url or None

    @field_validator("database")
    @classmethod
    def _check_database(cls, url: str | None) -> str | None:
        if url and url != LOCAL and not url.startswith(_POSTGRES):
            raise ValueError(f"it should start with postgresql://, or be {LOCAL}")
        return url or None

    @field_validator("remote")
    @classmethod
    def _check_remote(cls, remote: str | None) -> str | None:
        if remote and HAS_PASSWORD.search(remote):
            raise ValueError("it should hold no password, since it is stored with each run")
        return remote or None

    @classmethod
    def checked(cls, values: Mapping[str, Any], origins: Mapping[str, str] | None = None) -> Self:
        """Validate values. Raise SettingsError for the first wrong one, with where `origins` says that it was set."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
            path = [str(part) for part in problem["loc"]]
            subject = " ".join(filter(None, [".".join(path), (origins or {}).get(path[0])]))
            reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
            raise SettingsError(f"The setting {subject} is wrong: {reason}.") from None


# `copy` is also a method of every model, so its field has another name.
FIELDS = {field.alias or name: field for name, field in SettingFields.model_fields.items()}


def variable_name(key: str) -> str:
    return f"{VARIABLE_PREFIX}{key.upper()}"


def flag_name(key: str) -> str:
    return "--" + key.replace("_", "-")
