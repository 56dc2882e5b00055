"""Works out the settings that a run stores, when it starts and when it is resumed.

The stored form has four keys:

- `values`: the settings themselves
- `file`: what config.toml said at the time, so that a later edit can be noticed
- `given`: the keys that were set, and not left at their defaults
- `addresses`: each `base_url` that was set, by provider
"""

from collections.abc import Mapping
from typing import Any

from desktop_app.config.endpoints import owner_of_base_url
from desktop_app.config.fields import SettingFields
from desktop_app.config.prices import Price
from desktop_app.config.sources import Layers, merged_prices

# These belong to the engine, and no run stores them.
ENGINE_KEYS = frozenset(
    {"headers", "limit", "command_limit", "drive", "database", "mcp_servers", "acp_agents", "notify"}
)


def for_new_run(settings: SettingFields, layers: Layers, addresses: Mapping[str, str | None]) -> dict[str, Any]:
    values = settings.model_dump(mode="json", exclude=set(ENGINE_KEYS))
    in_file = {key: value for key, value in layers.file.items() if key in values}
    given = sorted({*in_file, *layers.overrides()})
    return {"values": values, "file": in_file, "given": given, "addresses": dict(addresses)}


def for_resumed_run(earlier: Mapping[str, Any], current: Mapping[str, Any], layers: Layers) -> dict[str, Any]:
    """Update what a run stored `earlier` from `current`, which is what a new run would store.

    Only flags, variables, and lines of the file that were edited since then replace the run's values.
    """
    edited = {key for key, value in current["file"].items() if value != earlier["file"].get(key)}
    replaced = layers.overrides() | edited
    stored = {key: value for key, value in earlier["values"].items() if value is not None}
    values = current["values"] | {key: value for key, value in stored.items() if key not in replaced}
    values["prices"] = _resumed_prices(earlier, layers)

    addresses = current["addresses"] | earlier["addresses"]
    if stored.keys() & {"model", "base_url"}:  # a run that used its provider's own address goes on doing so
        addresses[owner_of_base_url(stored.get("model"))] = stored.get("base_url")
    removed = "base_url" in earlier["file"] and "base_url" not in current["file"]
    if removed or "base_url" in replaced:
        addresses[owner_of_base_url(current["values"]["model"] or values["model"])] = current["values"]["base_url"]
    values["base_url"] = addresses.get(owner_of_base_url(values["model"]))

    given = sorted({*current["given"], *earlier["given"]})
    return {"values": values, "file": current["file"], "given": given, "addresses": addresses}


def _resumed_prices(earlier: Mapping[str, Any], layers: Layers) -> dict[str, Price] | None:
    """Apply the rule of `for_resumed_run` to each model's price on its own."""
    before = merged_prices(earlier["file"])
    edited = {model: price for model, price in merged_prices(layers.file).items() if price != before.get(model)}
    stored = earlier["values"].get("prices") or {}
    return before | stored | edited | merged_prices(layers.variables, layers.flags) or None
