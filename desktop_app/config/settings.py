"""Loads and saves the settings. The other packages import what they need of `fields` from here."""

import contextlib
import os
import tomllib
from collections.abc import Mapping
from typing import Any

from pydantic import PrivateAttr

from desktop_app.common import paths
from desktop_app.common.errors import RetinueError
from desktop_app.common.files import PRIVATE, write_atomically
from desktop_app.config import endpoints, run_settings, sources
from desktop_app.config.fields import (
    EFFORTS,
    FIELDS,
    HAS_PASSWORD,
    LOCAL,
    PROVIDERS,
    SQLITE,
    SettingFields,
    SettingsError,
    check_model,
    flag_name,
    variable_name,
)
from desktop_app.config.prices import Price
from desktop_app.config.sources import Layers

__all__ = [
    "EFFORTS",
    "FIELDS",
    "HAS_PASSWORD",
    "LOCAL",
    "NO_MODEL",
    "PROVIDERS",
    "Settings",
    "SettingsError",
    "check_model",
    "database_setting",
    "flag_name",
    "load_settings",
    "prices_in_file",
    "save_settings",
    "validate",
    "variable_name",
]

NO_MODEL = "No model is set: give --model PROVIDER:NAME, such as ollama:qwen3-coder, or choose one in the window."


class Settings(SettingFields):
    """The settings in force, with where each came from."""

    _layers: Layers = PrivateAttr(default_factory=Layers)
    _addresses: dict[str, str | None] = PrivateAttr(default_factory=dict)  # each base_url that was set, by provider
    _database_in_use: str | None = PrivateAttr(default=None)

    @property
    def cluster_url(self) -> str | None:
        """The URL of the cluster's database, if one is in use. A change to the setting waits for the next start."""
        url = self._database_in_use or self.database
        return None if url == LOCAL else url

    @property
    def drive_url(self) -> str:
        return self.drive or self.cluster_url or f"{SQLITE}{paths.data_folder() / 'drive.db'}"

    @property
    def key_addresses(self) -> list[str]:
        """The servers that the keys in the environment were set beside."""
        return [self.base_url] if self.base_url else []

    @property
    def flags(self) -> Mapping[str, Any]:
        return self._layers.flags

    def reloaded(self) -> "Settings":
        """Read the file and the variables again, with the same flags and the same database."""
        settings = load_settings(self._layers.flags)
        settings._database_in_use = self.cluster_url or LOCAL
        return settings

    def asked_for(self, key: str) -> bool:
        """Tell whether a key is set in any layer, and not left at its default."""
        return key in self._layers.merged()

    def overridden(self, key: str) -> bool:
        """Tell whether a flag or a variable hides the file's value."""
        return key in self._layers.overrides()

    def overrider(self, key: str) -> str:
        """Name the flag or the variable that overrides a key."""
        return flag_name(key) if key in self._layers.flags else variable_name(key)

    def route(self, model: str | None = None) -> endpoints.Route:
        """Find where requests go for a role's or a step's own model, or else for `self.model`."""
        provider = endpoints.provider_of(model or self.model)
        return endpoints.route_to(provider, self.base_url_of(provider))

    def base_url_of(self, provider: str) -> str | None:
        """Return the address that was set beside a provider. It still holds once `model` names another."""
        return self.base_url if provider == endpoints.owner_of_base_url(self.model) else self._addresses.get(provider)

    def headers_for(self, route: endpoints.Route) -> dict[str, str]:
        """Return the extra headers for an endpoint. Like a key, they go only where they were set to go."""
        given = (self.headers or {}).get(route.provider)
        if not given:
            return {}
        beside = self._layers.up_to("headers").addresses(self.model).get(route.provider)
        for base_url in [beside] if beside else [self.base_url_of(route.provider), None]:
            with contextlib.suppress(RetinueError):
                if route == endpoints.route_to(route.provider, base_url):
                    return given
        return {}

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

    def order_model(self, of_steps: str | None) -> str | None:
        """Choose the model that proposes an order. An outside agent cannot, since it cannot be kept to reading."""
        candidates = (self.model, self.verify_model, of_steps)
        return next((model for model in candidates if model and endpoints.provider_of(model) != "acp"), None)

    def for_run(self, earlier: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """Return the form that a run stores. For a resumed run, `earlier` is the one that it has."""
        current = run_settings.for_new_run(self, self._layers, self._addresses)
        return current if earlier is None else run_settings.for_resumed_run(earlier, current, self._layers)

    @classmethod
    def of_run(cls, stored: Mapping[str, Any]) -> "Settings":
        """Rebuild a run's settings from their stored form, without checking them again."""
        settings = cls.model_construct(**stored["values"])
        settings._addresses = stored["addresses"]
        return settings


def load_settings(flags: Mapping[str, Any] | None = None) -> Settings:
    """Read and check the settings. A flag beats a variable, which beats config.toml."""
    layers = sources.read_layers(flags or {})
    settings = Settings.checked(layers.merged(), layers.origins())
    addresses = layers.addresses(settings.model)
    base_url = addresses.get(endpoints.owner_of_base_url(settings.model))
    prices = sources.merged_prices(layers.file, layers.variables, layers.flags) or None
    settings = settings.model_copy(update={"base_url": base_url, "prices": prices})
    settings._layers = layers
    settings._addresses = addresses
    return settings


def database_setting(flag: str | None) -> Settings:
    """Load `database` alone, for the commands that a fault in another setting must not stop."""
    url = flag or sources.read_variables().get("database")
    with contextlib.suppress(SettingsError, tomllib.TOMLDecodeError):
        url = url or tomllib.loads(sources.file_text()).get("database")
    return validate({"database": url})


def prices_in_file() -> dict[str, Price]:
    return sources.merged_prices(sources.read_file())


def save_settings(changes: Mapping[str, Any]) -> None:
    """Write values to config.toml, keeping its comments. None or an empty text removes a key."""
    import tomlkit

    checked = validate({key: value for key, value in changes.items() if value not in (None, "")})
    sources.read_file()  # a file that cannot be read is reported, not replaced
    path = paths.config_file().resolve()
    document = tomlkit.parse(sources.file_text())
    for key, value in changes.items():
        if value in (None, ""):
            document.pop(key, None)
        else:
            document[key] = checked.model_dump(mode="json", exclude_unset=True, exclude_none=True)[key]
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(
            path, tomlkit.dumps(document).replace("\n", os.linesep), mode=PRIVATE
        )  # it can hold a password
    except OSError as error:
        raise SettingsError(f"Cannot write {path}: {error.strerror}.") from error


def validate(values: Mapping[str, Any], origins: Mapping[str, str] | None = None) -> Settings:
    """Check these values alone, with no file and no variables."""
    return Settings.checked(values, origins)
