"""Reads the three layers of settings: config.toml, variables and flags. Each beats the one before it."""

import contextlib
import difflib
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import create_model
from pydantic_settings import BaseSettings, EnvSettingsSource

from desktop_app.common import paths
from desktop_app.config import endpoints
from desktop_app.config.fields import (
    FIELDS,
    SQLITE,
    VARIABLE_PREFIX,
    SettingFields,
    SettingsError,
    flag_name,
    variable_name,
)
from desktop_app.config.prices import Price

# Variables are read as text, and only under their upper-case names.
_VARIABLE_FIELDS: dict[str, Any] = {key.upper(): (str, "") for key in FIELDS}
_Variables = create_model("Variables", __base__=BaseSettings, **_VARIABLE_FIELDS)


@dataclass(frozen=True, slots=True)
class Layers:
    """The values as they were written. They are kept apart, since errors and resumed runs need to know their origin."""

    file: Mapping[str, Any] = field(default_factory=dict)
    variables: Mapping[str, Any] = field(default_factory=dict)
    flags: Mapping[str, Any] = field(default_factory=dict)

    def merged(self) -> dict[str, Any]:
        """Give each key its value from the highest layer. A table is replaced whole."""
        return {**self.file, **self.variables, **self.flags}

    def overrides(self) -> set[str]:
        """Return the keys that a flag or a variable sets."""
        return {*self.variables, *self.flags}

    def origins(self) -> dict[str, str]:
        """Say where each merged value was set, in words for an error."""
        return (
            {key: f"in {paths.config_file()}" for key in self.file}
            | {key: f"from {variable_name(key)}" for key in self.variables}
            | {key: f"from {flag_name(key)}" for key in self.flags}
        )

    def up_to(self, key: str) -> "Layers":
        """Leave out the layers above the one that gives a key its value."""
        if key in self.flags:
            return self
        return Layers(self.file, self.variables if key in self.variables else {})

    def addresses(self, model: str | None) -> dict[str, str | None]:
        """Assign each layer's `base_url` to the provider of the model in force there, or else of `model`."""
        addresses: dict[str, str | None] = {}
        layer_model = None
        for values in (self.file, self.variables, self.flags):
            layer_model = str(values.get("model") or "").strip().lower() or layer_model
            with contextlib.suppress(SettingsError):  # a wrong one that a later layer hides
                url = SettingFields.checked({"base_url": values.get("base_url")}).base_url
                if url:
                    addresses[endpoints.owner_of_base_url(layer_model or model)] = url
        return addresses


def read_layers(flags: Mapping[str, Any]) -> Layers:
    """Read the file and the variables, and put the flags above them. A flag that is None was not given."""
    given = {key: value for key, value in flags.items() if value is not None}
    return Layers(
        file=_with_absolute_drive(read_file(), paths.config_file().parent),
        variables=_with_absolute_drive(read_variables(), Path()),
        flags=_with_absolute_drive(given, Path()),
    )


def read_variables() -> dict[str, Any]:
    source = EnvSettingsSource(_Variables, env_prefix=VARIABLE_PREFIX, case_sensitive=True, env_ignore_empty=True)
    return {name.lower(): value for name, value in source().items()}


def read_file() -> dict[str, Any]:
    """Parse config.toml, and refuse a key that is no setting.

    pydantic-settings' TOML source would fail on a byte order mark, and skip a path that is not a regular file.
    """
    path = paths.config_file()
    try:
        values = tomllib.loads(file_text())
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{path} is not valid TOML: {error}.") from None
    for key in values.keys() - FIELDS.keys():
        if "key" in key.lower():
            raise SettingsError(f"{path} holds {key}, but keys are not settings: use RETINUE_API_KEY or the window.")
        near = difflib.get_close_matches(key.lower(), FIELDS, n=1)
        raise SettingsError(f"{path} has an unknown setting, {key}" + (f"; did you mean {near[0]}?" if near else "."))
    return values


def file_text() -> str:
    path = paths.config_file()
    try:
        return path.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        return ""
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text: save it with that encoding.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from error


def merged_prices(*layers: Mapping[str, Any]) -> dict[str, Price]:
    """Merge the layers' prices. A later layer replaces those of the models that it names, and keeps the others."""
    prices: dict[str, Price] = {}
    for values in layers:
        with contextlib.suppress(SettingsError):  # a wrong one that a later layer hides
            prices |= SettingFields.checked({"prices": values.get("prices")}).prices or {}
    return prices


def _with_absolute_drive(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Resolve a SQLite Drive's path from `folder`, since the engine has another working folder."""
    url = values.get("drive")
    if not isinstance(url, str) or not url.startswith(SQLITE):
        return values
    path = folder / Path(url.removeprefix(SQLITE)).expanduser()
    return values | {"drive": f"{SQLITE}{path.absolute()}"}
