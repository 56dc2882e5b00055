"""Settings: a flag beats a variable, which beats config.toml."""

import contextlib
import difflib
import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PrivateAttr, ValidationError, field_validator

from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.config import endpoints
from desktop_app.config.hosts import checked_host
from desktop_app.config.parsing import as_list, as_megabytes, checked_path
from desktop_app.config.prices import FORM, Price, as_price, as_prices
from desktop_app.config.programs import AcpAgent, McpServer, Name, from_json

# The others are stored with each run.
ENGINE_KEYS = frozenset({"limit", "command_limit", "drive", "database", "mcp_servers", "acp_agents"})
_SQLITE = "sqlite:///"
_POSTGRES = ("postgresql://", "postgres://")
LOCAL = "local"  # as a database, it overrides a cluster's
HAS_PASSWORD = re.compile(r"://[^/@]*:[^/@]*@")
PROVIDERS = (*endpoints.PRESETS, "acp", "demo")
NO_MODEL = "No model is set: give --model PROVIDER:NAME, such as ollama:qwen3-coder, or choose one in the window."


class SettingsError(RetinueError):
    pass


def _not_a_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


Count = Annotated[int, Field(gt=0, le=10**15), BeforeValidator(_not_a_switch)]
Amount = Annotated[float, Field(gt=0, le=10**9, allow_inf_nan=False), BeforeValidator(_not_a_switch)]
Prices = Annotated[dict[str, Annotated[Price, BeforeValidator(as_price)]], BeforeValidator(as_prices)]


def check_model(model: str) -> str:
    provider, _, name = model.partition(":")
    provider = provider.strip().lower()
    if provider not in PROVIDERS or not name.strip():
        known = ", ".join(known for known in PROVIDERS if known != "demo")
        example = "" if provider in PROVIDERS else f", such as compatible:{model.strip()}"
        raise ValueError(f"it should be PROVIDER:NAME{example}, where PROVIDER is one of {known}")
    return f"{provider}:{name.strip()}"


def _with_plain_provider(model: str) -> str:
    """A price's model may lack a provider, and is then the model of that name at any."""
    return check_model(model) if endpoints.provider_of(model).lower() in PROVIDERS and ":" in model else model


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, serialize_by_alias=True)

    model: str | None = Field(default=None, description="The model, as PROVIDER:NAME.")
    base_url: str | None = Field(default=None, description="The address of its server, if not the provider's own.")
    context_window: Count | None = Field(
        default=None, description="Tokens that the model can read, if it is not well known."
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
    mcp_servers: Annotated[dict[Name, McpServer] | None, from_json] = Field(
        default=None, description="MCP servers by name, as JSON."
    )
    acp_agents: Annotated[dict[Name, AcpAgent] | None, from_json] = Field(
        default=None, description="Outside agents by name, as JSON, for the model acp:NAME."
    )

    _flags: dict[str, Any] = PrivateAttr(default_factory=dict)
    _explicit: frozenset[str] = PrivateAttr(default=frozenset())  # keys given by a flag or a variable
    _file: dict[str, Any] = PrivateAttr(default_factory=dict)
    _addresses: dict[str, str | None] = PrivateAttr(default_factory=dict)  # each base_url that was set, by provider
    _explicit_prices: dict[str, Price] = PrivateAttr(default_factory=dict)
    _database_in_use: str | None = PrivateAttr(default=None)

    @field_validator("model")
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
            for name, program in programs.items()
        }

    @field_validator("prices")
    @classmethod
    def _name_priced_models(cls, prices: dict[str, Price] | None) -> dict[str, Price] | None:
        return prices and {_with_plain_provider(model): price for model, price in prices.items()}

    @field_validator("drive")
    @classmethod
    def _check_drive(cls, url: str | None) -> str | None:
        if url and not url.startswith((_SQLITE, *_POSTGRES)):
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

    @property
    def cluster_url(self) -> str | None:
        """Of the database in use. A change to the setting waits for the next start."""
        url = self._database_in_use or self.database
        return None if url == LOCAL else url

    @property
    def drive_url(self) -> str:
        return self.drive or self.cluster_url or f"{_SQLITE}{paths.data_folder() / 'drive.db'}"

    @property
    def key_addresses(self) -> list[str]:
        """The servers that the keys in the environment were set beside."""
        return [self.base_url] if self.base_url else []

    @property
    def flags(self) -> Mapping[str, Any]:
        return self._flags

    def reloaded(self) -> "Settings":
        settings = load_settings(self._flags)
        settings._database_in_use = self.cluster_url or LOCAL
        return settings

    def asked_for(self, key: str) -> bool:
        return key in self._explicit or key in self._file

    def overridden(self, key: str) -> bool:
        """Whether a flag or a variable hides the file's value."""
        return key in self._explicit

    def overrider(self, key: str) -> str:
        """The name of the flag or the variable that does."""
        return flag_name(key) if key in self._flags else variable_name(key)

    def route(self, model: str | None = None) -> endpoints.Route:
        """Where requests go, for a role's or a step's own model or else for `self.model`."""
        provider = endpoints.provider_of(model or self.model)
        return endpoints.route_to(provider, self.base_url_of(provider))

    def base_url_of(self, provider: str) -> str | None:
        """An address holds for the provider that it was set beside, also once `model` names another."""
        return self.base_url if provider == endpoints.owner_of_base_url(self.model) else self._addresses.get(provider)

    def require_model(self, model: str | None = None) -> None:
        """Raise unless `model`, or else `self.model`, has somewhere to run."""
        model = model or self.model
        if not model:
            raise SettingsError(NO_MODEL)
        provider, _, name = model.partition(":")
        if provider == "acp" and name not in (self.acp_agents or {}):
            raise SettingsError(f"The model {model} needs an outside agent named {name} in the setting acp_agents.")
        if provider == endpoints.COMPATIBLE and not self.base_url_of(provider):
            raise SettingsError(f"The model {model} needs base_url, the address of its server.")
        self.route(model)

    def for_run(self, earlier: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """What a run stores. Over `earlier`, only flags, variables and lines changed in the file since then count."""
        values = self.model_dump(mode="json", exclude=set(ENGINE_KEYS))
        in_file = {key: value for key, value in self._file.items() if key in values}
        addresses = dict(self._addresses)
        if earlier is not None:
            edited = {key for key in in_file if in_file[key] != earlier["file"].get(key)}
            kept = {key: value for key, value in earlier["values"].items() if value is not None}
            values |= {key: value for key, value in kept.items() if key not in self._explicit | edited}
            values["prices"] = self._prices_over(earlier)
            addresses |= earlier.get("addresses", {})
            if kept.keys() & {"model", "base_url"}:  # a run that used its provider's own address goes on doing so
                addresses[endpoints.owner_of_base_url(kept.get("model"))] = kept.get("base_url")
            removed = "base_url" in earlier["file"] and "base_url" not in in_file
            if removed or "base_url" in self._explicit | edited:
                addresses[endpoints.owner_of_base_url(self.model or values["model"])] = self.base_url
            values["base_url"] = addresses.get(endpoints.owner_of_base_url(values["model"]))
        given = {*in_file, *self._explicit, *(earlier["given"] if earlier else ())}
        return {"values": values, "file": in_file, "given": sorted(given), "addresses": addresses}

    def _prices_over(self, earlier: Mapping[str, Any]) -> dict[str, Price] | None:
        """Apply the rule of `for_run` to each model's price."""
        before = _prices_in([earlier["file"]])
        edited = {model: price for model, price in _prices_in([self._file]).items() if price != before.get(model)}
        return before | (earlier["values"].get("prices") or {}) | edited | self._explicit_prices or None

    @classmethod
    def of_run(cls, stored: Mapping[str, Any]) -> "Settings":
        settings = cls.model_construct(**stored["values"])
        settings._addresses = stored.get("addresses", {})
        return settings


# `copy` is also a method of every model, so its field has another name.
FIELDS = {field.alias or name: field for name, field in Settings.model_fields.items()}


def variable_name(key: str) -> str:
    return f"RETINUE_{key.upper()}"


def flag_name(key: str) -> str:
    return "--" + key.replace("_", "-")


def load_settings(flags: Mapping[str, Any] | None = None) -> Settings:
    flags = {key: value for key, value in (flags or {}).items() if value is not None}
    in_file = _read_file()
    variables = {key: value for key in FIELDS if (value := os.environ.get(variable_name(key)))}
    for values, folder in ((in_file, paths.config_file().parent), (variables, Path()), (flags, Path())):
        _anchor_drive(values, folder)
    sources = (
        {key: f"in {paths.config_file()}" for key in in_file}
        | {key: f"from {variable_name(key)}" for key in variables}
        | {key: f"from {flag_name(key)}" for key in flags}
    )
    settings = validate(in_file | variables | flags, sources)
    addresses = _addresses_in([in_file, variables, flags], settings.model)
    base_url = addresses.get(endpoints.owner_of_base_url(settings.model))
    prices = _prices_in([in_file, variables, flags]) or None
    settings = settings.model_copy(update={"base_url": base_url, "prices": prices})
    settings._addresses = addresses
    settings._explicit_prices = _prices_in([variables, flags])
    settings._flags = flags
    settings._file = in_file
    settings._explicit = frozenset(variables | flags)
    return settings


def database_setting(flag: str | None) -> Settings:
    """That setting alone, for the commands that no fault in another may stop."""
    url = flag or os.environ.get(variable_name("database"))
    with contextlib.suppress(SettingsError, tomllib.TOMLDecodeError):
        url = url or tomllib.loads(_file_text()).get("database")
    return validate({"database": url})


def prices_in_file() -> dict[str, Price]:
    return _prices_in([_read_file()])


def save_settings(changes: Mapping[str, Any]) -> None:
    """Write values to config.toml, keeping its comments. None or an empty text removes a key."""
    import tomlkit

    checked = validate({key: value for key, value in changes.items() if value not in (None, "")})
    _read_file()  # a file that cannot be read is reported, not replaced
    path = paths.config_file().resolve()
    document = tomlkit.parse(_file_text())
    for key, value in changes.items():
        if value in (None, ""):
            document.pop(key, None)
        else:
            document[key] = checked.model_dump(mode="json", exclude_unset=True, exclude_none=True)[key]
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)  # a database's address can hold a password
        draft.write_text(tomlkit.dumps(document), encoding="utf-8")
        draft.replace(path)
    except OSError as error:
        raise SettingsError(f"Cannot write {path}: {error.strerror}.") from error


def validate(values: Mapping[str, Any], sources: Mapping[str, str] | None = None) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        path = [str(part) for part in problem["loc"]]
        subject = " ".join(filter(None, [".".join(path), (sources or {}).get(path[0])]))
        reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise SettingsError(f"The setting {subject} is wrong: {reason}.") from None


def _anchor_drive(values: dict[str, Any], folder: Path) -> None:
    """The engine has another working folder, so a relative path is resolved where it was written."""
    url = values.get("drive")
    if isinstance(url, str) and url.startswith(_SQLITE):
        values["drive"] = _SQLITE + str((folder / Path(url.removeprefix(_SQLITE)).expanduser()).absolute())


def _file_text() -> str:
    path = paths.config_file()
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text: save it with that encoding.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from error


def _read_file() -> dict[str, Any]:
    path = paths.config_file()
    try:
        values = tomllib.loads(_file_text())
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{path} is not valid TOML: {error}.") from None
    for key in values.keys() - FIELDS.keys():
        if "key" in key.lower():
            raise SettingsError(f"{path} holds {key}, but keys are not settings: use RETINUE_API_KEY or the window.")
        near = difflib.get_close_matches(key.lower(), FIELDS, n=1)
        raise SettingsError(f"{path} has an unknown setting, {key}" + (f"; did you mean {near[0]}?" if near else "."))
    return values


def _prices_in(layers: Sequence[Mapping[str, Any]]) -> dict[str, Price]:
    """A later layer replaces the prices of the models that it names, and keeps the others."""
    prices: dict[str, Price] = {}
    for values in layers:
        with contextlib.suppress(SettingsError):  # a wrong one that a later layer hides
            prices |= validate({"prices": values.get("prices")}).prices or {}
    return prices


def _addresses_in(layers: Sequence[Mapping[str, Any]], model: str | None) -> dict[str, str | None]:
    """By provider. A `base_url` is for the model in force where it was set, or with none there for `model`."""
    addresses: dict[str, str | None] = {}
    beside = None
    for values in layers:
        beside = str(values.get("model") or "").strip().lower() or beside
        with contextlib.suppress(SettingsError):  # a wrong one that a later layer hides
            if url := validate({"base_url": values.get("base_url")}).base_url:
                addresses[endpoints.owner_of_base_url(beside or model)] = url
    return addresses
